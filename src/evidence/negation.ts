import { cuePattern } from './cues.ts';
import { around, type Claim, type Meeting, says, sentencesAt } from './meeting.ts';
import { countShared, termsOf } from './words.ts';

const CLAUSE_END = /[,.;:?!]|\b(?:but|because|so|and|although|though|while|since|which|mais|pero|aber|ma|mas)\b/;
// These deny nothing.
const IDIOMS =
  /\b(?:not (?:only|just)|or not|why not|if not|no (?:problem|worries|objections?)|(?:do|would) not you)\b/g;

type Clause = {
  terms: Set<string>;
  negated: boolean;
  /** The terms that its negation governs. */
  denied: string[];
};

function clausesOf({ language }: Meeting, plain: string): Clause[] {
  return plain
    .replace(IDIOMS, '')
    .split(CLAUSE_END)
    .map((clause) => {
      const terms = termsOf(clause, language);
      const not = cuePattern('not', language).exec(clause);
      const after = not ? termsOf(clause.slice(not.index + not[0].length), language) : [];
      // German puts "nicht" after what it denies.
      const denied = not && language === 'de' && after.length === 0 ? terms.slice(-2) : after.slice(0, 2);
      return { terms: new Set(terms), negated: not !== null, denied };
    });
}

/** Whether a sentence denies what the cited speech affirms, or affirms what it denies. */
export function flipsNegation(meeting: Meeting, claim: Claim, citations: readonly number[]): boolean {
  const written = clausesOf(meeting, claim.plain);
  const spoken = sentencesAt(meeting, citations).map((sentence) => ({
    sentence,
    clauses: clausesOf(meeting, sentence.plain),
  }));

  const addsDenial = written.some(({ terms, denied }) => {
    if (denied.length === 0) return false;
    const bearing = spoken.filter(({ sentence }) => countShared(terms, sentence.terms) > 0);
    if (!bearing.some(({ sentence }) => countShared(denied, sentence.terms) > 0)) return false;
    // A question or a proposal may be answered with a bare "No" further on.
    const nearby = sentencesAt(meeting, around(meeting, citations, 10));
    if (nearby.some((sentence) => says(meeting, sentence, 'refuse'))) return false;
    return !bearing.some(
      ({ sentence, clauses }) =>
        sentence.plain.endsWith('?') || clauses.some(({ negated }) => negated) || says(meeting, sentence, 'contrary'),
    );
  });
  if (addsDenial) return true;

  if (written.some(({ negated }) => negated) || says(meeting, claim, 'contrary')) return false;
  const clauses = spoken.flatMap(({ sentence, clauses }) => (sentence.plain.endsWith('?') ? [] : clauses));
  return clauses.some(({ terms, denied: [head] }) => {
    if (head === undefined || !claim.terms.has(head) || countShared(terms, claim.terms) < 2) return false;
    return !clauses.some((other) => !other.negated && other.terms.has(head));
  });
}
