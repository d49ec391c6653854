import { seededRandom } from '../core/random.ts';
import {
  cite,
  commitment,
  indexMeeting,
  judge,
  type Meeting,
  ownerCandidates,
  settleDeadline,
  settleOwner,
} from '../evidence/index.ts';
import { areaUnderCurve } from './area.ts';
import { CORRUPTIONS, type Corruption, corrupt } from './corruptions.ts';
import { isReal, type LabelledItem, type Passage, transcriptOf } from './passages.ts';

type Share = { count: number; of: number };

/** `given` answers were not null and `right` of those match the label, among `labelled` tasks that have one. */
type Answers = { right: number; given: number; labelled: number };

/** By what the writer proposed: the label, something else, or nothing. */
type ByProposal = Record<'right' | 'wrong' | 'none', Answers>;

export type CitationFigures = {
  /** The first citation is a labelled line. */
  firstCitation: Share;
  /** The same for the line that shares the most words. */
  sharedWords: Share;
  /** Labelled items that stand. */
  standing: Share;
  /** Corrupted items that fail. */
  caught: Record<Corruption, Share>;
  owners: ByProposal;
  deadlines: ByProposal;
  /** Area under the ROC curve, against notes, problems and unlabelled lines. */
  commitment: Record<'decision' | 'action', number>;
};

/** A labelled item with the citations that `cite` finds for it: no figure is given the labelled lines. */
type Case = { passage: Passage; meeting: Meeting; item: LabelledItem; citations: number[] };

const whole = ({ lines }: Passage) => ({ start: 0, end: lines.length });
const share = <T>(cases: T[], holds: (each: T) => boolean): Share => ({
  count: cases.filter(holds).length,
  of: cases.length,
});
const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];

/** Scores citing and checking on English passages: all of them, and those of real speech alone. */
export function evaluateCitations(passages: readonly Passage[]): Record<'all' | 'real', CitationFigures> {
  const cases = passages.flatMap((passage) => {
    const meeting = indexMeeting(transcriptOf(passage), 'en');
    return passage.items.map((item) => ({
      passage,
      meeting,
      item,
      citations: cite(meeting, item.text, whole(passage)),
    }));
  });
  return { all: figuresOf(cases), real: figuresOf(cases.filter(({ passage }) => isReal(passage))) };
}

function figuresOf(cases: Case[]): CitationFigures {
  const actions = cases.filter(({ item }) => item.kind === 'action');
  return {
    firstCitation: share(cases, ({ item, citations }) => item.lines.includes(citations[0] ?? -1)),
    sharedWords: share(cases, ({ item, passage }) => item.lines.includes(mostSharedWords(item.text, passage))),
    standing: share(cases, ({ meeting, item, citations }) => judge(meeting, item.text, citations).stands),
    caught: caughtCorruptions(cases),
    owners: ownerAnswers(actions),
    deadlines: deadlineAnswers(actions),
    commitment: { decision: commitmentArea(cases, 'decision'), action: commitmentArea(cases, 'action') },
  };
}

/** The baseline: shared words, each weighted by its rarity in the passage. */
function mostSharedWords(text: string, { lines }: Passage): number {
  const said = lines.map((line) => new Set(wordsOf(line.text)));
  const rarity = (word: string) => Math.log(1 + said.length / said.filter((words) => words.has(word)).length);
  const wanted = [...new Set(wordsOf(text))];
  const scores = said.map((words) => wanted.reduce((sum, word) => sum + (words.has(word) ? rarity(word) : 0), 0));
  return scores.indexOf(Math.max(...scores));
}

