import { inspect } from 'node:util';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { InputError, ModelError } from '../core/errors.ts';
import { listen } from '../models/hub/hub.mock.ts';
import { cleanSentences } from '../transcript/clean.ts';
import { chatServer, refuses, says, sends } from './server.mock.ts';
import { ServerWriter } from './server.ts';
import { mostTokens } from './server-chat.ts';

afterEach(() => vi.unstubAllEnvs());

const spoken = (...texts) =>
  cleanSentences(texts.map((text) => ({ speaker: 'Ana Ruiz', start: null, end: null, text })));
const excerpt = { sentences: spoken('I will send the order by Friday.'), owners: ['Ana Ruiz', 'Bo Li'], notes: 2 };
const nothing = { topic: 'Order', decisions: [], actions: [], problems: [], notes: [] };
const good = { ...nothing, actions: [{ task: 'Send the order.', owner: 'Ana Ruiz', due: 'by Friday' }] };
const action = { kind: 'action', text: 'Send the order.', owner: 'Ana Ruiz', due: 'by Friday' };

const writerAt = (url, options) =>
  new ServerWriter({ url, model: 'm', context: 4096, timeout: 30, pause: 0, ...options });
const draftAt = async (url, options, given = excerpt) => (await writerAt(url, options).draft([given], 'en'))[0];

describe('replies', () => {
  test('become drafts, each reported as it is written', async () => {
    const actions = [
      { task: 'Send the order.', owner: 'ana', due: 'by Friday' },
      { task: 'Check the order.', owner: 'Zed', due: 'N/A' },
      { task: 'File the\norder.' },
    ];
    const { url, requests } = await chatServer(
      says({ ...nothing, decisions: ['None'], actions, notes: ['a', 'a', 'b', 'c'] }),
    );
    const onDraft = vi.fn();
    const drafts = await writerAt(url).draft([excerpt, excerpt], 'en', { onDraft });
    expect(drafts[0].items).toMatchObject([
      action,
      { owner: 'Zed', due: null },
      { text: 'File the order.', owner: null, due: null },
      { kind: 'note', text: 'a' },
      { kind: 'note', text: 'b' },
    ]);
    expect(onDraft.mock.calls).toEqual(drafts.map((draft, at) => [draft, at]));
    expect(requests[0].asked).toContain('Ana Ruiz: I will send the order by Friday.');
  });

  test('are checked a sentence at a time, and one that runs on does not stand', async () => {
    const long = 'and the order goes out '.repeat(11);
    const { url } = await chatServer(
      says({ ...nothing, decisions: [long] }),
      says({ sentences: ['It is 5. Bo pays.', long] }),
    );
    expect((await draftAt(url)).items).toMatchObject([{ unfinished: true }]);
    const onSentence = vi.fn();
    await writerAt(url).answer({ question: 'Cost?', ...excerpt, relevance: [1], most: 5 }, 'en', { onSentence });
    expect(onSentence.mock.calls.flat()).toEqual(['It is 5.', 'Bo pays.']);
  });

  test('may come with reasoning and a code fence', async () => {
    const { url } = await chatServer(says(`<think>{so}</think>Here:\n\`\`\`json\n${JSON.stringify(good)}\n\`\`\``));
    expect((await draftAt(url)).items).toMatchObject([action]);
  });

  test.each([
    ['', '/v1/chat/completions'],
    ['/v1/', '/v1/chat/completions'],
    ['/v1/chat/completions', '/v1/chat/completions'],
    ['/openai?api-version=1', '/openai/chat/completions?api-version=1'],
  ])('are asked for under "%s"', async (path, expected) => {
    const { url, requests } = await chatServer(says(good));
    await draftAt(url + path);
    expect(requests[0].path).toBe(expected);
  });

  test('are asked for again without the parameters that a server refuses', async () => {
    const { url, requests } = await chatServer(
      refuses(400, "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."),
      refuses(400, "'temperature' does not support 0 with this model."),
      refuses(400, 'This response_format type is unavailable.'),
      says(good),
    );
    await writerAt(url).draft([excerpt, excerpt], 'en');
    expect(requests).toHaveLength(5);
    expect(Object.keys(requests[4].body)).toEqual(['model', 'messages', 'max_completion_tokens']);
  });
});

