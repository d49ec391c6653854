import { InvalidArgumentError, Option } from 'commander';
import type { Fit } from '../models/adapter.ts';
import type { ChunkCount } from '../relevance/chunks.ts';
import { wholeNumber } from './numbers.ts';

export function share(text: string): number {
  if (text.trim() !== '' && Number(text) >= 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError('It must be a number from 0 to 1.');
}

export const methodOption = (description: string): Option =>
  new Option('--method <name>', description).choices(['passages', 'paper']);

export const betaOption = (): Option =>
  new Option('--beta <weight>', "paper: of relevance in attention, from 0 to 1 (default: the adapter's)").argParser(
    share,
  );

export const chunksOption = (): Option =>
  new Option(
    '--chunks <count>',
    "paper: under 32, the most relevant of the meeting; 32 is the paper's 63 from the start; or all (default: 4)",
  ).argParser((text): ChunkCount => (text === 'all' ? text : wholeNumber(text)));

export const fitOption = (description: string): Option =>
  new Option('--fit <how>', description).choices([
    'buckets',
    'right',
    'left',
    'middle',
    'random',
    'anchors',
  ] satisfies Fit[]);
