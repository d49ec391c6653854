import type { Pen, Vocabulary } from '../decode/pen.ts';
import type { Script } from '../decode/scripts.ts';
import type { DraftItem, Excerpt, Line } from './writer.ts';

/** What is added to the logits of tokens. */
type Bias = Map<number, number>;

const NOTE_TOKENS = 48;
/** Added to the logits of the words that were said, and of the full stop, so that a note keeps to the speech and ends. */
const LEANING = 1.5;
/** With these the writer would copy out a turn of speech, and not report it. */
const NEVER = [':', ';', ' "', ' (', ' **', ' I', ' we', ' We', ' you', ' our', ' my'];
/** A time such as 10:30, or a name, whose tokens may be among those. */
const NEEDS_ITS_TOKENS = /\d:\d|^ \p{Lu}\p{L}{2}/u;
/** Notes are kept or dropped one by one, so none may lean on the one before. */
const PRONOUNS = [' He', ' She', ' They', ' Their', ' It'];

/** Steers a writer with no adapter through a numbered list of notes. */
export function* writeNotes(
  pen: Pen,
  { sentences, notes }: Pick<Excerpt, 'sentences' | 'notes'>,
  vocabulary: Pick<Vocabulary, 'encode'>,
): Script<DraftItem[]> {
  const bias = leaningOn(sentences, vocabulary);
  const items: DraftItem[] = [];
  for (let number = 1; number <= notes; number++) {
    yield* pen.write(`${number > 1 ? '\n' : ''}${number}.`);
    const note = yield* writeNote(pen, bias);
    if (!note.text) break;
    items.push({ ...note, confidence: 1 });
  }
  return items;
}

export function* writeNote(pen: Pen, bias: Bias): Script<Line> {
  const { text, complete, isLast, sureness, clauseSureness } = yield* pen.sentence(NOTE_TOKENS, {
    barred: PRONOUNS,
    bias,
  });
  // A line that goes on was cut at a stop that ends nothing, as in a misheard "No. Js".
  const isWhole = complete && isLast && /[.?!]\W*$/.test(text);
  return { kind: 'note', text, sureness, clauseSureness, ...(!isWhole && { unfinished: true }) };
}

/** Makes the writer report the speech in its own words. An adapter has learnt to keep to them, and needs no `leaning`. */
export function leaningOn(
  sentences: Excerpt['sentences'],
  vocabulary: Pick<Vocabulary, 'encode'>,
  leaning = LEANING,
): Bias {
  const said = new Set(
    sentences.flatMap(({ words }) => words.flatMap((word) => [` ${word}`, ` ${word.toLowerCase()}`])),
  );
  const bias = new Map(
    [...said, '.', '.\n'].flatMap((text) => vocabulary.encode(text)).map((token) => [token, leaning]),
  );
  const needed = new Set(
    [...said].filter((word) => NEEDS_ITS_TOKENS.test(word)).flatMap((word) => vocabulary.encode(word)),
  );
  for (const text of NEVER) {
    const tokens = vocabulary.encode(text);
    if (tokens.length === 1 && !needed.has(tokens[0]!)) bias.set(tokens[0]!, -Infinity);
  }
  return bias;
}
