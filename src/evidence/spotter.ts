import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { packageFile } from '../core/paths.ts';
import { cleanWords } from '../transcript/clean.ts';
import { plainSpeech, wordsOf } from '../transcript/terms.ts';
import type { Cue } from './cues.ts';
import { type Meeting, repliesTo, type Sentence, says } from './meeting.ts';
import { isAddressed, isAssigned } from './people.ts';
import { timePhrases } from './times.ts';

// A logistic regression that hears, in one English sentence, work being taken on for after the meeting.

const CUES: Cue[] = [
  'promise',
  'plan',
  'request',
  'accept',
  'refuse',
  'settle',
  'choice',
  'hedge',
  'past',
  'logistics',
  'errand',
  'not',
];
const LONGEST_PHRASE = 3;
/** A short sentence's few phrases must not count for more than this many would. */
const FEWEST_PHRASES = 8;
const VALUE = { sign: 0.3, pair: 0.2, reply: 0.15, neighbour: 0.15 };
/** How many sentences on each side count as neighbours. */
const NEIGHBOURS = 2;

/** Each sentence is looked at for itself and for five others. */
const knownSigns = new WeakMap<Sentence, string[]>();

function signsOf(meeting: Meeting, sentence: Sentence): string[] {
  if (!knownSigns.has(sentence)) knownSigns.set(sentence, findSigns(meeting, sentence));
  return knownSigns.get(sentence)!;
}

function findSigns(meeting: Meeting, sentence: Sentence): string[] {
  const names = sentence.mentions.filter(({ labels }) => labels.length > 0);
  const others = {
    time: timePhrases(sentence.text, 'en').length > 0,
    question: sentence.plain.endsWith('?'),
    assigned: names.some((name) => isAssigned(name, 'en')),
    addressed: names.some((name) => isAddressed(name, 'en')),
  };
  return [
    ...CUES.filter((cue) => says(meeting, sentence, cue)),
    ...Object.entries(others).flatMap(([sign, holds]) => (holds ? sign : [])),
  ];
}

/** A sentence's phrases, its signs alone and in pairs, and the signs of its neighbours and of the reply to it. */
export function spotterFeatures(meeting: Meeting, sentence: Sentence): Map<string, number> {
  const words = wordsOf(plainSpeech(cleanWords(sentence.text).join(' '), 'en'));
  const phrases = new Set(
    words.flatMap((_, at) =>
      Array.from({ length: LONGEST_PHRASE }, (_, more) => words.slice(at, at + more + 1).join(' ')),
    ),
  );
  const features = new Map([...phrases].map((phrase) => [phrase, Math.max(phrases.size, FEWEST_PHRASES) ** -0.5]));
  const signs = signsOf(meeting, sentence);
  for (const [at, sign] of signs.entries()) {
    features.set(`#${sign}`, VALUE.sign);
    for (const other of signs.slice(at + 1)) features.set(`#${sign}+${other}`, VALUE.pair);
  }
  const reply = meeting.lines[repliesTo(meeting, sentence.line)[0] ?? -1]?.sentences[0];
  for (const sign of reply ? signsOf(meeting, reply) : []) {
    features.set(`>${sign}`, VALUE.reply);
    if (signs.includes('request')) features.set(`#request>${sign}`, VALUE.pair);
  }
  const near = meeting.lines
    .slice(Math.max(sentence.line - NEIGHBOURS, 0), sentence.line + NEIGHBOURS + 1)
    .flatMap(({ sentences }) => sentences)
    .filter(({ at }) => at !== sentence.at && Math.abs(at - sentence.at) <= NEIGHBOURS);
  for (const other of near)
    for (const sign of signsOf(meeting, other))
      features.set(`#${other.at < sentence.at ? 'after' : 'before'} ${sign}`, VALUE.neighbour);
  return features;
}

const weightsSchema = z.object({ bias: z.number(), weights: z.record(z.string(), z.number()) });
let shipped: { bias: number; weights: Map<string, number> } | undefined;

/** The log odds that a sentence takes on or hands out a task. */
export function spot(meeting: Meeting, sentence: Sentence): number {
  if (!shipped) {
    const { bias, weights } = weightsSchema.parse(
      JSON.parse(readFileSync(packageFile('adapters', 'spotter.json'), 'utf8')),
    );
    shipped = { bias, weights: new Map(Object.entries(weights)) };
  }
  const { bias, weights } = shipped;
  return [...spotterFeatures(meeting, sentence)].reduce(
    (sum, [name, value]) => sum + value * (weights.get(name) ?? 0),
    bias,
  );
}
