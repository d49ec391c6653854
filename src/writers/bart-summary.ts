import { assignBuckets, poolBuckets } from '../condense/buckets.ts';
import { type MeetingTokens, type Place, tokenizeMeeting } from '../condense/windows.ts';
import { seededRandom, shuffled } from '../core/random.ts';
import type { Fit } from '../models/adapter.ts';
import type { Source } from '../models/bart-source.ts';
import { joinEmbeddings } from '../models/sequences.ts';
import type { Sentence } from '../transcript/clean.ts';
import type { Reader } from './bart.ts';

/** A meeting's tokens, and the positions of its anchors, strongest first. */
export type Anchored = { ids: number[]; anchors: number[] };

/** The positions that BART has for speech, between its two marks. */
const roomIn = ({ config }: Reader): number => config.max_position_embeddings - 2;

/** `findAnchors` is slow, so it is called only when anchors make a difference. */
export async function anchorMeeting(
  reader: Reader,
  sentences: readonly Sentence[],
  fit: Fit,
  findAnchors: () => Promise<Place[]>,
): Promise<Anchored> {
  const { ids, places } = tokenizeMeeting(sentences, reader.tokenizer);
  const needed = fit === 'anchors' || (fit === 'buckets' && ids.length > roomIn(reader));
  return { ids, anchors: needed ? tokensAt(places, await findAnchors()) : [] };
}

/** The reconstructor may have another vocabulary, so its anchors come as words: one for each token that it chose. */
function tokensAt(places: MeetingTokens['places'], anchors: readonly Place[]): number[] {
  const key = ({ sentence, word }: Place): string => `${sentence} ${word}`;
  const tokensOf = new Map<string, number[]>();
  for (const [token, place] of places.entries()) {
    if (place) tokensOf.set(key(place), [...(tokensOf.get(key(place)) ?? []), token]);
  }
  return anchors.flatMap((place) => tokensOf.get(key(place))?.shift() ?? []);
}

/** The meeting in as many vectors as BART can read: bucketed (Tan et al., 2023, section 2.2) or truncated (4.3). */
export function summarySource(reader: Reader, meeting: Anchored, fit: Fit): Source {
  const { config, embed } = reader;
  const ids = tokensRead(reader, meeting, fit);
  const speech = poolBuckets(
    embed(ids),
    config.d_model,
    assignBuckets(ids.length, fit === 'buckets' ? meeting.anchors : [], roomIn(reader)),
  );
  return { source: joinEmbeddings([embed([config.bos_token_id]), speech, embed([config.eos_token_id])]) };
}

/** The tokens that reach BART, pooled or not. */
export function tokensRead(reader: Reader, meeting: Anchored, fit: Fit): number[] {
  return fit === 'buckets' ? meeting.ids : truncate(meeting, roomIn(reader), fit);
}

/** `fit` names the part that is cut away, or with `anchors` all that is kept. */
export function truncate({ ids, anchors }: Anchored, room: number, fit: Exclude<Fit, 'buckets'>): number[] {
  const excess = Math.max(ids.length - room, 0);
  switch (fit) {
    case 'right':
      return ids.slice(0, room);
    case 'left':
      return ids.slice(excess);
    case 'middle':
      return ids.toSpliced(Math.floor(room / 2), excess);
    case 'random':
      return ids.slice(Math.floor(seededRandom(ids.length)() * (excess + 1))).slice(0, room);
    case 'anchors':
      return anchors
        .slice(0, room)
        .sort((a, b) => a - b)
        .map((at) => ids[at]!);
  }
}

/** What a summary of `length` becomes for a meeting `times` as long. The power gives both AMI and ICSI about the length of their validation summaries. */
export const summaryLength = (length: number, times: number): number => length * times ** (2 / 3);

export const DAMAGES = ['substitute-random', 'substitute-frequent', 'delete-random', 'delete-ranked'] as const;

/** `share` of the anchors are harmed. With `delete-ranked` it is the quarter of their ranking that ends at `share`. */
export type Damage = { kind: (typeof DAMAGES)[number]; share: number };

/** How many of a meeting's commonest tokens count as frequent. */
const FREQUENT = 20;

/** Replaces or removes anchor tokens in the speech itself, to show what they are worth (Tan et al., 2023, table 2). */
export function damageAnchors({ ids, anchors }: Anchored, { kind, share }: Damage): Anchored {
  const random = seededRandom(ids.length);
  const edge = (part: number): number => Math.round(Math.max(part, 0) * anchors.length);
  const harmed = new Set(
    kind === 'delete-ranked'
      ? anchors.slice(edge(share - 0.25), edge(share))
      : shuffled(anchors, random).slice(0, edge(share)),
  );
  if (kind === 'delete-random' || kind === 'delete-ranked') {
    const kept = [...ids.keys()].filter((at) => !harmed.has(at));
    const moved = new Map(kept.map((from, to) => [from, to]));
    return { ids: kept.map((at) => ids[at]!), anchors: anchors.flatMap((at) => moved.get(at) ?? []) };
  }
  const pool = kind === 'substitute-random' ? ids : commonest(ids);
  return { ids: ids.map((id, at) => (harmed.has(at) ? pool[Math.floor(random() * pool.length)]! : id)), anchors };
}

function commonest(ids: readonly number[]): number[] {
  const counts = new Map<number, number>();
  for (const id of ids) counts.set(id, (counts.get(id) ?? 0) + 1);
  return [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!).slice(0, FREQUENT);
}
