import { checkQuestion } from '../answers/question.ts';
import { InputError } from '../core/errors.ts';
import { askLibrary, type LibraryAnswer } from '../library/ask.ts';
import type { EngineOptions } from '../minutes/options.ts';
import { plainJson, plainLine } from '../render/plain.ts';
import { Minuta } from '../worker/minuta.ts';
import { deliverOutput, print } from './deliver.ts';
import { type ListFlags, withLibrary } from './library-actions.ts';
import { answerText } from './library-text.ts';
import { planOutput, STANDARD_OUTPUT } from './output.ts';
import { showProgress } from './progress.ts';

/** `minuta ask --library`. JSON has one answer a line. */
export async function askLibraryAction(given: string[], flags: ListFlags & EngineOptions): Promise<void> {
  if (given.length === 0)
    throw new InputError('Give a question, as in: minuta ask --library "What did we decide about pricing?"');
  if (given.length > 1 && given.every((question) => !/\s/.test(question)))
    throw new InputError(`Put the question in quotation marks: "${given.join(' ')}"`);
  const questions = given.map(checkQuestion);

  const written = (answer: LibraryAnswer, at: number, format: 'txt' | 'json'): string => {
    if (format === 'json') return plainJson(answer, 0);
    const heading = questions.length > 1 ? `${at > 0 ? '\n' : ''}> ${plainLine(answer.question)}\n` : '';
    return heading + answerText(answer);
  };

  await withLibrary(async (library) => {
    const { targets, force } = await planOutput(flags, ['txt', 'json'], [library.path]);
    if (library.list().length === 0) throw new InputError('The library is empty. Add a meeting with: minuta add FILE');
    const printed = targets.find(({ path }) => path === STANDARD_OUTPUT);
    const minuta = new Minuta(flags);
    const answers: LibraryAnswer[] = [];
    try {
      for (const [at, question] of questions.entries()) {
        const answer = await askLibrary(library, question, (transcript, asked) => {
          const { onProgress, stop } = showProgress();
          return minuta.ask(transcript, asked, { onProgress }).finally(stop);
        });
        answers.push(answer);
        for (const warning of answer.warnings) console.error(`minuta: ${plainLine(warning)}`);
        if (printed) await print(written(answer, at, printed.format));
      }
    } finally {
      await minuta.close();
      // A question that fails must not cost the answers before it.
      const files = answers.length > 0 ? targets.filter((target) => target !== printed) : [];
      await deliverOutput({ targets: files, force }, (format) =>
        answers.map((answer, at) => written(answer, at, format)).join(''),
      );
    }
  });
}
