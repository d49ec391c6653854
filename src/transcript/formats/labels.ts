// Telling a speaker's label from speech that happens to hold a colon. A false speaker becomes a false owner, and a
// missed one gives their promise to whoever spoke before, so a label is judged against the whole file.
import { oneOf, tidy } from '../words.ts';

export type Labelled = { label: string; text: string };

const NOT_A_PERSON = oneOf(`
  notes?, nb, ps, fyi, re, subject, title, date, time, when, where, who, what, why, how, location, venue, duration,
  meeting(?: (?:title|date|name|notes|time|id))?, attendees, participants, present, absent, apologies, invited, speakers,
  agenda, summary, overview, keywords, transcript, recording, topics?, actions?, action items?, to ?do, next steps?,
  decisions?, decided, agreed, resolved, resolution, motion, vote, outcome, results?, conclusion, proposal, questions?,
  answer, updates?, status, reminder, remember, warning, important, example, for example, problems?, issues?, risks?,
  goals?, reason, deadline, due, owner, budget, costs?, total, price, pros, cons, link, source, edit, error, context,
  background, idea, plan, good news, bad news, bottom line, first(?:ly)?, second(?:ly)?, third(?:ly)?, next, last,
  finally, also, again, and, but, so, now, then, well, yes, yeah, no, ok, okay, right, look, listen, anyway, actually,
  basically, honestly, however, plus, one, two, three, today, tomorrow, (?:mon|tues|wednes|thurs|fri|satur|sun)day,
  (?:option|step|item|phase|plan|point|part|slide|question|number|topic|action|week|day|agenda item) (?:\\d+|[a-e]|one|two|three),
  q[1-4], music, applause, laughter, laughs, silence, inaudible, crosstalk, pause, https?, remarque, objet, ordre du jour,
  décision, nota, fecha, asunto, hinweis, datum, thema, frage, beschluss, pregunta, domanda, pergunta`);

const SENTENCE_WORD = oneOf(`
  i, i['’](?:m|ll|ve|d), (?:we|you|they)(?:['’]\\w+)?, it, (?:it|that|here|there|what|let)['’]s, is, are, was, were, be,
  this, that, these, those, here, there, what, which, if, because, but, have, has, had, said, says, say, my, our, your,
  the, a, to, in, on, about, with, like, thing, je, nous, est, voici, ist, sind, wir, ich, es, que, che, é, è`);

const PARTICLE = oneOf(`
  de, del, della, da, das, do, dos, di, du, la, le, van, von, der, den, ten, ter, zu, bin, binti, ibn, al, el, y, e, of,
  for, and, the, from, hon\\., [dl]['’]\\p{Lu}.*, (?:al|el)-.*, i(?:Phone|Pad).*`);

const EVENT =
  /^(.{1,100}?) (?:(?:has )?(?:joined|left) the (?:meeting|call|conversation)\.?|(?:started|stopped) (?:transcription|recording)|a (?:commencé|arrêté) la transcription|hat die Transkription (?:gestartet|beendet)|(?:ha iniciado|inició|detuvo) la transcripción)$/;

/** Someone who dialled in, with some digits hidden or none. */
const TELEPHONE = /^\+?(?:[ ()-]{0,2}[\d*]){9,15}$/;

const UNKNOWN = oneOf('unknown, unknown speaker, unidentified speaker, speaker \\?, uu');

/** The speaker that a label stands for: nobody, where the vendor says that it does not know. */
export function speakerOf(label: string | null | undefined): string | null {
  const name = tidy(label ?? '');
  return name && !UNKNOWN.test(name) ? name : null;
}

