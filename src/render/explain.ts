import type { Scorer } from '../condense/scorers.ts';
import { evenParts } from '../core/arrays.ts';
import type { Explanation } from '../minutes/explain.ts';
import { EXPLAIN_STYLE, HEAT_FROM, type View } from './explain-style.ts';
import { escapeHtml, plainLine } from './plain.ts';
import { shortClock } from './time.ts';
import { speakerLabel } from './transcript.ts';

const VIEWS: Record<View, { name: string; meaning: string }> = {
  'scaled-attention': {
    name: 'Scaled attention',
    meaning:
      'Attention times its gradient: how much the sentences that follow depend on a token. minuta uses this one.',
  },
  attention: { name: 'Attention', meaning: 'Where the reconstructor looks while it writes the sentences that follow.' },
  gradient: { name: 'Gradient', meaning: 'How much more attention to a token would strengthen its predictions.' },
  'token-loss': { name: 'Token loss', meaning: 'How hard a token is to guess from the speech before it.' },
  random: { name: 'Random', meaning: 'The control: scores drawn by chance.' },
  buckets: {
    name: 'Buckets',
    meaning: 'Each band is averaged into one vector. The strongest anchors are alone, and bands widen away from them.',
  },
  relevance: { name: 'Relevance', meaning: "Each line's rank for the question, with its cosine after it." },
};

/** The parts into which the overview cuts the meeting. */
const OVERVIEW_CELLS = 100;
const SAMPLE_TOKENS = 60;

const safe = (text: string): string => escapeHtml(plainLine(text));
const count = (value: number): string => value.toLocaleString('en');

/** One page that runs no script and fetches nothing. */
export function renderExplanation(explanation: Explanation): string {
  const { transcript, tokens, scorers, buckets, relevance, warnings } = explanation;
  const title = safe(transcript.title ?? 'Meeting');
  const views: View[] = [
    ...scorers.map(({ scorer }) => scorer),
    'buckets',
    ...(relevance ? ['relevance' as const] : []),
  ];
  const shown: View = relevance ? 'relevance' : 'scaled-attention';
  const marked = markTokens(explanation);
  const lines = linesOf(explanation);
  const choices = views.map(
    (view) =>
      `<label><input type="radio" name="view" id="${view}"${view === shown ? ' checked' : ''}> ${VIEWS[view].name}</label>`,
  );
  const meanings = views.map((view) => `<p class="about ${view}">${escapeHtml(VIEWS[view].meaning)}</p>`);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}, explained</title>
