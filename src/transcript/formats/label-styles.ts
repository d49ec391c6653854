// The ways of writing a name before the words. One file keeps to one way, so each is tried on the whole file.
import { confirmLabels, judgeLabel, type Labelled, splitAtColon } from './labels.ts';

type Style = {
  split: (text: string) => Labelled | null;
  /** What shows that the file is written this way, since speech can look the same: `[PERSON2] is late`. */
  needs: 'nothing' | 'first line or repeats' | 'repeats';
};

/** Styles that cannot be confused with a short, wrapped caption. */
export const CAPTION_STYLES: Style[] = [
  { split: (text) => splitAtColon(text.replace(/^>> /, '')), needs: 'nothing' },
  { split: (text) => splitBy(/^\(([^()]{1,60})\):?(?: |$)/, text), needs: 'first line or repeats' },
  { split: (text) => splitBy(/^\[([^[\]]{1,100})\](?: |$)/, text), needs: 'first line or repeats' },
];

export const TEXT_STYLES: Style[] = [
  ...CAPTION_STYLES,
  { split: (text) => splitBy(/^([^:]{1,60}?) [-–—] /, text), needs: 'repeats' },
  { split: (text) => splitBy(/^(?:# )?([^:]{1,60})(?<![.?!,…-])$/, text), needs: 'repeats' },
];

/** Each text's speaker and words, or null, in the style that explains the most of them. */
export function findLabels(texts: string[], styles: Style[], roll: string[]): (Labelled | null)[] {
  let best: (Labelled | null)[] = texts.map(() => null);
  let bestCount = 0;
  for (const { split, needs } of styles) {
    if (bestCount > texts.length / 2) break;
    const labels = confirmLabels(texts.map(split), roll);
    const names = labels.flatMap((found) => found?.label ?? []);
    const repeats = new Set(names).size <= names.length * 0.6 && names.length >= texts.length * 0.1;
    const opens = needs === 'first line or repeats' && labels[0] && names.length > 1;
    if ((needs === 'nothing' || opens || repeats) && names.length > bestCount)
      [best, bestCount] = [labels, names.length];
  }
  return best;
}

function splitBy(pattern: RegExp, text: string): Labelled | null {
  const match = pattern.exec(text);
  return match && judgeLabel(match[1]!) === 'name' ? { label: match[1]!, text: text.slice(match[0].length) } : null;
}
