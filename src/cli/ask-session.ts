import { createInterface } from 'node:readline';
import { checkQuestion } from '../answers/question.ts';
import { InputError } from '../core/errors.ts';
import type { Streaming } from '../core/progress.ts';
import type { EngineOptions } from '../minutes/options.ts';
import { plainJson, plainLine } from '../render/plain.ts';
import { Minuta } from '../worker/minuta.ts';
import { deliverOutput, print } from './deliver.ts';
import { interruptible } from './interruption.ts';
import { notify } from './notify.ts';
import { type OutputPlan, STANDARD_OUTPUT } from './output.ts';
import { showProgress } from './progress.ts';

type Answered = { question: string; warnings: string[] };

/** What the questions are about: one meeting, or the library. */
export type Subject<Answer extends Answered> = {
  /** `onPartial` receives the start of what `text` will give for the answer. */
  ask(minuta: Minuta, question: string, task: Streaming<string>): Promise<Answer>;
  text(answer: Answer): string;
  /** From reading it. They are shown once, and saved with every answer. */
  warnings: string[];
};

export function checkQuestions(given: string[]): string[] {
  if (given.length > 1 && given.every((question) => !/\s/.test(question)))
    throw new InputError(`Put the question in quotation marks: "${given.join(' ')}"`);
  return given.map(checkQuestion);
}

/** Answers each question in turn, and asks for them if there are none. JSON has one answer a line. */
export async function askEach<Answer extends Answered>(
  subject: Subject<Answer>,
  questions: string[],
  engine: EngineOptions,
  { targets, force }: OutputPlan<'txt' | 'json'>,
): Promise<void> {
  const printed = targets.find(({ path }) => path === STANDARD_OUTPUT)?.format;
  const repeatsQuestion = questions.length > 1 || (questions.length === 0 && !process.stdin.isTTY);
  const minuta = new Minuta(engine);
  const answers: Answer[] = [];
  notify(...subject.warnings);

  async function answerOne(question: string, signal: AbortSignal): Promise<void> {
    if (printed === 'txt' && repeatsQuestion) await print(heading(question, answers.length));
    const { onProgress, stop } = showProgress();
    let shown = 0;
    const onPartial = (text: string): void => {
      if (printed !== 'txt') return;
      stop();
      // A failure to print is met again, and reported, with the rest of the answer.
      print(text.slice(shown)).catch(() => {});
      shown = text.length;
    };
    const found = await subject.ask(minuta, question, { signal, onProgress, onPartial }).finally(stop);
    const answer = { ...found, warnings: [...subject.warnings, ...found.warnings] };
    answers.push(answer);
    notify(...found.warnings);
    if (printed) await print(printed === 'txt' ? subject.text(answer).slice(shown) : plainJson(answer, 0));
  }

  try {
    await interruptible(async (signal) => {
      for await (const question of questions.length > 0 ? questions : prompted(signal))
        await answerOne(question, signal);
    });
  } finally {
    await minuta.close();
    // Neither Ctrl-C nor a question that fails may cost the answers before it.
    const files = answers.length > 0 ? targets.filter(({ path }) => path !== STANDARD_OUTPUT) : [];
    await deliverOutput({ targets: files, force }, (format) =>
      answers
        .map((answer, at) =>
          format === 'json' ? plainJson(answer, 0) : heading(answer.question, at) + subject.text(answer),
        )
        .join(''),
    );
  }
}

async function* prompted(signal: AbortSignal): AsyncGenerator<string> {
  const output = process.stdin.isTTY ? process.stderr : undefined;
  const lines = createInterface({ input: process.stdin, output, signal, prompt: '\nQuestion (Ctrl-D ends): ' });
  // Readline takes Ctrl-C for itself, and would let a running answer go on.
  lines.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  let isOpen = true;
  lines.on('close', () => {
    isOpen = false;
  });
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
