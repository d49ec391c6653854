import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { Library } from '../src/library/library.ts';
import { askMeeting } from '../src/minutes/ask.ts';
import { writeMinutes } from '../src/minutes/minutes.ts';
import { minutesSettings } from '../src/minutes/options.ts';
import { readTranscript } from '../src/transcript/read.ts';
import { startServer } from '../src/web/server.ts';
import { credulous, spotting } from './scripted.ts';
import { temporaryFolder } from './tiny.ts';

const folder = temporaryFolder();

/**
 * The real pipelines around a writer that says what it is told to, since all that a tiny model writes is dropped.
 * While `script.held` is set it stops half-way, until that is cleared or the call is aborted.
 */
export function scriptedMinuta(script) {
  async function pause(signal) {
    while (script.held && !signal.aborted) await new Promise((resolve) => setTimeout(resolve, 10));
    if (signal.aborted) script.aborted = true;
    signal.throwIfAborted();
    if (script.failure) throw script.failure;
  }
  const writer = {
    async draft(excerpts, _, { signal, onProgress, onDraft }) {
      const drafts = excerpts.map((_, at) => ({ title: 'Cold room', items: at === 0 ? script.items : [] }));
      onProgress({ stage: 'Writing the minutes', done: 1, total: 2 });
      for (const [at, draft] of drafts.entries()) await onDraft?.(draft, at);
      await pause(signal);
      return drafts;
    },
    async answer(_, __, { signal, onSentence }) {
      onSentence(script.answer);
      await pause(signal);
    },
  };
  const anchors = async (sentences) =>
    sentences.map((_, sentence) => ({ sentence, word: 0 })).filter((_, at) => at % 3);
  const index = async (utterances) => ({ relevance: async () => ({ rank: utterances.map(() => 1) }) });
  const models = {
    writer: async () => writer,
    reconstructor: async () => ({ anchors }),
    checker: credulous,
    spotter: spotting(),
    ranker: async () => ({ index }),
  };
  return {
    summarize: async (source, options) =>
      writeMinutes((await readTranscript(source, options)).transcript, minutesSettings(options), models, options),
    ask(source, question, task) {
      const given = 'decisions' in source ? { transcript: source.transcript, minutes: source } : { transcript: source };
      return askMeeting({ ...given, question }, models, task);
    },
  };
}

export const drafted = (kind, text, more) => ({ kind, text, confidence: 0.95, ...more });

/** A real server on a free port, over a new library. Both are closed when the test ends. */
export async function serving(minuta, options = {}) {
  const library = await Library.open(join(folder, `${randomUUID()}.sqlite`));
  const errors = [];
  const start = (port) => startServer({ library, minuta, port, onError: (error) => errors.push(error), ...options });
  let server = await start(0);
  onTestFinished(async () => {
    await server.close();
    library.close();
    expect(errors).toEqual([]);
  });
  const port = Number(new URL(server.url).port);
  async function restart() {
    await server.close();
    server = await start(port);
  }
  return { library, url: server.url, port, restart };
}
