import { seededRandom, shuffled } from '../core/random.ts';
import type { Meeting } from '../eval/corpora.ts';
import { bartConfig } from '../models/bart.ts';
import type { Checkpoint } from '../models/checkpoint.ts';
import { type BartRole, GENERATION, type Reader } from '../writers/bart.ts';

const HELD_OUT_SHARE = 0.1;

/** The decoder, and the top `encoderShare` of the encoder. The backward pass stops below them. */
export function bartModules(checkpoint: Checkpoint, encoderShare: number): string[] {
  const { encoder_layers, decoder_layers } = bartConfig(checkpoint);
  const attention = (name: string): string[] => ['q', 'k', 'v', 'out'].map((part) => `${name}.${part}_proj`);
  const top = (stack: string, layers: number, count: number, parts: string[]): string[] =>
    Array.from({ length: count }, (_, at) =>
      parts.map((part) => `model.${stack}.layers.${layers - count + at}.${part}`),
    ).flat();
  return [
    ...top('encoder', encoder_layers, Math.ceil(encoderShare * encoder_layers), [
      ...attention('self_attn'),
      'fc1',
      'fc2',
    ]),
    ...top('decoder', decoder_layers, decoder_layers, [
      ...attention('self_attn'),
      ...attention('encoder_attn'),
      'fc1',
      'fc2',
    ]),
  ];
}

/** A text that is too long is cut and has no end mark, so that the model never learns to stop in mid-sentence. */
export function targetOf({ config, tokenizer }: Reader, role: BartRole, text: string): number[] {
  const longest = Math.min(GENERATION[role].maxLength, config.max_position_embeddings);
  return [config.bos_token_id, ...tokenizer.encode(text), config.eos_token_id].slice(0, longest);
}

/** The length that this share of `lengths` falls short of, in whole tokens. */
export function lengthAt(share: number, lengths: readonly number[]): number {
  return Math.round(lengths.toSorted((a, b) => a - b)[Math.floor(share * lengths.length)] ?? 0);
}

/** One draw whatever the seed, so that runs which branch from one adapter hold out the same meetings. */
export function drawn<T>(items: readonly T[], count = items.length): T[] {
  return shuffled(items, seededRandom(0)).slice(0, count);
}

export function holdOut<T extends Meeting>(meetings: readonly T[]): [training: T[], heldOut: T[]] {
  const heldOut = drawn(meetings, Math.ceil(HELD_OUT_SHARE * meetings.length));
  return [meetings.filter((meeting) => !heldOut.includes(meeting)), heldOut];
}
