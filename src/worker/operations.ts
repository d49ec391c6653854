import type { Streaming } from '../core/progress.ts';
import type { Minutes, Transcript } from '../core/types.ts';
import { type Models, writeMinutes } from '../minutes/minutes.ts';
import type { MinutesSettings } from '../minutes/options.ts';

/** What the models' process can be asked to do. Inputs and outputs cross to it as JSON. */
export const operations = {
  summarize: (
    { transcript, settings }: { transcript: Transcript; settings: MinutesSettings },
    models: Models,
    task: Streaming<Minutes>,
  ): Promise<Minutes> => writeMinutes(transcript, settings, models, task),
};
