import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { checkQuestion } from '../answers/question.ts';
import { InputError } from '../core/errors.ts';
import type { Answer } from '../core/types.ts';
import { type AskChoices, askSettings, type EngineOptions } from '../minutes/options.ts';
import { answerEnding, answerLine, renderAnswer } from '../render/answer.ts';
import { plainJson, plainLine } from '../render/plain.ts';
import { readTranscript } from '../transcript/read.ts';
import { Minuta } from '../worker/minuta.ts';
import { deliverOutput, print } from './deliver.ts';
import { type OutputFlags, planOutput, STANDARD_OUTPUT } from './output.ts';
import { showProgress } from './progress.ts';
import { inputFiles, sourcesFromFlags, type TranscriptFlags } from './transcript-options.ts';

type Format = 'txt' | 'json';
export type AskFlags = TranscriptFlags & OutputFlags<Format> & EngineOptions & AskChoices;

export async function askAboutFile(file: string | undefined, given: string[], flags: AskFlags): Promise<void> {
  checkArguments(file, given);
  const questions = given.map(checkQuestion);
  const settings = askSettings(flags);
  const { targets, force } = await planOutput<Format>(flags, ['txt', 'json'], inputFiles([file], flags));
  const { sources, options } = await sourcesFromFlags([file], flags);
  const { transcript, warnings } = await readTranscript(sources, options);
  for (const warning of warnings) console.error(`minuta: ${plainLine(warning)}`);

  const printed = targets.find(({ path }) => path === STANDARD_OUTPUT)?.format;
  const repeatsQuestion = questions.length > 1 || (questions.length === 0 && !process.stdin.isTTY);
  const minuta = new Minuta(flags);
  const answers: Answer[] = [];
  try {
    for await (const question of questions.length > 0 ? questions : prompted()) {
      if (printed === 'txt' && repeatsQuestion) await print(heading(question, answers.length));
      const { onProgress, stop } = showProgress();
      let shown = 0;
      const show = (answer: Answer): void => {
        stop();
        if (printed === 'txt') for (const item of answer.sentences.slice(shown)) void print(answerLine(answer, item));
        shown = answer.sentences.length;
      };
      const found = await minuta.ask(transcript, question, { ...settings, onProgress, onPartial: show }).finally(stop);
      const answer = { ...found, warnings: [...warnings, ...found.warnings] };
      show(answer);
      for (const warning of found.warnings) console.error(`minuta: ${plainLine(warning)}`);
      if (printed) await print(printed === 'txt' ? answerEnding(answer) : jsonLine(answer));
      answers.push(answer);
    }
  } finally {
    await minuta.close();
    // A question that fails must not cost the answers before it.
    const files = targets.filter(({ path }) => path !== STANDARD_OUTPUT);
    if (answers.length > 0) await deliverOutput({ targets: files, force }, (format) => written(answers, format));
  }
}

function checkArguments(file: string | undefined, questions: string[]): asserts file is string {
  if (file === undefined) throw new InputError('Name a transcript, as in: minuta ask call.vtt "What was decided?"');
  if (file === '-' && questions.length === 0)
    throw new InputError('Standard input holds the transcript, so give the questions after the "-".');
  const another = questions.find((question) => /\.\w{2,4}$/.test(question) && existsSync(question));
  if (another)
    throw new InputError(`${another} is a file, not a question. Name one transcript, and then the questions.`);
  if (questions.length > 1 && questions.every((question) => !/\s/.test(question)))
    throw new InputError(`Put the question in quotation marks: "${questions.join(' ')}"`);
}

async function* prompted(): AsyncGenerator<string> {
  const isTerminal = process.stdin.isTTY;
  const lines = createInterface({ input: process.stdin, output: isTerminal ? process.stderr : undefined });
  // Readline takes Ctrl-C for itself, and would let a running answer go on.
  lines.on('SIGINT', () => {
    lines.close();
    process.kill(process.pid, 'SIGINT');
  });
  let isOpen = true;
  lines.on('close', () => {
    isOpen = false;
  });
  lines.setPrompt('\nQuestion (Ctrl-D ends): ');
  try {
    lines.prompt();
    for await (const line of lines) {
      if (/[\p{L}\p{N}]/u.test(line)) yield line;
      if (isOpen) lines.prompt();
    }
  } finally {
    lines.close();
  }
}

const heading = (question: string, at: number): string => `${at > 0 ? '\n' : ''}> ${plainLine(question)}\n`;

const jsonLine = (answer: Answer): string => plainJson(answer, 0);

function written(answers: Answer[], format: Format): string {
  const each = (answer: Answer, at: number): string =>
    format === 'json' ? jsonLine(answer) : heading(answer.question, at) + renderAnswer(answer);
  return answers.map(each).join('');
}
