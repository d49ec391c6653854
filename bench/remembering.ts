import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseArgs } from 'node:util';
import { digestOfJson } from '../src/core/digest.ts';
import { packageFile } from '../src/core/paths.ts';
import type { Meeting } from '../src/evidence/meeting.ts';
import type { Models } from '../src/minutes/minutes.ts';
import { localModels } from '../src/minutes/models.ts';
import { loadAdapter } from '../src/models/adapter.ts';
import { readRater } from '../src/writers/rater.ts';
import type { Draft } from '../src/writers/writer.ts';

type Adapters = { adapter?: string; spotter?: string; picker?: string; checker?: string };

/** The script's arguments, apart from the adapters that it names in place of the shipped ones. */
export function benchArguments(): { adapters: Adapters; positionals: string[] } {
  const path = { type: 'string' } as const;
  const options = { adapter: path, spotter: path, picker: path, checker: path };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  return { adapters: values, positionals };
}

/**
 * The local models, with every result kept in `file` under its adapter and its input, so that a change to a rule or
 * a bar is scored in seconds. After a change to a prompt or to decoding, delete the file.
 */
export function rememberingModels(adapters: Adapters, file: string): Models {
  const real = localModels(adapters);
  mkdirSync(dirname(file), { recursive: true });
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
  const known = new Map<string, unknown>(lines.map((line) => JSON.parse(line)));
  const keep = (key: string, value: unknown): void => {
    known.set(key, value);
    appendFileSync(file, `${JSON.stringify([key, value])}\n`);
  };
  const memoryOf = (role: string, folder = packageFile('adapters', role)) => {
    const adapter = loadAdapter(folder);
    const identity = [adapter.fingerprint, readRater(folder, adapter)?.card];
    const keyOf = (input: unknown): string => digestOfJson([identity, input]);
    const recall = async <T>(input: unknown, work: () => Promise<T>): Promise<T> => {
      if (!known.has(keyOf(input))) keep(keyOf(input), await work());
      return known.get(keyOf(input)) as T;
    };
    return { keyOf, recall };
  };
  const [reconstructor, writer] = [memoryOf('reconstructor'), memoryOf('writer', adapters.adapter)];
  const [spotter, picker] = [memoryOf('spotter', adapters.spotter), memoryOf('picker', adapters.picker)];
  const checker = memoryOf('checker', adapters.checker);
  const speech = ({ lines }: Meeting): unknown =>
    lines.flatMap(({ sentences }) => sentences.map(({ speaker, text }) => [speaker, text]));

  return {
    ...real,
    reconstructor: async (task) => ({
      ...(await real.reconstructor(task)),
      anchors: (...input) =>
        reconstructor.recall(input, async () => (await real.reconstructor(task)).anchors(...input)),
    }),
    spotter: async (task) => ({
      spots: (meeting) => spotter.recall(speech(meeting), async () => (await real.spotter(task)).spots(meeting)),
    }),
    picker: async (task) => ({
      saliences: (meeting) => picker.recall(speech(meeting), async () => (await real.picker!(task)).saliences(meeting)),
    }),
    checker: async (task) => ({
      isTuned: true,
      follows: (...question) => checker.recall(question, async () => (await real.checker(task)).follows(...question)),
    }),
    writer: async (task) => ({
      answer: async (...call) => (await real.writer(task)).answer(...call),
      async draft(excerpts, language, { onDraft } = {}) {
        const missing = excerpts.filter((excerpt) => !known.has(writer.keyOf(excerpt)));
        const save = async (draft: Draft, at: number): Promise<void> => keep(writer.keyOf(missing[at]), draft);
        if (missing.length > 0) await (await real.writer(task)).draft(missing, language, { onDraft: save });
        const drafts = excerpts.map((excerpt) => known.get(writer.keyOf(excerpt)) as Draft);
        for (const [at, draft] of drafts.entries()) await onDraft?.(draft, at);
        return drafts;
      },
    }),
  };
}
