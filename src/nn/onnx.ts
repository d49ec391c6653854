import { create, type MessageInitShape, toBinary } from '@bufbuild/protobuf';
import {
  type AttributeProtoSchema,
  AttributeProto_AttributeType as AttributeType,
  TensorProto_DataLocation as DataLocation,
  TensorProto_DataType as DataType,
  ModelProtoSchema,
} from 'onnx-buf';
import type { Attributes, Data, ElementType, Graph, Node, Tensor } from './graph.ts';

export const DATA_TYPES: Record<ElementType, DataType> = {
  float32: DataType.FLOAT,
  float16: DataType.FLOAT16,
  int64: DataType.INT64,
  int8: DataType.INT8,
  uint8: DataType.UINT8,
};

export function elementType(data: Data): ElementType {
  if (data instanceof Float32Array) return 'float32';
  if (data instanceof Uint16Array) return 'float16';
  if (data instanceof BigInt64Array) return 'int64';
  return data instanceof Int8Array ? 'int8' : 'uint8';
}

export function bytesOf(data: ArrayBufferView): Buffer<ArrayBuffer> {
  return Buffer.from(data.buffer as ArrayBuffer, data.byteOffset, data.byteLength);
}

/** Serialises a graph. Its stored weights are named, not included. */
export function toOnnx(graph: Graph, outputs: Record<string, Tensor>): Uint8Array {
  const naming = Object.entries(outputs).map(
    ([name, tensor]): Node => ({ type: 'Identity', inputs: [tensor.name], outputs: [name], attributes: {} }),
  );
  const node = [...graph.nodes, ...naming].map(({ type, inputs, outputs, attributes }) => {
    const [opType, domain = ''] = type.split(':').reverse();
    return { opType, domain, input: inputs, output: outputs, attribute: Object.entries(attributes).map(attribute) };
  });
  const constants = [...graph.constants].map(([name, { data, dims }]) => ({
    name,
    dims: dims.map(BigInt),
    dataType: DATA_TYPES[elementType(data)],
    rawData: bytesOf(data),
  }));
  const weights = [...graph.weights].map(([name, { file, type, dims }]) => ({
    name,
    dims: dims.map(BigInt),
    dataType: DATA_TYPES[type],
    dataLocation: DataLocation.EXTERNAL,
    externalData: [{ key: 'location', value: file }],
  }));
  const model = create(ModelProtoSchema, {
    irVersion: 11n,
    opsetImport: [
      { domain: '', version: 23n },
      { domain: 'com.microsoft', version: 1n },
    ],
    graph: {
      name: 'minuta',
      node,
      initializer: [...constants, ...weights],
      input: [...graph.inputs].map(([name, type]) => ({
        name,
        type: { value: { case: 'tensorType' as const, value: { elemType: DATA_TYPES[type] } } },
      })),
      output: Object.keys(outputs).map((name) => ({ name })),
    },
  });
  return toBinary(ModelProtoSchema, model);
}

function attribute([name, value]: [string, Attributes[string]]): MessageInitShape<typeof AttributeProtoSchema> {
  if (typeof value === 'number') return { name, type: AttributeType.INT, i: BigInt(value) };
  if (typeof value === 'string') return { name, type: AttributeType.STRING, s: new TextEncoder().encode(value) };
  if ('float' in value) return { name, type: AttributeType.FLOAT, f: value.float };
  return { name, type: AttributeType.INTS, ints: value.map(BigInt) };
}
