import { existsSync } from 'node:fs';
import { InputError } from '../core/errors.ts';
import type { Answer } from '../core/types.ts';
import { type AskChoices, askSettings, type EngineOptions } from '../minutes/options.ts';
import { answerLines, renderAnswer } from '../render/answer.ts';
import { readTranscript } from '../transcript/read.ts';
import { askEach, checkQuestions, type Subject } from './ask-session.ts';
import { type OutputFlags, planOutput } from './output.ts';
import { inputFiles, sourcesFromFlags, type TranscriptFlags } from './transcript-options.ts';

export type AskFlags = TranscriptFlags & OutputFlags<'txt' | 'json'> & EngineOptions & AskChoices;

export async function askAboutFile(file: string | undefined, given: string[], flags: AskFlags): Promise<void> {
  checkArguments(file, given);
  const questions = checkQuestions(given);
  const settings = askSettings(flags);
  const plan = await planOutput(flags, ['txt', 'json'], inputFiles([file], flags));
  const { sources, options } = await sourcesFromFlags([file], flags);
  const { transcript, warnings } = await readTranscript(sources, options);
  const meeting: Subject<Answer> = {
    ask: (minuta, question, task) =>
      minuta.ask(transcript, question, {
        ...settings,
        ...task,
        onPartial: (answer) => task.onPartial?.(answerLines(answer)),
      }),
    text: renderAnswer,
    warnings,
  };
  await askEach(meeting, questions, flags, plan);
}

function checkArguments(file: string | undefined, questions: string[]): asserts file is string {
  if (file === undefined) throw new InputError('Name a transcript, as in: minuta ask call.vtt "What was decided?"');
  if (file === '-' && questions.length === 0)
    throw new InputError('Standard input holds the transcript, so give the questions after the "-".');
  const another = questions.find((question) => /\.\w{2,4}$/.test(question) && existsSync(question));
  if (another)
    throw new InputError(`${another} is a file, not a question. Name one transcript, and then the questions.`);
}
