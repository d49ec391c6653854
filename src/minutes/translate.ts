import { ModelError } from '../core/errors.ts';
import type { Streaming, Task } from '../core/progress.ts';
import type { Answer, Item, Language, Minutes } from '../core/types.ts';
import { indexMeeting } from '../evidence/index.ts';
import { translationCheck } from '../evidence/translation.ts';
import { languageName } from '../transcript/language.ts';

export type Translator = {
  language: Language;
  /** One unchecked translation for each text, in order. */
  translate(texts: readonly string[], from: Language, task: Task): Promise<string[]>;
};

/**
 * Runs `write`, and gives its result in the translator's language. Citing and checking compare words with the speech,
 * so they can work only in the meeting's own language, and translation has to come last.
 */
export async function translated<Output extends Minutes | Answer>(
  translator: Translator | undefined,
  task: Streaming<Output>,
  write: (task: Streaming<Output>) => Promise<Output>,
): Promise<Output> {
  if (!translator) return write(task);
  const { language } = translator;
  const isInLanguage = (output: Output): boolean => (output.language ?? 'en') === language;
  // What has been shown is never reworded, so nothing is shown before it is translated.
  const output = await write({ ...task, onPartial: (partial) => isInLanguage(partial) && task.onPartial?.(partial) });
  if (isInLanguage(output)) return output;
  return translate(output, translator, task).catch((error) => {
    if (!(error instanceof ModelError)) throw error;
    return {
      ...output,
      warnings: [...output.warnings, `Not translated into ${languageName(language)}. ${error.message}`],
    };
  });
}

async function translate<Output extends Minutes | Answer>(
  output: Output,
  translator: Translator,
  task: Task,
): Promise<Output> {
  const { language } = translator;
  const from = output.language ?? 'en';
  const texts = textsOf(output);
  const written = await translator.translate(texts, from, task);
  const survives = translationCheck(indexMeeting(output.transcript, from), language);
  const kept = new Map(texts.flatMap((text, at) => (survives(text, written[at]!) ? [[text, written[at]!]] : [])));
  const warnings = [...output.warnings, ...notices(languageName(from), kept.size, texts.length - kept.size)];
  return { ...reworded(output, (text) => kept.get(text) ?? text), language, warnings };
}

function notices(from: string, kept: number, refused: number): string[] {
  const checked = `Translated from ${from} by the server's model. Each sentence was checked against the speech in ${from}; its translation was checked only for names, numbers, dates and negation.`;
  const left = `${refused === 1 ? '1 line stays' : `${refused} lines stay`} in ${from}, for want of a translation that could be shown to keep the same names, numbers, dates and negation.`;
  return [...(kept > 0 ? [checked] : []), ...(refused > 0 ? [left] : [])];
}

/** Each text once, since the summary repeats other items. */
function textsOf(output: Minutes | Answer): string[] {
  const texts = new Set<string>();
  reworded(output, (text) => {
    texts.add(text);
    return text;
  });
  return [...texts].filter(Boolean);
}

/** Changes only what the model wrote. Quotations, deadlines, the agenda and the user's questions are people's own words. */
function reworded<Output extends Minutes | Answer>(output: Output, reword: (text: string) => string): Output {
  const each = <Kind extends Item>(items: Kind[]): Kind[] =>
    items.map((item) => (item.origin === 'model' ? { ...item, text: reword(item.text) } : item));
  if ('sentences' in output) return { ...output, sentences: each(output.sentences) };
  const { summary, decisions, actions, problems, topics, transcript } = output;
  return {
    ...output,
    summary: each(summary),
    decisions: each(decisions),
    actions: each(actions),
    problems: each(problems),
    topics: topics.map((topic) => ({
      ...topic,
      title: topic.asked || transcript.agenda?.includes(topic.title) ? topic.title : reword(topic.title),
      notes: each(topic.notes),
    })),
  };
}