<style>${EXPLAIN_STYLE}</style>
</head>
<body>
<header>
<h1>${title}, explained</h1>
<p>${count(tokens.length)} tokens, ${count(scorers[0]!.anchors.length)} anchors, ${count(buckets.length)} buckets.
A stronger colour is a higher score, and anchors are <span class="anchor">underlined</span>. Only content words become
anchors, helped by the scores beside them. Replies of one word, in grey, are not scored.</p>
${relevance ? `<p><b>Question:</b> ${safe(relevance.question)}</p>` : ''}
${warnings.map((warning) => `<p><b>Warning:</b> ${safe(warning)}</p>`).join('\n')}
</header>
<main>
<h2>One passage under each scorer</h2>
${comparison(explanation, marked)}
<h2>The whole meeting</h2>
<nav aria-label="Views">
<div role="radiogroup" aria-label="Colour by">${choices.join('')}</div>
${meanings.join('\n')}
${overview(explanation, lines)}
</nav>
<div class="speech">
${lines.map((line) => lineHtml(explanation, marked, line)).join('\n')}
</div>
</main>
</body>
</html>
`;
}

type Line = { utterance: number; sentences: Explanation['sentences'] };

function linesOf({ sentences }: Explanation): Line[] {
  const lines: Line[] = [];
  for (const sentence of sentences) {
    if (lines.at(-1)?.utterance !== sentence.utterance) lines.push({ utterance: sentence.utterance, sentences: [] });
    lines.at(-1)!.sentences.push(sentence);
  }
  return lines;
}

/** Each token as HTML, with the classes from which the style sheet colours it in every view. */
function markTokens({ tokens, scorers, buckets }: Explanation): string[] {
  const classes = tokens.map((): string[] => []);
  for (const [index, { scores, anchors }] of scorers.entries()) {
    for (const [at, level] of heatLevels(scores).entries()) if (level > 0) classes[at]!.push(`h${index}${level}`);
    for (const at of anchors) classes[at]!.push(`a${index}`);
  }
  for (const [index, { start, end }] of buckets.entries()) {
    for (let at = start; at < end; at++) classes[at]!.push(`b${index % 2}`);
  }
  return tokens.map(
    (text, at) => `${text.startsWith(' ') ? ' ' : ''}<i class="${classes[at]!.join(' ')}">${safe(text)}</i>`,
  );
}

/** By place among the others, since each scorer has a scale of its own. */
function heatLevels(scores: readonly number[]): number[] {
  const sorted = scores.toSorted((a, b) => a - b);
  const bounds = HEAT_FROM.map((share) => sorted[Math.floor(share * (sorted.length - 1))]!);
  return scores.map((score) => bounds.filter((bound) => score > bound).length);
}

function lineHtml({ transcript, tokens, relevance }: Explanation, marked: string[], line: Line): string {
  const utterance = transcript.utterances[line.utterance]!;
  let label = safe(speakerLabel(utterance));
  const speech = line.sentences.map(({ start, end, text }) => {
    if (start === end) return ` <span class="unread">${safe(text)}</span>`;
    // The model reads a label wherever the speaker changes. Its tokens go in the margin, with their scores.
    let labelEnd = start;
    const spoken = ` ${utterance.speaker}:`;
    if (utterance.speaker !== null && tokens.slice(start, end).join('').startsWith(spoken)) {
      for (let letters = 0; letters < spoken.length; labelEnd++) letters += tokens[labelEnd]!.length;
      label = marked.slice(start, labelEnd).join('') + (utterance.chat ? ' (chat)' : '');
    }
    return marked.slice(labelEnd, end).join('');
  });
  const time = utterance.start === null ? '' : shortClock(utterance.start);
  const [rank, cosine] = [relevance?.rank[line.utterance], relevance?.cosine[line.utterance]];
  const tint = rank === undefined ? '' : ` style="--rank:${(rank ** 2).toFixed(2)}"`;
  const figures =
    rank === undefined ? '' : ` <small class="about relevance">${rank.toFixed(2)} · ${cosine!.toFixed(2)}</small>`;
  return `<div id="line-${line.utterance + 1}"${tint}><span class="who">${time} <b>${label}</b></span><p>${speech.join('')}${figures}</p></div>`;
}

/** The paper's Figure 4, from the sentence most relevant to the question or else that of the strongest anchor. */
function comparison({ sentences, scorers, relevance }: Explanation, marked: string[]): string {
  const read = sentences.filter(({ start, end }) => end > start);
  const first = relevance
    ? read.toSorted((a, b) => relevance.rank[b.utterance]! - relevance.rank[a.utterance]!)[0]
    : read.find(({ end }) => end > (scorers[0]!.anchors[0] ?? 0));
  if (!first) return '<p>No sentence is long enough to score.</p>';
  const last = read.find(({ end }) => end >= first.start + SAMPLE_TOKENS) ?? read.at(-1)!;
  const passage = marked.slice(first.start, last.end).join('');
  const row = (scorer: Scorer): string =>
    `<div class="sample-${scorer}"><b class="who">${VIEWS[scorer].name}</b><p>${passage}</p></div>`;
  return `<div class="samples">\n${scorers.map(({ scorer }) => row(scorer)).join('\n')}\n</div>`;
}

/** Strips that run from the meeting's start to its end. Each cell links to its first line. */
function overview({ scorers, buckets, relevance }: Explanation, lines: Line[]): string {
  const parts = evenParts(lines, Math.min(OVERVIEW_CELLS, lines.length));
  const strip = (view: View, name: string, measure: (part: Line[]) => number): string => {
    const values = parts.map(measure);
    const most = Math.max(...values) || 1;
    const cells = parts.map(
      ([first], at) =>
        `<a href="#line-${first!.utterance + 1}" tabindex="-1" style="--share:${(values[at]! / most).toFixed(2)}"></a>`,
    );
    return `<div class="strip about ${view}" aria-hidden="true"><span>${name}</span>${cells.join('')}</div>`;
  };
  const density = (positions: readonly number[]) => {
    const wanted = new Set(positions);
    return (part: Line[]): number => {
      let [found, all] = [0, 0];
      for (const { start, end } of part.flatMap(({ sentences }) => sentences)) {
        for (let at = start; at < end; at++, all++) if (wanted.has(at)) found++;
      }
      return found / (all || 1);
    };
  };
  return [
    ...scorers.map(({ scorer, anchors }) => strip(scorer, 'Anchors', density(anchors))),
    strip('buckets', 'Detail kept', density(buckets.map(({ start }) => start))),
    relevance
      ? strip(
          'relevance',
          'Relevance',
          (part) => Math.max(...part.map(({ utterance }) => relevance.rank[utterance]!)) ** 2,
        )
      : '',
  ].join('\n');
}
