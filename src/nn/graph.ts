export type ElementType = 'float32' | 'float16' | 'int64' | 'int8' | 'uint8';
/** A `Uint16Array` holds the bits of fp16 numbers. */
export type Data = Float32Array | Uint16Array | BigInt64Array | Int8Array | Uint8Array;
/** Numbers with a shape, in row-major order. */
export type Value<T extends Data = Data> = { data: T; dims: readonly number[] };

/** A bare number is an integer attribute; ONNX tells it from a float. */
export type Attributes = Record<string, number | readonly number[] | string | { float: number }>;
export type Node = { type: string; inputs: string[]; outputs: string[]; attributes: Attributes };

/** Given the gradient of an operation's result, builds the gradient of one operand. */
export type Rule = (gradient: Tensor) => Tensor;

/** A value that a graph will compute. */
export type Tensor = {
  readonly graph: Graph;
  readonly name: string;
  /** What it was computed from. An operand without a rule cannot be differentiated through. */
  readonly operands: readonly { tensor: Tensor; rule?: Rule }[];
};

/** A constant that lies in a file of its own, which the runtime maps into memory. */
export type StoredWeight = { file: string; type: ElementType; dims: readonly number[] };

/** Records operations, to be lowered to ONNX. Shapes are settled when it runs. */
export class Graph {
  readonly nodes: Node[] = [];
  readonly inputs = new Map<string, ElementType>();
  readonly constants = new Map<string, Value>();
  readonly weights = new Map<string, StoredWeight>();
  private readonly known = new Map<string, unknown>();

  /** What was asked for before is not added again: the runtime pays for every node at every step of decoding. */
  once<T>(key: unknown[], add: () => T): T {
    const text = JSON.stringify(key);
    if (!this.known.has(text)) this.known.set(text, add());
    return this.known.get(text) as T;
  }

  input(name: string, type: ElementType = 'float32'): Tensor {
    this.inputs.set(name, type);
    return this.leaf(name);
  }

  constant(value: Value): Tensor {
    const name = `constant${this.constants.size}`;
    this.constants.set(name, value);
    return this.leaf(name);
  }

  scalar(value: number): Tensor {
    return this.once(['scalar', String(value)], () => this.constant({ data: Float32Array.of(value), dims: [] }));
  }

  integers(values: readonly number[]): Tensor {
    return this.once(['integers', values], () => this.constant(integers(values)));
  }

  stored(weight: StoredWeight): Tensor {
    this.weights.set(weight.file, weight);
    return this.leaf(weight.file);
  }

  private leaf(name: string): Tensor {
    return { graph: this, name, operands: [] };
  }
}

export function integers(values: readonly number[], dims: readonly number[] = [values.length]): Value<BigInt64Array> {
  return { data: BigInt64Array.from(values, BigInt), dims };
}

export function elementCount(dims: readonly number[]): number {
  return dims.reduce((product, size) => product * size, 1);
}

/** One ONNX operator with several results. A type such as `com.microsoft:FusedMatMul` names its domain. */
export function multiOp(type: string, inputs: Tensor[], attributes: Attributes, results: number): Tensor[] {
  const { graph } = inputs[0]!;
  const names = inputs.map(({ name }) => name);
  const outputs = graph.once([type, names, attributes, results], () => {
    const outputs = Array.from({ length: results }, (_, index) => `node${graph.nodes.length}.${index}`);
    graph.nodes.push({ type, inputs: names, outputs, attributes });
    return outputs;
  });
  return outputs.map((name) => ({ graph, name, operands: inputs.map((tensor) => ({ tensor })) }));
}

/** One ONNX operator, with no gradient. */
export function op(type: string, inputs: Tensor[], attributes: Attributes = {}): Tensor {
  return multiOp(type, inputs, attributes, 1)[0]!;
}

/** Declares how `result` depends on its operands, whatever operators computed it. */
export function withGradient(result: Tensor, ...rules: [operand: Tensor, rule: Rule][]): Tensor {
  return { ...result, operands: rules.map(([tensor, rule]) => ({ tensor, rule })) };
}
