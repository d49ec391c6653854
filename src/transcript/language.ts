import { InputError } from '../core/errors.ts';
import { LANGUAGES, type Language, type Utterance } from '../core/types.ts';

/** The detector reads only the start of a text, so the meeting is sampled at many places. */
const SAMPLE_LETTERS = 300;
const MOST_SAMPLES = 60;
/** Fewer Latin letters than this, such as "OK. Ciao.", prove no language. */
const LEAST_LETTERS = 60;

export function languageName(code: string): string {
  return new Intl.DisplayNames('en', { type: 'language' }).of(code) ?? code;
}

/** The language that most of the meeting is in. One that the writer does not know is refused. */
export async function detectLanguage(utterances: readonly Utterance[]): Promise<Language> {
  const text = utterances.map((utterance) => utterance.text).join(' ');
  const letters = (pattern: RegExp): number => text.slice(0, 100_000).match(pattern)?.length ?? 0;
  const isLatin = letters(/\p{Script=Latin}/gu) >= letters(/\p{L}/gu) / 2;
  if (isLatin && letters(/\p{L}/gu) < LEAST_LETTERS) return 'en';

  const { eld } = await import('eld/extrasmall');
  const samples = Math.min(Math.ceil(text.length / SAMPLE_LETTERS), MOST_SAMPLES);
  const votes = new Map<string, number>();
  for (let sample = 0; sample < samples; sample++) {
    const start = Math.floor((sample * text.length) / samples);
    const { language } = eld.detect(text.slice(start, start + SAMPLE_LETTERS));
    if (language) votes.set(language, (votes.get(language) ?? 0) + 1);
  }
  const found = [...votes].sort((a, b) => b[1] - a[1])[0]?.[0];
  const known = LANGUAGES.find((language) => language === found);
  if (known) return known;
  const offered = new Intl.ListFormat('en').format(LANGUAGES.map(languageName));
  throw new InputError(
    `This meeting seems to be in ${found ? languageName(found) : 'another language'}. The writer knows only ${offered}, and minutes in any other could not be trusted or checked.`,
  );
}
