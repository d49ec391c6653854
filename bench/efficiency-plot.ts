import { z } from 'zod';

export const METHODS = ['buckets', 'extended'] as const;
export type Method = (typeof METHODS)[number];

/** A point that ran out of memory has no time, and its `gibibytes` is what it was allowed. */
export const pointSchema = z.object({
  method: z.enum(METHODS),
  tokens: z.int(),
  seconds: z.number().optional(),
  gibibytes: z.number(),
  outOfMemory: z.literal(true).optional(),
});
export type Point = z.infer<typeof pointSchema>;

const SERIES: Record<Method, { name: string; colour: string }> = {
  buckets: { name: 'Retracing and bucketing', colour: '#1f6fb5' },
  extended: { name: 'BART with extended positions', colour: '#c85500' },
};
const PANEL = { width: 330, top: 76, bottom: 296 };

/** Time and memory side by side, as SVG. */
export function plot(points: readonly Point[]): string {
  const inOrder = points.toSorted((a, b) => a.tokens - b.tokens);
  const legend = METHODS.map(
    (method, at) => `<text x="${50 + 190 * at}" y="22" fill="${SERIES[method].colour}">● ${SERIES[method].name}</text>`,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 830 345" font-family="sans-serif" font-size="13">
<title>Time and peak memory by the length of the meeting</title>
<rect width="830" height="345" fill="#fff"/>
${legend.join('\n')}
<text x="470" y="22">× out of memory</text>
${panel(inOrder, 'seconds', 'Seconds', 50)}
${panel(inOrder, 'gibibytes', 'Peak memory, GiB', 470)}
</svg>
`;
}

function panel(points: readonly Point[], measure: 'seconds' | 'gibibytes', title: string, left: number): string {
  const { width, top, bottom } = PANEL;
  const [across, up] = [ticks(points.map(({ tokens }) => tokens)), ticks(points.map((point) => point[measure] ?? 0))];
  const x = (tokens: number): number => Math.round(left + (width * tokens) / across.at(-1)!);
  const y = (value = up.at(-1)!): number => Math.round(bottom - ((bottom - top) * value) / up.at(-1)!);
  const series = METHODS.flatMap((method) => {
    const own = points.filter((point) => point.method === method);
    const path = own
      .filter(({ outOfMemory }) => !outOfMemory)
      .map((point) => `${x(point.tokens)},${y(point[measure])}`);
    const { colour } = SERIES[method];
    return [
      `<polyline points="${path.join(' ')}" fill="none" stroke="${colour}" stroke-width="2"/>`,
      ...own.map(({ tokens, outOfMemory, [measure]: value }) =>
        outOfMemory
          ? `<path d="M${x(tokens) - 4} ${y(value) - 4}l8 8m0 -8l-8 8" stroke="${colour}" stroke-width="2"/>`
          : `<circle cx="${x(tokens)}" cy="${y(value)}" r="3.5" fill="${colour}"/>`,
      ),
    ];
  });
  return [
    `<text x="${left}" y="${top - 16}" font-weight="bold">${title}</text>`,
    ...up.map((value) => `<path d="M${left} ${y(value)}h${width}" stroke="#dce1e7"/>`),
    ...up.map((value) => `<text x="${left - 8}" y="${y(value) + 4}" text-anchor="end">${value}</text>`),
    ...across.map(
      (tokens) =>
        `<text x="${x(tokens)}" y="${bottom + 18}" text-anchor="middle">${tokens.toLocaleString('en')}</text>`,
    ),
    `<text x="${left + width / 2}" y="${bottom + 38}" text-anchor="middle">Tokens in the meeting</text>`,
    ...series,
  ].join('\n');
}

/** Round numbers from 0 to at least the largest value, in five steps at most. */
function ticks(values: readonly number[]): number[] {
  const most = Math.max(...values) || 1;
  const magnitude = 10 ** Math.floor(Math.log10(most / 5));
  const step = [1, 2, 5, 10].map((factor) => factor * magnitude).find((size) => 5 * size >= most)!;
  return Array.from({ length: Math.ceil(most / step) + 1 }, (_, at) => Number((at * step).toPrecision(2)));
}
