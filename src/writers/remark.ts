import type { Pen, Vocabulary } from '../decode/pen.ts';
import type { Script } from '../decode/scripts.ts';
import { wordsOf } from '../transcript/terms.ts';
import { capitalised } from '../transcript/words.ts';
import { FORM_OPENING, filledTaking, fillTaking, fillTitle, NONE, type Taking } from './form.ts';
import { leaningOn } from './notes.ts';
import { REMARK_OPENING } from './prompts.ts';
import type { Rate } from './rater.ts';
import type { DraftItem, Excerpt, Line, Outcome } from './writer.ts';

const TOKENS = 40;
/** Added to the logits of the remark's words with a capital. Left to choose its verb, the writer makes "Schedule the call" of "I'll get the call up". */
const OWN_VERB = 2.5;
const NO_VERB = /^(?:the|and|but|you|that|this|will|can|let|try|just|please|also)$/;

/** The adapter must think it at least this likely that the remark holds such an item: docs/checking.md. */
const SURE = 0.5;

/**
 * What the adapter learns to reply about one remark. Naming its subject first finds what an "it" stands for.
 * A task whose `taking` is not labelled breaks off at its full stop.
 */
export function filledRemark(kind: Outcome, subject: string, line: string | null, taking?: Taking): string {
  const reply = `${FORM_OPENING} ${subject}\n${REMARK_OPENING[kind]} ${line ?? 'None'}`;
  if (line === null) return reply;
  return kind === 'decision' ? `${reply}\n` : reply + (taking ? `${filledTaking(taking)}\n` : '');
}

/** Steers the adapter through that reply. */
export function* fillRemark(
  pen: Pen,
  kind: Outcome,
  { sentences, owners, dictation }: Pick<Excerpt, 'sentences' | 'owners' | 'dictation'>,
  vocabulary: Pick<Vocabulary, 'encode'>,
  rate?: Rate,
): Script<DraftItem[]> {
  yield* fillTitle(pen);
  yield* pen.write(`\n${REMARK_OPENING[kind]}`);
  const confidence = 1 - pen.chance(...NONE);
  if (confidence < SURE && !dictation) return [];
  const bias = leaningOn(sentences, vocabulary, 0);
  const dictated = dictation ? vocabulary.encode(` ${dictation}${kind === 'action' ? ' |' : '\n'}`) : [];
  const { text, complete, sureness, states } = yield* pen.sentence(TOKENS, { barred: NONE, bias, dictated });
  const taking = kind === 'action' && (yield* fillTaking(pen, owners));
  const rating = rate?.(kind, states);
  return [{ kind, text, confidence, sureness, rating, ...taking, ...(!complete && { unfinished: true }) }];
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
