import type { MeetingTokens, Window } from './windows.ts';

export type Aggregation = 'vote' | 'average';

/**
 * The positions of the anchors, strongest first: `ratio` of the meeting's tokens, or fewer where views agree.
 * `scores` holds, for each window, a score for each token of its context.
 */
export function chooseAnchors(
  { content }: Pick<MeetingTokens, 'content'>,
  windows: readonly Window[],
  scores: readonly Float32Array[],
  ratio: number,
  aggregation: Aggregation,
): number[] {
  const views = new Map<number, Map<number, number>>();
  for (const [index, { view, start }] of windows.entries()) {
    const scored = views.get(view) ?? new Map<number, number>();
    views.set(view, scored);
    for (const [at, score] of scores[index]!.entries()) if (content[start + at]) scored.set(start + at, score);
  }
  const count = Math.ceil(ratio * content.length);
  return (aggregation === 'vote' ? vote : average)([...views.values()], count);
}

/** Each view picks an equal share of the whole meeting, and the anchors are the union. */
function vote(views: Map<number, number>[], count: number): number[] {
  const ballots = views.map((view) => best(view, Math.ceil(count / views.length)));
  const byRank = ballots.flatMap((ballot) => [...ballot.entries()]).sort((a, b) => a[0] - b[0]);
  return [...new Set(byRank.map(([, token]) => token))].slice(0, count);
}

function average(views: Map<number, number>[], count: number): number[] {
  const means = new Map<number, number>();
  for (const token of new Set(views.flatMap((view) => [...view.keys()]))) {
    const given = views.flatMap((view) => view.get(token) ?? []);
    means.set(token, given.reduce((total, score) => total + score) / given.length);
  }
  return best(means, count);
}

function best(scores: Map<number, number>, count: number): number[] {
  return [...scores]
    .sort((a, b) => b[1] - a[1])
    .slice(0, count)
    .map(([token]) => token);
}
