import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { Float16Array } from '@petamoriken/float16';
import { z } from 'zod';
import { ModelError } from '../core/errors.ts';
import { elementCount, type Value } from '../nn/graph.ts';
import { bytesOf } from '../nn/onnx.ts';

export type Floats = Value<Float32Array>;

const BYTES = { F32: 4, F16: 2, BF16: 2 } as const;
const entrySchema = z.object({
  dtype: z.string(),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

/** A tensor that stays on disk until it is read. */
export type StoredTensor = {
  dims: readonly number[];
  /** The whole tensor, or the given rows of its first axis. */
  read(rows?: readonly number[]): Float32Array;
};

export function openSafetensors(path: string): {
  tensors: Map<string, StoredTensor>;
  metadata: Record<string, string>;
} {
  try {
    const headerLength = Number(Buffer.from(readRanges(path, [0], 8)).readBigUInt64LE());
    const { __metadata__, ...entries } = JSON.parse(Buffer.from(readRanges(path, [8], headerLength)).toString());
    const tensors = Object.entries(z.record(z.string(), entrySchema).parse(entries)).map(
      ([name, { dtype, shape, data_offsets }]): [string, StoredTensor] => [
        name,
        storedTensor(path, dtype, shape, 8 + headerLength + data_offsets[0]),
      ],
    );
    return { tensors: new Map(tensors), metadata: z.record(z.string(), z.string()).parse(__metadata__ ?? {}) };
  } catch (cause) {
    throw new ModelError(`${path} is missing or is not a safetensors file.`, { cause });
  }
}

export function readSafetensors(path: string): { values: Map<string, Floats>; metadata: Record<string, string> } {
  const { tensors, metadata } = openSafetensors(path);
  return { values: new Map([...tensors].map(([name, { dims, read }]) => [name, { dims, data: read() }])), metadata };
}

export function encodeSafetensors(
  values: Map<string, Floats>,
  dtype: 'F32' | 'F16',
  metadata: Record<string, string> = {},
): Buffer {
  const header: Record<string, unknown> = { __metadata__: { format: 'pt', ...metadata } };
  let offset = 0;
  const blocks = [...values].map(([name, { data, dims }]) => {
    const block = new Uint8Array((dtype === 'F16' ? new Float16Array(data) : data.slice()).buffer);
    header[name] = { dtype, shape: dims, data_offsets: [offset, offset + block.length] };
    offset += block.length;
    return block;
  });
  const json = Buffer.from(JSON.stringify(header));
  const padding = Buffer.alloc(-json.length & 7, ' ');
  return Buffer.concat([bytesOf(BigUint64Array.of(BigInt(json.length + padding.length))), json, padding, ...blocks]);
}

function storedTensor(path: string, dtype: string, dims: number[], offset: number): StoredTensor {
  const read = (rows?: readonly number[]): Float32Array => {
    if (dtype !== 'F32' && dtype !== 'F16' && dtype !== 'BF16') {
      throw new ModelError(`${path} holds ${dtype} weights; only F32, F16 and BF16 can be read.`);
    }
    const length = elementCount(rows ? dims.slice(1) : dims) * BYTES[dtype];
    const buffer = readRanges(path, rows?.map((row) => offset + row * length) ?? [offset], length);
    if (dtype === 'F32') return new Float32Array(buffer);
    return (dtype === 'F16' ? widenFloat16 : widenBfloat16)(new Uint16Array(buffer));
  };
  return { dims, read };
}

let everyFloat16: Float32Array | undefined;

/** Through a table, since the library takes minutes over a whole model. */
function widenFloat16(halves: Uint16Array): Float32Array {
  everyFloat16 ??= Float32Array.from(new Float16Array(Uint16Array.from({ length: 2 ** 16 }, (_, bits) => bits).buffer));
  const floats = new Float32Array(halves.length);
  for (let i = 0; i < halves.length; i++) floats[i] = everyFloat16[halves[i]!]!;
  return floats;
}

function widenBfloat16(halves: Uint16Array): Float32Array {
  const words = new Uint32Array(halves.length);
  for (let i = 0; i < halves.length; i++) words[i] = halves[i]! << 16;
  return new Float32Array(words.buffer);
}

function readRanges(path: string, offsets: readonly number[], length: number): ArrayBuffer {
  const file = openSync(path, 'r');
  try {
    const { size } = fstatSync(file);
    if (offsets.some((offset) => offset + length > size)) throw new ModelError(`${path} is cut short.`);
    const bytes = new Uint8Array(offsets.length * length);
    for (const [index, offset] of offsets.entries()) readSync(file, bytes, index * length, length, offset);
    return bytes.buffer;
  } finally {
    closeSync(file);
  }
}
