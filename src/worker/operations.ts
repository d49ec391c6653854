import type { Streaming } from '../core/progress.ts';
import type { Answer, Minutes, Transcript } from '../core/types.ts';
import { type Asking, askMeeting, withAnswers } from '../minutes/ask.ts';
import type { Condensed, condenseMeeting } from '../minutes/condense.ts';
import { explainMeeting } from '../minutes/explain.ts';
import { type Models, writeMinutes } from '../minutes/minutes.ts';
import type { MinutesSettings } from '../minutes/options.ts';
import { writePaperMinutes } from '../minutes/paper.ts';
import { translated } from '../minutes/translate.ts';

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
  ): Promise<Minutes> =>
    settings.method === 'paper'
      ? writePaperMinutes(transcript, settings, models, task)
      : translated(models.translator, task, async (writing) =>
          withAnswers(await writeMinutes(transcript, settings, models, writing), questions, models, writing),
        ),
  ask: (asking: Asking, models: Models, task: Streaming<Answer>): Promise<Answer> =>
    translated(models.translator, task, (writing) => askMeeting(asking, models, writing)),
  // Its vocabulary takes a moment and some memory to load, which no other operation should pay.
  condense: async (...call: Parameters<typeof condenseMeeting>): Promise<Condensed> =>
    (await import('../minutes/condense.ts')).condenseMeeting(...call),
  explain: explainMeeting,
};
