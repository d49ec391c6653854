import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../test/tiny.ts';
import { evaluateEvidence } from './evidence.ts';

const corpora = temporaryFolder();
function save(corpus, content) {
  mkdirSync(join(corpora, corpus, 'val'), { recursive: true });
  writeFileSync(join(corpora, corpus, 'val', 'm.json'), JSON.stringify(content));
}

test('citations are scored against the marked turns, among those relevant to the query', async () => {
  const turns = [
    'The rubber case is cheap, they say, but that is for later.',
    'The case is rubber.',
    'The battery lasts five years.',
    'The buttons glow.',
    'The logo is yellow.',
  ];
  const query = 'What was said of the design?';
  save('qmsum', {
    general_query_list: [],
    specific_query_list: [{ query, answer: '', relevant_text_span: [['1', '4']] }],
    meeting_transcripts: turns.map((content) => ({ speaker: 'Ana', content })),
  });
  await expect(evaluateEvidence(corpora, 'val')).rejects.toThrow('explainmeetsum');

  const sentences = ['The rubber case is cheap.', 'The battery lasts 9 years.', 'Nobody marked this one.'];
  const evidence = [[{ turn_index: '1' }], [{ turn_index: '3' }, { turn_index: '4' }], []];
  save('explainmeetsum', { qmsum: { specific_query_list: [{ query, tokenized_answer: sentences, evidence }] } });
  expect(await evaluateEvidence(corpora, 'val')).toMatchObject({
    sentences: 2,
    precision: { mean: 50 },
    firstCitation: { mean: 50 },
    chance: { mean: 37.5 },
    standing: { mean: 50 },
  });
});