/** `name` is written like one, `possible` needs the rest of the file to vouch for it, and `speech` is neither. */
export function judgeLabel(label: string): 'name' | 'possible' | 'speech' {
  if (label.length > 100 || !/[\p{L}\d]/u.test(label) || NOT_A_PERSON.test(label) || /\d:\d\d/.test(label))
    return 'speech';
  if (TELEPHONE.test(label)) return 'name';
  // Affiliations and pronouns are free text: `Ana Ruiz (she/her)`, `Ana Ruiz | head of sales`.
  const name = label.replace(/\s*[([].*[)\]]|\s[|@–-]\s.*/g, '').trim() || label;
  const words = name.split(/\s+/);
  if (words.length > 8 || /[?!;"“]\s|[?!;,]$|^[-*•#>]|^\d+[.)]\s|\p{Ll}{5}\.\s/u.test(name)) return 'speech';
  const lower = words.filter((word, index) => /^\p{Ll}/u.test(word) && !(index > 0 && PARTICLE.test(word)));
  if (lower.length === 0)
    return /\p{L}/u.test(name) && words.filter((word) => !PARTICLE.test(word)).length <= 5 ? 'name' : 'possible';
  const isSentence = words.length > 1 && words.some((word) => SENTENCE_WORD.test(word));
  return isSentence || words.length > 4 ? 'speech' : 'possible';
}

/** Splits `Name: text` and `[Name]: text`. The colon of `7:30` or of an address splits nothing. */
export function splitAtColon(line: string): Labelled | null {
  const match = /^((?:[^:：(]|\([^()]{0,60}\)|\((?![^()]{0,60}\))){1,100}?)\s?(?::(?=\s|$|(?<!\d:)\p{L})|：)/u.exec(
    line,
  );
  if (!match) return null;
  const label = match[1]!.trim().replace(/^\[([^\]]+)\]$/, '$1');
  return { label, text: line.slice(match[0].length).trim() };
}

/**
 * Decides which of a file's would-be labels are speakers. `candidates` has an entry for each line or cue, null where
 * it has no label; the result keeps the true ones in place. `roll` holds names known to be people.
 */
export function confirmLabels(written: (Labelled | null)[], roll: string[]): (Labelled | null)[] {
  const candidates = withOneSpelling(written);
  const counts = new Map<string, number>();
  for (const found of candidates) if (found) counts.set(found.label, (counts.get(found.label) ?? 0) + 1);
  const known = new Set(roll.map((name) => name.toLowerCase()));
  const kinds = new Map(
    [...counts.keys()].map((label) => [label, known.has(label.toLowerCase()) ? 'name' : judgeLabel(label)]),
  );
  const plausible = candidates.filter((found) => found && kinds.get(found.label) !== 'speech').length;
  const everyLine = plausible >= 0.8 * candidates.length;
  const namesInLowerCase = [...counts].some(([label, count]) => count > 1 && /^\p{Ll}/u.test(label));

  const confirmed = candidates.map((found) => {
    if (!found) return null;
    const count = counts.get(found.label)!;
    const kind = kinds.get(found.label);
    if (kind === 'name') return found;
    // Display names can be anything, `This is Ana's phone` included, but speech does not open many lines alike.
    if (kind === 'speech') return everyLine && count >= 3 && !NOT_A_PERSON.test(found.label) ? found : null;
    const handle = !/^\p{Lu}\p{Ll}* \p{Ll}/u.test(found.label);
    return count >= 3 || (count === 2 && handle) || (handle && (everyLine || namesInLowerCase)) ? found : null;
  });

  // A few stray labels in a long text are not a cast of speakers.
  const labelled = confirmed.filter((found) => found !== null);
  const recurs = labelled.some(({ label }) => counts.get(label)! > 1 || known.has(label.toLowerCase()));
  const share = labelled.length / candidates.length;
  return confirmed[0] || share >= (labelled.length > 1 ? 0.25 : 0.5) || (recurs && share >= 0.02)
    ? confirmed
    : candidates.map(() => null);
}

/** Typed by hand, `ana` and `ANA` are the `Ana` of the other lines. */
function withOneSpelling(candidates: (Labelled | null)[]): (Labelled | null)[] {
  const spellings = new Map<string, string>();
  for (const { label } of candidates.filter((found) => found !== null)) {
    const chosen = spellings.get(label.toLowerCase());
    if (!chosen || (!/\p{Lu}\p{Ll}/u.test(chosen) && /\p{Lu}\p{Ll}/u.test(label)))
      spellings.set(label.toLowerCase(), label);
  }
  return candidates.map((found) => found && { label: spellings.get(found.label.toLowerCase())!, text: found.text });
}

/**
 * Whether a cue without a label continues the last speaker. Otter names only the first cue of a turn, so there it does.
 * Zoom names every cue, so there it is a voice that Zoom could not place, and must not be given to anyone.
 */
export function labelsCarryOver(labels: (string | undefined)[]): boolean {
  const bare = labels.filter((label) => label === undefined).length;
  const repeats = labels.filter((label, index) => label !== undefined && label === labels[index - 1]).length;
  return repeats < bare && bare > labels.length * 0.15;
}

/** Whether a line only reports that someone came, went or pressed record. `Ana: Tom left the meeting` is speech. */
export function isEventNotice(line: string): boolean {
  const subject = line.length < 200 ? EVENT.exec(line)?.[1] : undefined;
  if (subject === undefined || splitAtColon(line)) return false;
  const name = subject.replace(/^\[?[\d:]+\]? /, '');
  return (
    judgeLabel(name) !== 'speech' && !/^(?:i|we|you|he|she|they|who|and|so|but|\p{L}+body|\p{L}+one)\b/iu.test(name)
  );
}
