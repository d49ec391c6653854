import { isDeepStrictEqual } from 'node:util';
import { answerQuestion } from '../answers/answer.ts';
import { answerAsPaper } from '../answers/paper.ts';
import { type Study, studyMeeting } from '../answers/study.ts';
import type { Streaming, Task } from '../core/progress.ts';
import type { Answer, Minutes, Topic, Transcript } from '../core/types.ts';
import { type Models, writeMinutes } from './minutes.ts';
import { type AskChoices, minutesSettings } from './options.ts';

/** Questions come in runs about one meeting, so the last is kept for as long as the models are. */
const lastStudied = new WeakMap<Models, Study>();

async function studyOf(transcript: Transcript, models: Models, task: Task): Promise<Study> {
  const last = lastStudied.get(models);
  if (last && isDeepStrictEqual(last.transcript, transcript)) return last;
  const study = await studyMeeting(transcript, await models.ranker(task), task);
  lastStudied.set(models, study);
  return study;
}

export type Asking = {
  transcript: Transcript;
  question: string;
  /** Of this transcript. Without them, they are written if the question needs them. */
  minutes?: Minutes;
  settings?: AskChoices;
};

export async function askMeeting(
  { transcript, question, minutes, settings }: Asking,
  models: Models,
  task: Streaming<Answer> = {},
): Promise<Answer> {
  if (settings?.method === 'paper') {
    // A wrong adapter is refused before the meeting is embedded.
    const loaded = { answerer: await models.answerer(task), checker: await models.checker(task) };
    return answerAsPaper(await studyOf(transcript, models, task), question, loaded, settings, task);
  }
  const study = await studyOf(transcript, models, task);
  const sources = {
    writer: models.writer,
    async minutes(writing: Task): Promise<Minutes> {
      if (minutes) return minutes;
      study.minutes ??= await writeMinutes(transcript, minutesSettings({}), models, writing);
      return study.minutes;
    },
  };
  return answerQuestion(study, question, sources, task);
}

/** The minutes with a section for each question, ahead of the other notes. */
export async function withAnswers(
  minutes: Minutes,
  questions: readonly string[],
  models: Models,
  { signal, onProgress }: Task,
): Promise<Minutes> {
  const asked: Topic[] = [];
  for (const [at, question] of questions.entries()) {
    onProgress?.({ stage: 'Answering the questions', done: at, total: questions.length });
    const { sentences } = await askMeeting({ transcript: minutes.transcript, question, minutes }, models, { signal });
    const notes = sentences.map((sentence) => ({ ...sentence, id: `q${at + 1}${sentence.id}` }));
    asked.push({ title: question, notes, asked: true });
  }
  return { ...minutes, topics: [...asked, ...minutes.topics] };
}
