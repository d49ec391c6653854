import { countShared, stemOf, termsOf } from '../transcript/terms.ts';
import { cuePattern } from './cues.ts';
import { around, type Claim, type Meeting, type Sentence, says, sentencesAt } from './meeting.ts';

const CLAUSE_END = /[,.;:?!]|\b(?:but|because|so|and|although|though|while|since|which|mais|pero|aber|ma|mas)\b/;
// These deny nothing.
const IDIOMS =
  /\b(?:not (?:only|just)|or not|whether or not|why (?:do )?not|if not|no (?:problem|worries|objections?)|(?:do|would|should|is|can) not (?:you|we|it)|do not forget)\b/g;
/** What follows these has yet to happen. */
const AWAITING = /\b(?:once|until|as soon as)\b/;
/** How far from the citations a denial may be spoken, in words. */
const REACH = 25;

type Clause = {
  plain: string;
  terms: Set<string>;
  negated: boolean;
  /** Its words that are negative in meaning, like "skip" in "skip the rubber". */
  contraries: string[];
  /** The terms that its negation governs. */
  denied: string[];
};

function clausesOf(meeting: Meeting, plain: string): Clause[] {
  const { language } = meeting;
  return plain
    .replace(IDIOMS, '')
    .split(CLAUSE_END)
    .filter((clause) => clause.trim() !== '')
    .map((clause) => {
      const terms = termsOf(clause, language);
      // A condition asserts nothing.
      const supposed = /\bif\b/.test(clause);
      const not = cuePattern('not', language).exec(clause);
      const after = not ? termsOf(clause.slice(not.index + not[0].length), language) : [];
      // German puts "nicht" after what it denies.
      const denied = not && language === 'de' && after.length === 0 ? terms.slice(-2) : after.slice(0, 2);
      const contraries = (clause.match(new RegExp(cuePattern('contrary', language), 'g')) ?? []).map((word) =>
        stemOf(word, language),
      );
      return {
        plain: clause,
        terms: new Set(terms),
        negated: not !== null,
        contraries,
        denied: supposed ? [] : denied,
      };
    });
}

/** A negative word that both sides use tells nothing: "not cancelled" still flips "cancelled". */
function isNegative({ negated, contraries }: Clause, otherSide: ReadonlySet<string>): boolean {
  return negated || contraries.some((word) => !otherSide.has(word));
}

/** Whether a sentence denies what the cited speech affirms, or affirms what it denies. */
export function flipsNegation(meeting: Meeting, claim: Claim, citations: readonly number[]): boolean {
  if (flipsOutcome(meeting, claim, citations)) return true;
  const written = clausesOf(meeting, claim.plain);
  return written.some((clause) =>
    clause.negated ? addsDenial(meeting, clause, citations) : dropsDenial(meeting, clause, written, citations),
  );
}

/** A vote that failed is written as passed, or the reverse. */
function flipsOutcome(meeting: Meeting, claim: Claim, citations: readonly number[]): boolean {
  const outcomeOf = (speech: { plain: string }) =>
    (['fails', 'passes'] as const).find((cue) => says(meeting, speech, cue));
  const written = outcomeOf(claim);
  if (written === undefined || (says(meeting, claim, 'fails') && says(meeting, claim, 'passes'))) return false;
  const spoken = sentencesAt(meeting, citations).flatMap((sentence) => outcomeOf(sentence) ?? []);
  // A motion to deny that carries is rightly written as denied.
  const toRefuse = sentencesAt(meeting, citations).some((sentence) => says(meeting, sentence, 'contrary'));
  return spoken.length > 0 && !spoken.includes(written) && !(written === 'fails' && toRefuse);
}

/** The speech has the denied thing, and nothing negative about it. */
function addsDenial(meeting: Meeting, { terms, denied }: Clause, citations: readonly number[]): boolean {
  const isAbout = (said: Sentence) => countShared(denied, said.terms) > 0 || countShared(terms, said.terms) >= 3;
  if (!sentencesAt(meeting, citations).some(isAbout)) return false;
  const nearby = sentencesAt(meeting, around(meeting, citations, REACH));
  return !nearby.some((sentence, at) => {
    const shared = countShared(terms, sentence.terms);
    if (shared === 0 || (shared === 1 && !citations.includes(sentence.line) && !isAbout(sentence))) return false;
    // A question may be left open, and a proposal may get a bare "No".
    if (sentence.plain.endsWith('?') && countShared(denied, sentence.terms) > 0) return true;
    const answers = nearby.slice(at + 1, at + 3);
    const refuses = (next: Sentence) =>
      next.terms.size <= 3 && (says(meeting, next, 'refuse') || says(meeting, next, 'not'));
    if (isAbout(sentence) && answers.some(refuses)) return true;
    return clausesOf(meeting, sentence.plain).some(
      (clause) =>
        (isNegative(clause, terms) && countShared(denied, clause.terms) > 0) ||
        (clause.negated &&
          (clause.terms.size === 0 ||
            countShared(terms, new Set(clause.denied)) > 0 ||
            countShared(terms, clause.terms) > 1)),
    );
  });
}

/** The spoken clause nearest to a written one denies it. */
function dropsDenial(meeting: Meeting, clause: Clause, written: Clause[], citations: readonly number[]): boolean {
  const asserted = new Set(termsOf(clause.plain.split(AWAITING)[0]!, meeting.language));
  const spoken = sentencesAt(meeting, citations)
    .filter(({ plain }) => !plain.endsWith('?'))
    .flatMap(({ plain }) => clausesOf(meeting, plain));
  return spoken.some(({ terms, denied }) => {
    const head = denied.find((term) => asserted.has(term));
    if (head === undefined) return false;
    if (written.some((other) => isNegative(other, terms) && countShared(other.terms, terms) > 0)) return false;
    const shared = countShared(terms, asserted);
    if (shared < Math.min(2, asserted.size) || shared < terms.size / 2) return false;
    return !spoken.some(
      (other) => !other.negated && other.terms.has(head) && countShared(other.terms, asserted) >= shared,
    );
  });
}
