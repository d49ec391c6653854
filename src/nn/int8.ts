import { Graph, op, type Tensor, type Value } from './graph.ts';
import { DATA_TYPES } from './onnx.ts';
import { reduceLast } from './ops.ts';
import { compile } from './runtime.ts';
import { transpose } from './shapes.ts';

const ZERO_POINT = { data: Uint8Array.of(128), dims: [] };

/**
 * `x @ weight` in integers. x: [n, inputs]; weight: int8 [inputs, outputs]; weightScale: [outputs].
 * Each token has its own scale: a few carry huge activations, and one scale for all would erase the others.
 */
export function int8Product(x: Tensor, weight: Tensor, weightScale: Tensor): Tensor {
  const { graph } = x;
  const [step, zero] = [graph.scalar(1 / 127), graph.once(['zero point'], () => graph.constant(ZERO_POINT))];
  const peak = rowPeak(x);
  const bytes = op('QuantizeLinear', [op('Div', [x, peak]), step, zero]);
  return op('Mul', [op('com.microsoft:MatMulIntegerToFloat', [bytes, weight, step, weightScale, zero]), peak]);
}

function rowPeak(x: Tensor): Tensor {
  return op('Max', [reduceLast('ReduceMax', op('Abs', [x])), x.graph.scalar(1e-12)]);
}

export type WeightBits = 7 | 8;

/**
 * How many bits a weight may use on this CPU. Without VNNI, pairs of products are summed in 16 bits, which
 * saturate unless weights keep to 7. The CPU is tried, since its name does not tell which kernel the runtime takes.
 */
export async function weightBits(): Promise<WeightBits> {
  const size = 64;
  const graph = new Graph();
  const weight = graph.constant({ data: new Int8Array(size * size).fill(127), dims: [size, size] });
  const scale = graph.constant({ data: new Float32Array(size).fill(1 / 127), dims: [size] });
  const session = await compile(graph, { y: int8Product(graph.input('x'), weight, scale) });
  const { y } = await session.run({ x: { data: new Float32Array(size * size).fill(1), dims: [size, size] } });
  await session.release();
  return y!.data.every((total) => Math.abs(total - size) < 0.01) ? 8 : 7;
}

export type Quantizer = {
  /** weight: [outputs, inputs], or the other way round if `transposed`. Returns the operands of `int8Product`. */
  quantize(weight: Value<Float32Array>, transposed?: boolean): Promise<{ weight: Int8Array; scale: Float32Array }>;
  release(): Promise<void>;
};

export async function createQuantizer(bits: WeightBits): Promise<Quantizer> {
  const graph = new Graph();
  const turning = new Graph();
  const turner = await compile(turning, { floats: transpose(turning.input('value'), [1, 0]) });
  const floats = graph.input('floats');
  const scale = op('Div', [rowPeak(floats), graph.scalar(2 ** (bits - 1) - 1)]);
  const rounded = op('QuantizeLinear', [op('Div', [floats, scale]), graph.scalar(1)], {
    output_dtype: DATA_TYPES.int8,
  });
  const session = await compile(graph, { weight: transpose(rounded, [1, 0]), scale });
  return {
    async quantize(value, transposed = false) {
      const result = await session.run<Int8Array & Float32Array>(
        transposed ? await turner.run({ value }) : { floats: value },
      );
      return { weight: result.weight!.data, scale: result.scale!.data };
    },
    async release() {
      await Promise.all([session.release(), turner.release()]);
    },
  };
}
