import type { Pen, Vocabulary } from '../decode/pen.ts';
import type { Script } from '../decode/scripts.ts';
import { wordsOf } from '../transcript/terms.ts';
import { capitalised } from '../transcript/words.ts';
import { FORM_OPENING, fillTitle, NONE } from './form.ts';
import { leaningOn } from './notes.ts';
import { REMARK_OPENING } from './prompts.ts';
import type { DraftItem, Excerpt, Line, Outcome } from './writer.ts';

const TOKENS = 40;
/** Added to the logits of the remark's words with a capital. Left to choose its verb, the writer makes "Schedule the call" of "I'll get the call up". */
const OWN_VERB = 2.5;
const NO_VERB = /^(?:the|and|but|you|that|this|will|can|let|try|just|please|also)$/;

/** The adapter must think it at least this likely that the remark holds such an item: docs/benchmarks.md. */
const SURE = 0.9;

/** What the adapter learns to reply about one remark. Naming its subject first finds what an "it" stands for. */
export const filledRemark = (kind: Outcome, subject: string, line: string | null): string =>
  `${FORM_OPENING} ${subject}\n${REMARK_OPENING[kind]} ${line ?? 'None'}\n`;

/** Steers the adapter through that reply. */
export function* fillRemark(
  pen: Pen,
  kind: Outcome,
  sentences: Excerpt['sentences'],
  vocabulary: Pick<Vocabulary, 'encode'>,
): Script<DraftItem[]> {
  yield* fillTitle(pen);
  yield* pen.write(`\n${REMARK_OPENING[kind]}`);
  const confidence = 1 - pen.chance(...NONE);
  if (confidence < SURE) return [];
  const bias = leaningOn(sentences, vocabulary, 0);
  const { text, complete, sureness } = yield* pen.sentence(TOKENS, { barred: NONE, bias });
  return [{ kind, text, confidence, sureness, ...(!complete && { unfinished: true }) }];
}

/** Steers a writer with no adapter through the task that one remark takes on, or what it settles. */
export function* restate(
  pen: Pen,
  kind: Outcome,
  remark: string,
  sentences: Excerpt['sentences'],
  vocabulary: Pick<Vocabulary, 'encode'>,
): Script<Line> {
  yield* pen.write(REMARK_OPENING[kind]);
  const bias = leaningOn(sentences, vocabulary);
  const verbs = kind === 'action' ? wordsOf(remark).filter((word) => /^\p{Ll}{3}/u.test(word)) : [];
  for (const word of verbs) {
    const [opening, ...rest] = vocabulary.encode(` ${capitalised(word)}`);
    if (rest.length === 0 && !NO_VERB.test(word)) bias.set(opening!, OWN_VERB);
  }
  const { text, complete, sureness } = yield* pen.sentence(TOKENS, { bias });
  return { kind, text, sureness, ...(!complete && { unfinished: true }) };
}
