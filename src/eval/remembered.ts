import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { chooseAnchors } from '../condense/anchors.ts';
import type { Reconstructor } from '../condense/reconstructor.ts';
import type { Trace } from '../condense/retrace.ts';
import { salience } from '../condense/salience.ts';
import { scoreWindows } from '../condense/scorers.ts';
import { DEFAULT_WINDOW, tokenizeMeeting, windowsOf } from '../condense/windows.ts';
import { evenParts } from '../core/arrays.ts';
import { digestOfJson } from '../core/digest.ts';
import { writeAtomically } from '../core/files.ts';
import { cacheDirectory } from '../core/paths.ts';
import { encodeSafetensors, readSafetensors } from '../models/safetensors.ts';
import type { MeetingIndex, Ranker } from '../relevance/ranker.ts';
import { cleanSentences } from '../transcript/clean.ts';

/** A scorer is known by what it makes of this meeting, so other weights or other code never meet stale scores. */
const PROBE = [
  ['Ana', 'The supplier raised the price of the 40 steel shelves again.'],
  ['Bo', 'Then we should ask another supplier for a quote.'],
  ['Ana', 'Agreed, I will write to them on Monday.'],
  ['Cy', 'Is the van still booked for the move?'],
].map(([speaker, text]) => ({ speaker: speaker!, start: null, end: null, text: text! }));

const fingerprintOf = (scores: Iterable<number>[]): string =>
  digestOfJson(scores.flatMap((some) => [...some].map((score) => score.toPrecision(3))));

/** `fingerprint` changes with the scores that it gives. */
export type Remembering<Scorer> = Scorer & { fingerprint: string };

/** Finds the anchors that the reconstructor does, and keeps each meeting's retrace on disk for every scorer and ratio. */
export async function rememberTraces({
  tokenizer,
  retracer,
}: Pick<Reconstructor, 'tokenizer' | 'retracer'>): Promise<Remembering<Pick<Reconstructor, 'anchors'>>> {
  const probe = tokenizeMeeting(cleanSentences(PROBE), tokenizer);
  const fingerprint = fingerprintOf(
    (await retracer.trace(probe, windowsOf(probe, DEFAULT_WINDOW, 1))).flatMap(arraysOf),
  );
  return {
    fingerprint,
    async anchors(sentences, { window, views, anchorRatio, aggregation, scorer = 'scaled-attention' }, task) {
      const meeting = tokenizeMeeting(sentences, tokenizer);
      const windows = windowsOf(meeting, window, views);
      const scored = await scoreWindows(scorer, meeting, windows, window, async (some) => {
        const arrays = await remembered([fingerprint, meeting.ids, some], async () =>
          (await retracer.trace(meeting, some, task)).flatMap(arraysOf),
        );
        return evenParts(arrays, some.length).map(traceOf);
      });
      const scores = scored.map((raw, at) => salience(meeting, windows[at]!, raw));
      return chooseAnchors(meeting, windows, scores, anchorRatio, aggregation).map((at) => meeting.places[at]!);
    },
  };
}

function arraysOf({ scaledAttention, attention, gradient, loss }: Trace): Float32Array[] {
  return [scaledAttention, attention, gradient, loss];
}

function traceOf([scaledAttention, attention, gradient, loss]: Float32Array[]): Trace {
  return { scaledAttention: scaledAttention!, attention: attention!, gradient: gradient!, loss: loss! };
}

/** Keeps each question's relevance on disk. A meeting is embedded only when a question about it is new. */
export async function rememberRelevance(ranker: Pick<Ranker, 'index'>): Promise<Remembering<Pick<Ranker, 'index'>>> {
  const probed = await (await ranker.index(PROBE, 'en')).relevance('What did Ana say about the supplier?');
  const fingerprint = fingerprintOf([probed.cosine, probed.rank]);
  return {
    fingerprint,
    async index(utterances, language, task) {
      const meeting = digestOfJson([utterances, language]);
      let index: MeetingIndex | undefined;
      return {
        async relevance(question) {
          const [cosine, rank] = await remembered([fingerprint, meeting, question], async () => {
            index ??= await ranker.index(utterances, language, task);
            const found = await index.relevance(question);
            return [Float32Array.from(found.cosine), Float32Array.from(found.rank)];
          });
          return { cosine: [...cosine!], rank: [...rank!] };
        },
      };
    },
  };
}

/** A file holds numbers only, and its name is a hash of `key`. */
async function remembered(key: unknown, compute: () => Promise<Float32Array[]>): Promise<Float32Array[]> {
  const folder = join(cacheDirectory(), 'scores');
  const path = join(folder, `${digestOfJson(key)}.safetensors`);
  if (existsSync(path)) {
    const { values } = readSafetensors(path);
    return Array.from({ length: values.size }, (_, at) => values.get(String(at))!.data);
  }
  const arrays = await compute();
  await mkdir(folder, { recursive: true });
  const named = new Map(arrays.map((data, at) => [String(at), { data, dims: [data.length] }]));
  await writeAtomically(path, encodeSafetensors(named, 'F32'));
  return arrays;
}
