import type { Action, Item, Minutes } from '../core/types.ts';
import { type Corrections, renameSpeaker, renameSpeakers, wordReplacer } from '../transcript/corrections.ts';

/** Renames speakers and corrects misheard words throughout finished minutes. Citations stay valid. */
export function correctMinutes(
  minutes: Minutes,
  { speakers = {}, replace = {} }: { speakers?: Corrections; replace?: Corrections },
): Minutes {
  const { title, utterances, attendees } = minutes.transcript;
  const labels = new Set(utterances.flatMap(({ speaker }) => speaker ?? []));
  const rename = (name: string): string => renameSpeaker(name, speakers);
  const reword = wordReplacer(replace);
  const renameWithin = nameReplacer([...labels, ...minutes.actions.flatMap(({ owner }) => owner ?? [])], rename);
  const rewrite = (text: string): string => renameWithin(reword(text));

  // A quotation is speech, and a rename does not change what was said.
  const item = <T extends Item>(each: T): T => ({
    ...each,
    text: (each.origin === 'quote' ? reword : rewrite)(each.text),
  });
  const action = (each: Action): Action => ({
    ...item(each),
    // An owner who did not speak is a name that was heard, and so may have been misheard.
    owner: each.owner && rename(labels.has(each.owner) ? each.owner : reword(each.owner)),
    due: each.due && reword(each.due),
  });
  const transcript = {
    ...minutes.transcript,
    title: title && reword(title),
    utterances: utterances.map((utterance) => ({ ...utterance, text: reword(utterance.text) })),
    ...(attendees && { attendees: [...new Set(attendees.map(rename))] }),
  };
  return {
    ...minutes,
    transcript: renameSpeakers(transcript, speakers),
    summary: minutes.summary.map(item),
    decisions: minutes.decisions.map(item),
    actions: minutes.actions.map(action),
    problems: minutes.problems.map(item),
    topics: minutes.topics.map((topic) => ({ ...topic, title: rewrite(topic.title), notes: topic.notes.map(item) })),
  };
}

/**
 * Renames people inside sentences. Unlike a word replacement it heeds case and passes over one-letter labels, so that
 * renaming Will or speaker A leaves "will" and "A new unit" alone. The longest name wins: "Tom Whitlock" is not "Tom".
 */
function nameReplacer(names: string[], rename: (name: string) => string): (text: string) => string {
  const known = new Set(names.filter((name) => name.length > 1));
  if (known.size === 0) return (text) => text;
  const choices = [...known, ...[...known].map(rename)]
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const pattern = new RegExp(String.raw`(?<![\p{L}\p{N}])(?:${choices.join('|')})(?![\p{L}\p{N}])`, 'gu');
  return (text) => text.replace(pattern, (name) => (known.has(name) ? rename(name) : name));
}
