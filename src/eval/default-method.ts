import { packageFile } from '../core/paths.ts';
import type { Task } from '../core/progress.ts';
import type { Item, Transcript } from '../core/types.ts';
import { askMeeting } from '../minutes/ask.ts';
import { type Models, writeMinutes } from '../minutes/minutes.ts';
import { checkerOf } from '../minutes/models.ts';
import type { EngineOptions, MinutesSettings } from '../minutes/options.ts';
import { loadAdapter } from '../models/adapter.ts';
import { readTranscript } from '../transcript/read.ts';
import type { Case, System } from './predictions.ts';

/** What users get by default, after citing and checking: an answer for a case with a query, and otherwise the minutes. */
export function defaultMethod(models: Models, engine: EngineOptions, settings: MinutesSettings): System {
  const { model, llm, encoder, checker, precision } = engine;
  const folders = [
    engine.reconstructor ?? packageFile('adapters', 'reconstructor'),
    engine.spotter ?? packageFile('adapters', 'spotter'),
    models.picker ? (engine.picker ?? packageFile('adapters', 'picker')) : [],
    engine.adapter ?? (model === undefined ? packageFile('adapters', 'writer') : []),
  ];
  const tuning = checkerOf(checker).adapter ?? [];
  const adapters = folders.flat().map(loadAdapter).concat(tuning);
  return {
    identity: [settings, model, llm, encoder, checker, precision, adapters.map(({ fingerprint }) => fingerprint)],
    trainedOn: adapters.flatMap(({ card }) => card?.meetings ?? []),
    async predict({ meeting, query }: Case, task: Task): Promise<string> {
      // As text, so that acts are joined and turns are split the way they are in a user's file.
      const text = meeting.utterances
        .map(({ speaker, text }) => (speaker === null ? text : `${speaker}: ${text}`))
        .join('\n');
      const { transcript } = await readTranscript({ text });
      const items =
        query === undefined
          ? await itemsOfMinutes(transcript, settings, models, task)
          : (await askMeeting({ transcript, question: query }, models, task)).sentences;
      // The summary repeats some decisions and notes word for word.
      return [...new Set(items.map((item) => item.text))].join('\n');
    },
  };
}

async function itemsOfMinutes(
  transcript: Transcript,
  settings: MinutesSettings,
  models: Models,
  task: Task,
): Promise<Item[]> {
  const { summary, topics, decisions, actions, problems } = await writeMinutes(transcript, settings, models, task);
  return [...summary, ...topics.flatMap(({ notes }) => notes), ...decisions, ...actions, ...problems];
}