function caughtCorruptions(cases: Case[]): Record<Corruption, Share> {
  const passages = [...new Set(cases.map(({ passage }) => passage))];
  const caught = (kind: Corruption): Share => {
    const random = seededRandom(CORRUPTIONS.indexOf(kind));
    const verdicts = cases.flatMap(({ passage, meeting, item }) => {
      const text = corrupt(kind, item, passage, passages, random);
      return text === null ? [] : [judge(meeting, text, cite(meeting, text, whole(passage)))];
    });
    return share(verdicts, ({ stands }) => !stands);
  };
  return {
    strangerName: caught('strangerName'),
    otherSpeaker: caught('otherSpeaker'),
    number: caught('number'),
    negationAdded: caught('negationAdded'),
    negationRemoved: caught('negationRemoved'),
    otherPassage: caught('otherPassage'),
  };
}

type Field = {
  label: (each: Case) => string | null;
  wrong: (each: Case, index: number) => string | null;
  settle: (each: Case, proposed: string | null) => string | null;
  matches: (answer: string, label: string) => boolean;
};

function answersOf(actions: Case[], { label, wrong, settle, matches }: Field): ByProposal {
  const score = (propose: Field['wrong']): Answers => {
    const given = actions
      .map((each, index) => ({ answer: settle(each, propose(each, index)), truth: label(each) }))
      .filter(({ answer }) => answer !== null);
    return {
      right: given.filter(({ answer, truth }) => truth !== null && matches(answer!, truth)).length,
      given: given.length,
      labelled: actions.filter((each) => label(each) !== null).length,
    };
  };
  return { right: score(label), wrong: score(wrong), none: score(() => null) };
}

/** "Friday" matches "by Friday", and "Tom" matches "Tom Lee". */
function oneHoldsTheOther(a: string, b: string): boolean {
  const [first, second] = [a, b].map((text) => wordsOf(text).filter((word) => !/^(?:by|on|at|in|for|the)$/.test(word)));
  return first!.every((word) => second!.includes(word)) || second!.every((word) => first!.includes(word));
}

function ownerAnswers(actions: Case[]): ByProposal {
  return answersOf(actions, {
    label: ({ item }) => item.owner ?? null,
    // The likeliest mistake is another voice in the same exchange.
    wrong: ({ meeting, passage, item }) =>
      [...item.lines.map((at) => passage.lines[at]!.speaker), ...ownerCandidates(meeting, whole(passage))].find(
        (name) => name !== null && !oneHoldsTheOther(name, item.owner ?? '-none-'),
      ) ?? null,
    settle: ({ meeting, citations, item }, proposed) => settleOwner(meeting, citations, proposed, item.text),
    matches: oneHoldsTheOther,
  });
}

function deadlineAnswers(actions: Case[]): ByProposal {
  const dues = actions.flatMap(({ item }) => item.due ?? []);
  return answersOf(actions, {
    label: ({ item }) => item.due ?? null,
    // Another task's deadline, from the same passage where there is one.
    wrong: ({ passage, item }, index) =>
      [...passage.items.map(({ due }) => due), ...dues.slice(index % dues.length), ...dues].find(
        (due) => due && !oneHoldsTheOther(due, item.due ?? '-none-'),
      ) ?? null,
    settle: ({ meeting, citations, item }, proposed) => settleDeadline(meeting, citations, proposed, item.text).due,
    matches: oneHoldsTheOther,
  });
}

const SHORTEST_LINE = 8;

function commitmentArea(cases: Case[], kind: 'decision' | 'action'): number {
  const scoresOf = (kinds: string[]) =>
    cases
      .filter(({ item }) => kinds.includes(item.kind))
      .map(({ meeting, item, citations }) => commitment(meeting, kind, item.text, citations));
  const unlabelled = [...new Map(cases.map(({ passage, meeting }) => [passage, meeting]))].flatMap(
    ([passage, meeting]) =>
      passage.lines.flatMap(({ text }, at) =>
        wordsOf(text).length < SHORTEST_LINE || passage.items.some(({ lines }) => lines.includes(at))
          ? []
          : commitment(meeting, kind, text, cite(meeting, text, whole(passage))),
      ),
  );
  return areaUnderCurve(scoresOf([kind]), [...scoresOf(['note', 'problem']), ...unlabelled]);
}
