import { expect, test, vi } from 'vitest';
import { spotting } from '../../test/scripted.ts';
import { temporaryFolder, tinyPath } from '../../test/tiny.ts';
import { InputError } from '../core/errors.ts';
import { renderMinutes } from '../render/minutes.ts';
import { readTranscript } from '../transcript/read.ts';
import { chatServer, refuses, says } from '../writers/server.mock.ts';
import { writeMinutes } from './minutes.ts';
import { localModels } from './models.ts';
import { checkEngineOptions, minutesSettings } from './options.ts';
import { translated } from './translate.ts';

vi.stubEnv('MINUTA_HOME', temporaryFolder());

const { transcript } = await readTranscript('examples/library-move.txt');

const draft = says({
  topic: 'Library move',
  decisions: ['The opening moves to 16 June.'],
  actions: [
    { task: 'Confirm the booking.', owner: 'Colin', due: 'by Friday' },
    { task: 'Have 500 posters printed.', owner: 'Colin Beech', due: null },
  ],
  problems: [],
  notes: ['The insurance does not cover volunteers.', 'The electrician charged 900 pounds for the lighting.'],
});
const nothingMore = says({ topic: 'Library move', decisions: [], actions: [], problems: [], notes: [] });

const FRENCH = {
  'Topics included: Library move.': 'Parmi les sujets abordés : Déménagement de la bibliothèque.',
  'Library move': 'Déménagement de la bibliothèque',
  'The opening moves to 16 June.': "L'ouverture passe au 16 juillet.",
  'Confirm the booking.': 'Confirmer la réservation.',
  'The insurance does not cover volunteers.': "L'assurance ne couvre pas les bénévoles.",
};
const translation = (response, heard) => {
  const lines = Object.entries(JSON.parse(heard.asked)).reverse();
  says(Object.fromEntries(lines.map(([key, text]) => [key, FRENCH[text]])))(response, heard);
};

/** Answers by what is asked, however often the pipeline asks. */
const writing =
  (translating = translation) =>
  (response, heard) => {
    const { asked } = heard;
    const responder = asked.startsWith('{') ? translating : asked.includes('Only') ? nothingMore : draft;
    responder(response, heard);
  };

function minutesFrom(url, { onPartial, ...options } = {}) {
  const engine = { llm: url, model: 'm', checker: tinyPath('deberta'), threads: 1, ...options };
  const models = { ...localModels(engine), spotter: spotting() };
  return translated(models.translator, { onPartial }, (task) =>
    writeMinutes(transcript, minutesSettings(options), models, task),
  );
}

test("a server's items are cited and checked like any others", async () => {
  const { url } = await chatServer(writing());
  expect(await minutesFrom(url)).toMatchObject({
    decisions: [{ text: 'The opening moves to 16 June.', origin: 'model' }],
    actions: [
      { text: 'Confirm the booking.', owner: 'Colin Beech', dueDate: '2025-05-16' },
      { origin: 'quote', owner: 'Ingrid Solheim' },
    ],
    topics: [{ notes: [{ text: 'The insurance does not cover volunteers.' }] }],
    dropped: 1,
    warnings: [],
  });
});

test('minutes that are empty because the model is weak say so', async () => {
  const { url } = await chatServer(
    says({ topic: 'Move', decisions: ['Buy a yacht.'], actions: [], problems: [], notes: [] }),
  );
  expect(await minutesFrom(url)).toMatchObject({
    decisions: [],
    warnings: [expect.stringContaining('may be missing')],
  });
});

test('another language translates what was checked, keeps what did not survive, and says both', async () => {
  const { url } = await chatServer(writing());
  const onPartial = vi.fn();
  const minutes = await minutesFrom(url, { language: 'fr', onPartial });
  expect(minutes).toMatchObject({
    language: 'fr',
    decisions: [{ text: 'The opening moves to 16 June.' }],
    actions: [
      { text: 'Confirmer la réservation.', due: 'by Friday' },
      { origin: 'quote', text: expect.stringContaining('printed by 23 May') },
    ],
    topics: [{ title: FRENCH['Library move'], notes: [{ text: "L'assurance ne couvre pas les bénévoles." }] }],
  });
  expect(await renderMinutes(minutes, 'txt', { citations: 'none' })).toMatch(
    /Décisions.*Translated from English.*1 line stays in English/is,
  );
  expect(onPartial).not.toHaveBeenCalled();
});

test("the meeting's own language needs no translation", async () => {
  const { url, requests } = await chatServer(writing());
  const onPartial = vi.fn();
  expect((await minutesFrom(url, { language: 'en', onPartial })).warnings).toEqual([]);
  expect(requests.filter(({ asked }) => asked.startsWith('{'))).toEqual([]);
  expect(onPartial).toHaveBeenCalled();
});

test('a translation that fails costs only the translation', async () => {
  const { url } = await chatServer(writing(refuses(400, 'Out of credit')));
  expect(await minutesFrom(url, { language: 'fr' })).toMatchObject({
    language: 'en',
    actions: [{ text: 'Confirm the booking.' }, {}],
    warnings: [expect.stringMatching(/^Not translated.*Out of credit/)],
  });
});

test('options that cannot work are refused before anything is sent', async () => {
  const { url, requests } = await chatServer(draft);
  await expect(minutesFrom(url, { condense: 'buckets' })).rejects.toThrow(/server takes only text/);
  for (const options of [
    { llm: url },
    { llm: url, model: 'm', adapter: 'mine' },
    { llm: url, model: 'm', llmContext: 512 },
    { llm: url.replace('http://', ''), model: 'm' },
    { llm: '', model: 'm' },
    { language: 'fr' },
    { llmContext: 8192 },
  ])
    expect(() => checkEngineOptions(options)).toThrow(InputError);
  expect(() => checkEngineOptions({ llm: url.replace('//', '//me:secret@'), model: 'm' })).toThrow(
    /^(?!.*secret).*MINUTA_LLM_KEY/,
  );
  expect(requests).toEqual([]);
});
