import { Graph, op, type Tensor, type Value } from './graph.ts';
import { DATA_TYPES } from './onnx.ts';
import { reduceLast } from './ops.ts';
import { compile } from './runtime.ts';
import { transpose } from './shapes.ts';

const ZERO_POINT = { data: Uint8Array.of(128), dims: [] };

/** The queries, keys and values of a layer read one input, which is then quantised once. */
const quantized = new WeakMap<Tensor, { bytes: Tensor; scale: Tensor }>();

/**
 * `x @ weight` in integers. x: [n, inputs]; weight: int8 [inputs, outputs]; weightScale: [outputs].
 * Each token has its own scale: a few carry huge activations, and one scale for all would erase the others.
 */
export function int8Product(x: Tensor, weight: Tensor, weightScale: Tensor): Tensor {
  const [one, zero] = [x.graph.scalar(1), x.graph.constant(ZERO_POINT)];
  if (!quantized.has(x)) {
    const scale = rowScale(x, 127);
    quantized.set(x, { bytes: op('QuantizeLinear', [op('Div', [x, scale]), one, zero]), scale });
  }
  const { bytes, scale } = quantized.get(x)!;
  return op('Mul', [op('com.microsoft:MatMulIntegerToFloat', [bytes, weight, one, weightScale, zero]), scale]);
}

function rowScale(x: Tensor, largest: number): Tensor {
  const peak = op('Max', [reduceLast('ReduceMax', op('Abs', [x])), x.graph.scalar(1e-12)]);
  return op('Div', [peak, x.graph.scalar(largest)]);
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
  /** weight: [outputs, inputs]. Returns the operands of `int8Product`. */
  quantize(weight: Value<Float32Array>): Promise<{ weight: Int8Array; scale: Float32Array }>;
  release(): Promise<void>;
};

export async function createQuantizer(bits: WeightBits): Promise<Quantizer> {
  const graph = new Graph();
  const floats = graph.input('floats');
  const scale = rowScale(floats, 2 ** (bits - 1) - 1);
  const rounded = op('QuantizeLinear', [op('Div', [floats, scale]), graph.scalar(1)], {
    output_dtype: DATA_TYPES.int8,
  });
  const session = await compile(graph, { weight: transpose(rounded, [1, 0]), scale });
  return {
    async quantize(value) {
      const result = await session.run<Int8Array & Float32Array>({ floats: value });
      return { weight: result.weight!.data, scale: result.scale!.data };
    },
    release: session.release,
  };
}
