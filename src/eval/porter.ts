// Porter's stemmer (1980) with NLTK's amendments, which rouge-score uses. The plain algorithm, as on npm, parts
// "using" from "use" and "days" from "day", and lowers ROUGE-1 on meeting summaries by about 0.1.

const IRREGULAR = new Map([
  ...Object.entries({ skies: 'sky', dying: 'die', lying: 'lie', tying: 'tie' }),
  ...Object.entries({ innings: 'inning', outings: 'outing', cannings: 'canning' }),
  ...'sky news howe inning outing canning proceed exceed succeed'.split(' ').map((word) => [word, word] as const),
]);

/** `suffix>replacement`, or a suffix to remove. Only the longest that matches is tried. */
function suffixRules(rules: string): { suffix: string; replacement: string }[] {
  return rules
    .split(/\s+/)
    .map((rule) => rule.split('>'))
    .map(([suffix = '', replacement = '']) => ({ suffix, replacement }))
    .sort((a, b) => b.suffix.length - a.suffix.length);
}

const STEP_2 = suffixRules(`ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble entli>ent eli>e ousli>ous
  ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al iviti>ive biliti>ble fulli>ful`);
const STEP_3 = suffixRules('icate>ic ative alize>al iciti>ic ical>ic ful ness');
const STEP_4 = suffixRules('al ance ence er ic able ible ant ement ment ent ou ism ate iti ous ive ize');

/** The stem of a lower-case English word. */
export function porterStem(word: string): string {
  if (word.length <= 2) return word;
  const steps = [dropPlural, dropTense, yToI, step2, step3, step4, dropFinalE, dropDoubleL];
  return IRREGULAR.get(word) ?? steps.reduce((stem, step) => step(stem), word);
}

/** `c` for each consonant and `v` for each vowel; y is a vowel after a consonant. */
function shapeOf(word: string): string {
  let shape = '';
  for (const letter of word) shape += 'aeiou'.includes(letter) || (letter === 'y' && shape.endsWith('c')) ? 'v' : 'c';
  return shape;
}

/** Porter's m: roughly, the closed syllables. */
function measure(stem: string): number {
  return shapeOf(stem).split('vc').length - 1;
}

/** Like "hop" and "us", which lost an e. */
function endsShort(stem: string): boolean {
  const shape = shapeOf(stem);
  return shape === 'vc' || (shape.endsWith('cvc') && !/[wxy]$/.test(stem));
}

function replaceSuffix(word: string, rules: ReturnType<typeof suffixRules>, leastMeasure: number): string {
  const rule = rules.find(({ suffix }) => word.endsWith(suffix));
  if (!rule) return word;
  const stem = word.slice(0, -rule.suffix.length);
  return measure(stem) >= leastMeasure ? stem + rule.replacement : word;
}

function dropPlural(word: string): string {
  if (/sses$|(^|..)ies$/.test(word)) return word.slice(0, -2);
  return word.replace(/(?<!s)s$/, '');
}

function dropTense(word: string): string {
  if (word.endsWith('ied')) return word.slice(0, word.length === 4 ? -1 : -2);
  if (word.endsWith('eed')) return measure(word.slice(0, -3)) > 0 ? word.slice(0, -1) : word;
  const stem = word.replace(/(ed|ing)$/, '');
  if (stem === word || !shapeOf(stem).includes('v')) return word;
  if (/(at|bl|iz)$/.test(stem)) return `${stem}e`;
  if (/(.)\1$/.test(stem) && shapeOf(stem).endsWith('c')) return /[lsz]$/.test(stem) ? stem : stem.slice(0, -1);
  return measure(stem) === 1 && endsShort(stem) ? `${stem}e` : stem;
}

function yToI(word: string): string {
  return word.length > 2 && shapeOf(word).endsWith('cv') ? word.replace(/y$/, 'i') : word;
}

function step2(word: string): string {
  if (word.endsWith('alli') && measure(word.slice(0, -4)) > 0) return step2(word.slice(0, -2));
  if (word.endsWith('logi') && measure(word.slice(0, -3)) > 0) return word.slice(0, -1);
  return replaceSuffix(word, STEP_2, 1);
}

function step3(word: string): string {
  return replaceSuffix(word, STEP_3, 1);
}

function step4(word: string): string {
  if (/[st]ion$/.test(word) && measure(word.slice(0, -3)) > 1) return word.slice(0, -3);
  return replaceSuffix(word, STEP_4, 2);
}

function dropFinalE(word: string): string {
  const stem = word.replace(/e$/, '');
  return measure(stem) > (endsShort(stem) ? 1 : 0) ? stem : word;
}

function dropDoubleL(word: string): string {
  return word.endsWith('ll') && measure(word) > 1 ? word.slice(0, -1) : word;
}
