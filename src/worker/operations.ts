import type { Streaming } from '../core/progress.ts';
import type { Minutes, Transcript } from '../core/types.ts';
import { askMeeting, withAnswers } from '../minutes/ask.ts';
import type { Condensed, condenseMeeting } from '../minutes/condense.ts';
import { explainMeeting } from '../minutes/explain.ts';
import { type Models, writeMinutes } from '../minutes/minutes.ts';
import type { MinutesSettings } from '../minutes/options.ts';

/** What the models' process can be asked to do. Inputs and outputs cross to it as JSON. */
export const operations = {
  summarize: async (
    {
      transcript,
      settings,
      questions = [],
    }: { transcript: Transcript; settings: MinutesSettings; questions?: string[] },
    models: Models,
    task: Streaming<Minutes>,
  ): Promise<Minutes> => withAnswers(await writeMinutes(transcript, settings, models, task), questions, models, task),
  ask: askMeeting,
  // Its vocabulary takes a moment and some memory to load, which no other operation should pay.
  condense: async (...call: Parameters<typeof condenseMeeting>): Promise<Condensed> =>
    (await import('../minutes/condense.ts')).condenseMeeting(...call),
  explain: explainMeeting,
};
