import type { Item, Language, Topic } from '../core/types.ts';
import { MOST_CITATIONS } from '../evidence/cite.ts';
import { citeAmong, judge, type Meeting } from '../evidence/index.ts';
import { type Body, numbered } from './assemble.ts';
import { sharesSubject } from './repeats/words.ts';
import { UNTITLED } from './titles.ts';
import { subjectFinder } from './topics.ts';

const SENTENCES = { least: 3, most: 6 };
/** One sentence of summary for this many items of the minutes. */
const ITEMS_A_SENTENCE = 5;
const MOST_DECISIONS = 2;
const MOST_OF_A_TOPIC = 2;
/** Each topic that the summary names has a citation of its own. */
const MOST_TOPICS = MOST_CITATIONS;
/** What a topic gains beside the weight of its best note, for the logarithm of its number of notes. */
const LENGTH_WEIGHT = 1.5;

const OPENINGS: Record<Language, string> = {
  en: 'Topics included:',
  fr: 'Parmi les sujets abordés :',
  es: 'Entre los temas tratados:',
  de: 'Zu den Themen gehörten:',
  it: 'Tra i temi trattati:',
  pt: 'Entre os temas abordados:',
};

/** The titles of a call's opening and close, where nothing that is said is what the meeting came to. */
const FORMALITIES = /\b(?:wrap[- ]?up|(?:opening|closing) remarks|small talk|introductions|welcome|greetings)$/i;

type Weight = (item: Item) => number;

/**
 * The main topics by their titles, then the weightiest decisions and notes as they were checked.
 * Asked to fuse titles or items into prose, the writer changed what they said in ways that words alone do not catch.
 */
export function summaryOf(meeting: Meeting, body: Body, weight: Weight): Item[] {
  const heaviest = (items: Item[]): Item[] =>
    items.filter(({ origin }) => origin === 'model').sort((a, b) => weight(b) - weight(a));
  const topics = body.topics.filter(({ title }) => !FORMALITIES.test(title));
  const notes = topics.flatMap((topic) => topic.notes);
  const count = Math.round((notes.length + body.decisions.length + body.actions.length) / ITEMS_A_SENTENCE);
  const main = mainTopics(topics, weight);
  const leading = heaviest(topics.flatMap((topic) => heaviest(topic.notes).slice(0, MOST_OF_A_TOPIC)));
  // A plan that was changed must not stand for what came of it, even where the change can only be quoted.
  const asSettled = (note: Item): Item =>
    body.decisions.findLast(
      ({ text, citations }) => citations[0]! > note.citations[0]! && sharesSubject(meeting, text, note.text),
    ) ?? note;
  const news = [...leading, ...heaviest(notes)].map(asSettled);
  const results = [...heaviest(body.decisions).slice(0, MOST_DECISIONS), ...news].filter(
    (item, at, all) => !all.slice(0, at).some((earlier) => sharesSubject(meeting, earlier.text, item.text)),
  );

  const about = results.length < SENTENCES.least - 1 ? [] : overview(meeting, main);
  const room = Math.min(SENTENCES.most, Math.max(SENTENCES.least, count)) - about.length;
  const chosen = results.slice(0, room).sort((a, b) => a.citations[0]! - b.citations[0]!);
  return [...about, ...chosen].map(numbered('s'));
}

/** In the meeting's order. Length counts only by its logarithm, so that a long demo does not outweigh the news. */
function mainTopics(topics: readonly Topic[], weight: Weight): Topic[] {
  const rank = ({ notes }: Topic): number => Math.max(...notes.map(weight)) + LENGTH_WEIGHT * Math.log(notes.length);
  const main = topics.toSorted((a, b) => rank(b) - rank(a)).slice(0, MOST_TOPICS);
  return topics.filter((topic) => main.includes(topic));
}

/** One sentence that lists the titles which the speech behind their notes bears out, with a citation for each. */
function overview(meeting: Meeting, topics: readonly Topic[]): Omit<Item, 'id'>[] {
  const subjectOf = subjectFinder(meeting);
  const proved = topics.flatMap(({ title, notes }) => {
    const proof = notes.flatMap(({ citations }) => citations);
    const subject = subjectOf(title) || title;
    const citations = citeAmong(meeting, subject, proof);
    const stands =
      title !== UNTITLED[meeting.language] && citations.length > 0 && judge(meeting, subject, citations).stands;
    return stands ? { title, citations: citations.slice(0, 1) } : [];
  });
  // One topic of several would misstate what the meeting was for.
  if (proved.length === 0 || 2 * proved.length < topics.length) return [];
  const text = `${OPENINGS[meeting.language]} ${[...new Set(proved.map(({ title }) => title))].join('; ')}.`;
  return [{ text, citations: [...new Set(proved.flatMap(({ citations }) => citations))], origin: 'model' }];
}
