// How much of a question's proof is among the words that are read. Passages of one kind are joined into long meetings.
//   npx tsx bench/relevance.ts PASSAGES [EVERY]     EVERY takes only each n-th meeting
import { evenParts } from '../src/core/arrays.ts';
import { isReal, loadPassages, type Passage, utterancesOf } from '../src/eval/passages.ts';
import { KeywordIndex } from '../src/relevance/keywords.ts';
import { Ranker } from '../src/relevance/ranker.ts';
import { relevantStretches } from '../src/relevance/stretches.ts';
import { countWords } from '../src/transcript/words.ts';

/** About an hour of speech. */
const PASSAGES_A_MEETING = 18;
const BUDGETS = [350, 700];

const [file = 'training/passages/val.jsonl', every = '1'] = process.argv.slice(2);
const passages = (await loadPassages(file)).filter(isReal).sort((a, b) => a.source.localeCompare(b.source));
const meetings = evenParts<Passage>(passages, Math.ceil(passages.length / PASSAGES_A_MEETING));
const ranker = await Ranker.load({ precision: 'int8', threads: 1 });
const totals: Record<string, Record<number, number>> = {};
let questions = 0;

for (const meeting of meetings.filter((_, at) => at % Number(every) === 0)) {
  const utterances = meeting.flatMap(utterancesOf);
  const words = utterances.map(({ text }) => countWords(text));
  const [index, keywords] = [await ranker.index(utterances, 'en'), new KeywordIndex(utterances, 'en')];
  let first = 0;
  for (const { lines, question } of meeting) {
    const proof = question?.lines.map((line) => first + line) ?? [];
    first += lines.length;
    if (!question || proof.length === 0) continue;
    questions++;
    const methods = { ...(await index.relevance(question.question)), keywords: keywords.scores(question.question) };
    for (const [method, scores] of Object.entries(methods)) {
      totals[method] ??= {};
      for (const budget of BUDGETS) {
        const stretches = relevantStretches(words, scores, budget);
        const read = proof.filter((line) => stretches.some(({ start, end }) => start <= line && line < end));
        totals[method][budget] = (totals[method][budget] ?? 0) + read.length / proof.length;
      }
    }
  }
}

console.log(`${questions} questions`);
for (const [method, total] of Object.entries(totals)) {
  console.log(
    method,
    BUDGETS.map((budget) => `${budget} words: ${(total[budget]! / questions).toFixed(3)}`).join(', '),
  );
}
