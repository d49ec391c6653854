import { join } from 'node:path';
import { z } from 'zod';
import { checkSentence } from '../answers/check.ts';
import { InputError } from '../core/errors.ts';
import { citeAmong, indexMeeting } from '../evidence/index.ts';
import { loadQmsum, readJson } from './corpora.ts';
import { type Estimate, estimate } from './statistics.ts';

const answersSchema = z.array(
  z.object({
    query: z.string(),
    tokenized_answer: z.array(z.string()),
    evidence: z.array(z.array(z.object({ turn_index: z.coerce.number() }))),
  }),
);
const fileSchema = z.object({ qmsum: z.object({ specific_query_list: answersSchema }) });

/** Each is a percentage. */
type Measure =
  /** Of the citations, those that are marked as evidence. */
  | 'precision'
  /** The same for a sentence's strongest citation. One with none counts as wrong. */
  | 'firstCitation'
  /** The same for a turn drawn at random from those that could be cited. */
  | 'chance'
  /** The sentences that the checks let stand as they were written. */
  | 'standing';

/**
 * Cites the sentences of QMSum's reference answers as `ask` would its own, among the turns marked as relevant to the
 * query, and compares that with the evidence that people marked in ExplainMeetSum (Kim et al., 2023).
 */
export async function evaluateEvidence(
  corpora: string,
  split: string,
): Promise<{ sentences: number } & Record<Measure, Estimate>> {
  const meetings: Record<Measure, number[]>[][] = [];
  for (const { id, utterances, queries } of await loadQmsum(corpora, split)) {
    const { qmsum } = await readJson(join(corpora, 'explainmeetsum', split, `${id}.json`), fileSchema);
    const meeting = indexMeeting({ title: null, date: null, utterances }, 'en');
    const sentences = qmsum.specific_query_list.flatMap(({ query, tokenized_answer, evidence }) => {
      const span = queries.find(({ question }) => question === query)?.span ?? [];
      return tokenized_answer.flatMap((text, at) => {
        const marked = new Set(evidence[at]?.map(({ turn_index }) => turn_index));
        if (marked.size === 0 || span.length === 0) return [];
        const hits = citeAmong(meeting, text, span).map((turn) => Number(marked.has(turn)));
        return {
          precision: hits,
          firstCitation: [hits[0] ?? 0],
          chance: [span.filter((turn) => marked.has(turn)).length / span.length],
          standing: [Number(checkSentence(meeting, text, span)?.origin === 'model')],
        };
      });
    });
    if (sentences.length > 0) meetings.push(sentences);
  }
  if (meetings.length === 0) throw new InputError('The data holds nothing to score.');
  const percentage = (measure: Measure): Estimate =>
    estimate(meetings.map((sentences) => sentences.flatMap((scores) => scores[measure].map((share) => 100 * share))));
  return {
    sentences: meetings.flat().length,
    precision: percentage('precision'),
    firstCitation: percentage('firstCitation'),
    chance: percentage('chance'),
    standing: percentage('standing'),
  };
}
