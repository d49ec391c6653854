import { InputError } from '../core/errors.ts';
import { askLibrary, type LibraryAnswer } from '../library/ask.ts';
import type { EngineOptions } from '../minutes/options.ts';
import { askEach, checkQuestions, type Subject } from './ask-session.ts';
import { EMPTY_LIBRARY, type ListFlags, withLibrary } from './library-actions.ts';
import { answerText } from './library-text.ts';
import { planOutput } from './output.ts';

export async function askAboutLibrary(given: string[], flags: ListFlags & EngineOptions): Promise<void> {
  if (given.length === 0)
    throw new InputError('Give a question, as in: minuta ask --library "What did we decide about pricing?"');
  const questions = checkQuestions(given);
  await withLibrary(async (library) => {
    const plan = await planOutput(flags, ['txt', 'json'], [library.path]);
    if (library.list().length === 0) throw new InputError(EMPTY_LIBRARY);
    const meetings: Subject<LibraryAnswer> = {
      ask: (minuta, question, { signal, onProgress }) =>
        askLibrary(library, question, (speech, asked) => minuta.ask(speech, asked, { signal, onProgress })),
      text: answerText,
      warnings: [],
    };
    await askEach(meetings, questions, flags, plan);
  });
}