describe('a failure is never an empty draft', () => {
  const french = ['Envoyer la commande vendredi.', 'La commande est prête.', 'Le fournisseur attend.'];
  const passing = [
    ['a rate limit', refuses(429, 'Slow down', { 'retry-after': '0' }), /limits the rate/],
    ['a server error', sends(502, '<html>Bad gateway</html>'), /failed \(502/],
    ['a dropped connection', (response) => response.destroy(), /broke off/],
    ['half a body', sends(200, '{"choices": [{"mess'), /not JSON/],
    ['a web page', sends(200, '<html>Sign in</html>', { 'content-type': 'text/html' }), /other than a chat completion/],
    ['no choices', sends(200, { choices: [] }), /other than a chat completion/],
    ['no content', says(null), /not in the form/],
    ['prose', says('There are no actions.'), /not in the form/],
    ['JSON that stops short', says(JSON.stringify(good).slice(0, -20)), /not in the form/],
    ['JSON without its actions', says({ ...good, actions: undefined }), /not in the form/],
    ['the wrong language', says({ ...nothing, notes: french }), /not in English/],
  ];

  test.each(passing)('%s is tried again, and reported if it lasts', async (_, failure, message) => {
    const recovering = await chatServer(failure, failure, says(good));
    expect((await draftAt(recovering.url)).items).toMatchObject([action]);
    const { url, requests } = await chatServer(failure);
    const error = await draftAt(url).catch((error) => error);
    expect(error).toBeInstanceOf(ModelError);
    expect(error.message).toMatch(message);
    expect(requests).toHaveLength(4);
  });

  test.each([
    ['silence', () => {}],
    ['a body that stalls', (response) => response.writeHead(200, { 'content-type': 'application/json' }).write('{')],
  ])('%s times out', async (_, failure) => {
    const { url } = await chatServer(failure);
    await expect(draftAt(url, { timeout: 0.05 })).rejects.toThrow(/no reply within 0.05 s.*tried 4 times/);
  });

  test.each([
    [refuses(401, 'No key'), /set MINUTA_LLM_KEY/],
    [refuses(404, 'model "m" not found'), /model "m" not found.*--model/],
    [refuses(400, 'Bad messages'), /refused the request \(400 Bad messages\)/],
    [refuses(429, 'Later', { 'retry-after': '3600' }), /a wait of 3600 s/],
    [sends(429, { error: { code: 'insufficient_quota', message: 'No credit' } }), /No credit/],
    [says(nothing, { ending: 'content_filter' }), /content filter/],
    [says(nothing, { ending: 'length' }), /cut its reply off/],
  ])('what would only happen again is reported at once: %#', async (failure, message) => {
    const { url, requests } = await chatServer(failure);
    await expect(draftAt(url)).rejects.toThrow(message);
    expect(requests).toHaveLength(1);
  });

  test('a server that has stopped is named', async () => {
    const { server, url } = await listen(() => {});
    await new Promise((resolve) => server.close(resolve));
    await expect(draftAt(url)).rejects.toThrow(/The server at 127.0.0.1:\d+ could not be reached.*ECONNREFUSED/);
  });

  test('an abort ends a request, and the wait after a rate limit', async () => {
    for (const responder of [() => {}, refuses(429, 'Later', { 'retry-after': '100' })]) {
      const stop = new AbortController();
      const { url, requests } = await chatServer((...exchange) => {
        responder(...exchange);
        setTimeout(() => stop.abort(), 20);
      });
      await expect(writerAt(url).draft([excerpt], 'en', stop)).rejects.toMatchObject({ name: 'AbortError' });
      expect(requests).toHaveLength(1);
    }
  });
});

describe('the context', () => {
  const figures = (count, words) =>
    spoken(
      ...Array.from(
        { length: count },
        (_, at) => `Item ${at} is ${'very much due '.repeat(words).replace(/due/g, (_, i) => `d${i}`)}now.`,
      ),
    );
  const itemsIn = ({ asked }) => [...asked.matchAll(/Item (\d+)/g)].map(([, at]) => Number(at));

  test('holds each request and its reply, and every sentence is sent once', async () => {
    const { url, requests } = await chatServer(says(nothing));
    const sizes = [
      fc.integer({ min: 1, max: 80 }),
      fc.integer({ min: 0, max: 10 }),
      fc.integer({ min: 2048, max: 5000 }),
    ];
    const property = fc.asyncProperty(...sizes, async (count, words, context) => {
      requests.length = 0;
      await draftAt(url, { context }, { ...excerpt, sentences: figures(count, words) });
      expect(requests.flatMap(itemsIn)).toEqual([...Array(count).keys()]);
      for (const { body } of requests)
        expect(mostTokens(body.messages.map(({ content }) => content).join('')) + body.max_tokens).toBeLessThan(
          context,
        );
    });
    await fc.assert(property, { seed: 9, numRuns: 20 });
  });

  test.each([
    ['cuts the reply off', says({ ...nothing, decisions: ['Item 0 is'] }, { ending: 'length' })],
    ['cuts the request in silence', says(nothing, { tokensRead: 9 })],
    ['refuses the request', refuses(400, 'request (5000 tokens) exceeds the available context size')],
  ])('is halved when the server %s', async (_, failure) => {
    const { url, requests } = await chatServer(failure, says(good));
    const { items } = await draftAt(url, {}, { ...excerpt, sentences: figures(4, 1) });
    expect(requests.map(itemsIn)).toEqual([
      [0, 1, 2, 3],
      [0, 1],
      [2, 3],
    ]);
    expect(items).toMatchObject([action, action]);
  });

  test('that cannot hold all of an inquiry still gives every part a say', async () => {
    const { url } = await chatServer(
      says('', { ending: 'length' }),
      says({ sentences: ['A.', 'B.', 'C.'] }),
      says({ sentences: ['D.', 'E.'] }),
    );
    const onSentence = vi.fn();
    await writerAt(url).answer({ question: 'When?', sentences: figures(2, 1), relevance: [1, 1], most: 3 }, 'en', {
      onSentence,
    });
    expect(onSentence.mock.calls.flat()).toEqual(['A.', 'B.', 'D.']);
  });
});

describe('the key', () => {
  const key = 'mk-test-0123456789';

  test('is only ever minuta’s own', async () => {
    for (const name of ['API_KEY', 'ADMIN_KEY', 'ORG_ID', 'PROJECT_ID']) vi.stubEnv(`OPENAI_${name}`, 'foreign');
    vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'x-api-key: foreign');
    const { url, requests } = await chatServer(says(good));
    for (const value of ['', `${key}\n`]) {
      vi.stubEnv('MINUTA_LLM_KEY', value);
      await draftAt(url);
    }
    expect(requests.map(({ headers }) => headers.authorization)).toEqual([undefined, `Bearer ${key}`]);
    expect(JSON.stringify(requests)).not.toContain('foreign');
  });

  test('and the speech follow no redirect, and pass no proxy in the clear', async () => {
    const elsewhere = await chatServer(says(good));
    for (const name of ['HTTP_PROXY', 'http_proxy', 'OPENAI_BASE_URL']) vi.stubEnv(name, elsewhere.url);
    const { url } = await chatServer(sends(307, '', { location: elsewhere.url }));
    await expect(draftAt(url)).rejects.toThrow(/redirects/);
    expect(elsewhere.requests).toEqual([]);
  });

  test.each([400, 401, 404, 500])('is not repeated from a %i, nor logged', async (status) => {
    vi.stubEnv('MINUTA_LLM_KEY', key).stubEnv('OPENAI_LOG', 'debug');
    const logs = ['debug', 'info', 'warn', 'error'].map((level) => vi.spyOn(console, level));
    const { url } = await chatServer(refuses(status, `Bad header: Bearer ${key}`));
    const onProgress = vi.fn();
    const error = await writerAt(url)
      .draft([excerpt], 'en', { onProgress })
      .catch((error) => error);
    expect(error.message).toContain(status);
    expect(inspect([error, onProgress.mock.calls], { depth: null })).not.toContain('0123');
    for (const log of logs) expect(log).not.toHaveBeenCalled();
  });

  test('is refused, unquoted, if no header could carry it', async () => {
    vi.stubEnv('MINUTA_LLM_KEY', 'two\nlines');
    const { url } = await chatServer(says(good));
    await expect(draftAt(url)).rejects.toThrow(
      new InputError('MINUTA_LLM_KEY holds a space, line break or other character that no key has.'),
    );
  });
});
