import { countShared, fold, overlap, termsOf } from '../transcript/terms.ts';
import { claimOf, type Meeting, says, sentencesAt } from './meeting.ts';
import { figuresOf } from './numbers.ts';
import { timePhrases } from './times.ts';

export type Mergeable = {
  text: string;
  citations: number[];
  owner?: string | null;
  due?: string | null;
  dueDate?: string | null;
};

/** An item, with what it is about kept apart from the details that two such items may differ in. */
type Profile<T> = {
  item: T;
  subject: Set<string>;
  /** Names and numbers. */
  details: Set<string | number>;
  negative: boolean;
  /** Its strongest citation. */
  place: number;
};

/** "Take the report over instead" is the same task as "Write the report". */
const HANDING_ON = termsOf('take handle instead', 'en');

function profileOf<T extends Mergeable>(meeting: Meeting, item: T): Profile<T> {
  const { language } = meeting;
  const claim = claimOf(meeting, item.text);
  const isDetail = ({ before, name }: { before: string; name: string }) =>
    before !== '' ||
    (!meeting.commonWords.has(fold(name)) && says(meeting, { plain: claim.plain.slice(name.length + 1) }, 'assigned'));
  const names = claim.mentions.flatMap((mention) =>
    mention.labels.length > 0 ? mention.labels : isDetail(mention) ? termsOf(fold(mention.name), language) : [],
  );
  // "Option B" and "Option C" differ in a name.
  const letters = item.text.match(/(?<=\p{L} )\p{Lu}(?![\p{L}'’])/gu) ?? [];
  const values = figuresOf(item.text, language).map(({ value }) => value);
  const subject = [...claim.terms].filter(
    (term) => (language === 'de' || !names.includes(term)) && !(language === 'en' && HANDING_ON.includes(term)),
  );
  return {
    item,
    subject: new Set(subject),
    details: new Set([...names, ...letters, ...values]),
    negative: says(meeting, claim, 'not') || says(meeting, claim, 'fails'),
    place: item.citations[0] ?? 0,
  };
}

const within = <T>(a: ReadonlySet<T>, b: ReadonlySet<T>) => countShared(a, b) === a.size;
const sharesSpeech = (a: Mergeable, b: Mergeable) => a.citations.some((index) => b.citations.includes(index));

function repeats(meeting: Meeting, a: Profile<Mergeable>, b: Profile<Mergeable>): boolean {
  if (a.negative !== b.negative) return false;
  const sameSpeech = sharesSpeech(a.item, b.item);
  // Of the same speech, a shorter telling may leave a detail out.
  const nested = [within(a.details, b.details), within(b.details, a.details)];
  if (!(sameSpeech ? nested.some(Boolean) : nested.every(Boolean))) return false;
  if (!nested.every(Boolean) && !(nested[0] ? within(a.subject, b.subject) : within(b.subject, a.subject)))
    return false;
  // "Repair the roof" and "repair the boiler" each have a word of their own.
  const contained = within(a.subject, b.subject) || within(b.subject, a.subject);
  if (overlap(a.subject, b.subject) < (contained ? 0.65 : sameSpeech ? 0.8 : 0.9)) return false;
  if (!a.item.owner || !b.item.owner || a.item.owner === b.item.owner) return true;
  // Two people may each take the same task, so a new owner needs words that hand it on.
  return (
    takesBack(meeting, b.item) ||
    sentencesAt(meeting, b.item.citations).some(({ mentions }) =>
      mentions.some(({ labels }) => labels.includes(a.item.owner!)),
    )
  );
}

function takesBack(meeting: Meeting, { citations }: Mergeable): boolean {
  return sentencesAt(meeting, citations).some((sentence) => says(meeting, sentence, 'reverse'));
}

/** One item for each thing said twice, in the place of the first. The later owner and deadline win. */
export function mergeRepeats<T extends Mergeable>(meeting: Meeting, items: readonly T[]): T[] {
  const kept: Profile<T>[] = [];
  for (const item of items) {
    const next = profileOf(meeting, item);
    const inOrder = (other: Profile<T>) =>
      other.place <= next.place ? ([other, next] as const) : ([next, other] as const);
    const at = kept.findIndex((other) => repeats(meeting, ...inOrder(other)));
    if (at < 0) kept.push(next);
    else kept[at] = joined(...inOrder(kept[at]!));
  }
  return kept.map(({ item }) => item);
}

function joined<T extends Mergeable>(earlier: Profile<T>, later: Profile<T>): Profile<T> {
  const size = ({ subject, details }: Profile<T>) => subject.size + 2 * details.size;
  const [fuller, other] = size(later) > size(earlier) ? [later, earlier] : [earlier, later];
  const item = { ...fuller.item };
  const dated = later.item.due ? later.item : earlier.item;
  if ('owner' in item) item.owner = later.item.owner ?? earlier.item.owner ?? null;
  if ('due' in item) item.due = dated.due ?? null;
  if ('dueDate' in item) item.dueDate = dated.dueDate ?? null;
  // Both tellings keep their best proof, since either may hold the owner or the date.
  const [ours, theirs] = [fuller.item.citations, other.item.citations];
  item.citations = [...new Set([...ours.slice(0, 2), ...theirs.slice(0, 2), ...ours, ...theirs])].slice(0, 4);
  return { ...fuller, item, place: later.place };
}

/** The decisions without those that a later one reverses or changes. */
export function applyReversals<T extends Mergeable>(meeting: Meeting, decisions: readonly T[]): T[] {
  const profiles = decisions.map((decision) => profileOf(meeting, decision));
  const reversed = new Set<Profile<T>>();
  for (const later of profiles) {
    const targets = profiles.filter(
      (earlier) => earlier.place < later.place && !reversed.has(earlier) && overrides(meeting, earlier, later),
    );
    // Among several like motions, nothing says which one was taken back.
    if (targets.length === 1) reversed.add(targets[0]!);
  }
  return profiles.filter((profile) => !reversed.has(profile)).map(({ item }) => item);
}

function overrides(meeting: Meeting, earlier: Profile<Mergeable>, later: Profile<Mergeable>): boolean {
  const shared = countShared(earlier.subject, later.subject);
  if (shared === 0 || shared < 0.6 * earlier.subject.size) return false;
  if (earlier.negative !== later.negative && within(earlier.details, later.details)) {
    return within(earlier.subject, later.subject) && (takesBack(meeting, later.item) || later.subject.size === shared);
  }

  const [before, after] = [earlier, later].map(({ subject, details }) => new Set([...subject, ...details]));
  const lost = [...before!].filter((fact) => !after!.has(fact));
  const changed = [...lost, ...[...after!].filter((fact) => !before!.has(fact))];
  // A like decision with other details is another motion, unless the words that take one back name the change.
  const namesChange = sentencesAt(meeting, later.item.citations).some((sentence) => {
    if (!says(meeting, sentence, 'reverse')) return false;
    const said = new Set([...sentence.terms, ...meeting.lines[sentence.line]!.values]);
    return countShared(changed, said) > 0;
  });
  if (!namesChange) return false;
  if (lost.length === 0) return says(meeting, claimOf(meeting, later.item.text), 'reverse');
  // A new date is one change, however many words it takes.
  const times = timePhrases(earlier.item.text, meeting.language).map(({ words }) => words);
  const { terms, values } = claimOf(meeting, times.join(', '));
  const date = new Set([...terms, ...values]);
  const dateLost = countShared(lost, date);
  return lost.length - dateLost + Math.min(dateLost, 1) === 1;
}
