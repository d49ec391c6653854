import type { Answer, Item } from '../core/types.ts';
import { citationText, type Line, lineOf } from './citations.ts';
import { PHRASES, quoted } from './phrases.ts';
import { plainLine } from './plain.ts';

/** One sentence of an answer, with who said it and when. */
function answerLine(answer: Answer, { text, origin, citations }: Item): string {
  const phrases = PHRASES[answer.language ?? 'en'];
  const source = citationText(
    linesOf(
      answer,
      citations.toSorted((a, b) => a - b),
    ),
  );
  const sentence = origin === 'quote' ? `${quoted(plainLine(text), phrases)} [${phrases.quote}]` : plainLine(text);
  return source ? `${sentence} (${source})\n` : `${sentence}\n`;
}

/** What follows the sentences: the speech to check them against, or else the closest, and how much was read. */
function answerEnding(answer: Answer): string {
  const phrases = PHRASES[answer.language ?? 'en'];
  const { answered, sentences, closest, shareRead } = answer;
  const shown = answered ? sentences.flatMap(({ citations }) => citations.slice(0, 1)) : closest;
  const speech = linesOf(
    answer,
    [...new Set(shown)].sort((a, b) => a - b),
  ).map(({ at, speaker, text }) => `  ${at} ${speaker ? `${speaker}${phrases.colon} ` : ''}${text}`);
  const share = Math.min(Math.max(shareRead, 0.01), 0.99).toLocaleString(phrases.locale, { style: 'percent' });
  const lines = [
    ...(answered ? [] : [phrases.noAnswer]),
    '',
    `${answered ? phrases.citedSpeech : phrases.closestSpeech}${phrases.colon}`,
    ...speech,
    ...(shareRead < 1 ? ['', phrases.shareRead.replace('#', share)] : []),
  ];
  return `${lines.join('\n')}\n`;
}

/** The start of `renderAnswer`, which only grows as sentences are added. */
export function answerLines(answer: Answer): string {
  return answer.sentences.map((sentence) => answerLine(answer, sentence)).join('');
}

/** An answer as plain text. */
export function renderAnswer(answer: Answer): string {
  return answerLines(answer) + answerEnding(answer);
}

function linesOf({ transcript, language = 'en' }: Answer, indexes: number[]): Line[] {
  return indexes.map((at) => lineOf(transcript.utterances[at]!, at, PHRASES[language]));
}
