import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { drafted, scriptedMinuta, serving } from '../../test/serving.ts';

const browser = await chromium.launch({
  executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
});
afterAll(() => browser.close());

const MARKUP = '<img src=x onerror=alert(1)> <script>alert(2)</script> &amp; **bold**';
const TITLE = '</title><b>Depot</b> & co';
const SPEAKER = '<i>Tom</i>';
const speech = [
  [SPEAKER, `Today is about the cold room, and the sign still says ${MARKUP} on the door.`],
  ['Ana', 'The compressor is nineteen years old and nobody stocks the parts.'],
  ...Array.from({ length: 12 }, (_, at) => [at % 2 ? 'Ana' : SPEAKER, `Shelf ${at} of the cold room is fine.`]),
  [SPEAKER, `Then we are agreed. We will replace the cold room. ${MARKUP}`],
  ['Ana', 'I will send the purchase order by Friday.'],
  [SPEAKER, 'The side door still sticks in winter.'],
];
const transcriptOf = (lines) =>
  JSON.stringify({
    utterances: lines.map(([speaker, text], at) => ({ speaker, start: at * 10, end: at * 10 + 9, text })),
  });
const scriptOf = (more) => ({
  items: [
    drafted('decision', 'The cold room will be replaced.'),
    drafted('action', 'Send the purchase order.', { owner: 'Ana', due: 'by Friday' }),
    drafted('note', 'The compressor is 19 years old.'),
  ],
  answer: 'The compressor is 19 years old.',
  ...more,
});

/** A page on which any script error, alert, breach of the policy or request to another host fails the test. */
async function open(url, options) {
  const context = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'], ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(15_000);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on('console', (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
  page.on('request', (request) => new URL(request.url()).origin !== new URL(url).origin && faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  const button = (name) => page.getByRole('button', { name, exact: true });
  const claim = (hasText) => page.locator('.claim', { hasText });
  const highlighted = (hasText) => page.locator('.lines mark', { hasText });
  return { page, button, claim, highlighted };
}

async function expectAccessible(page) {
  if (await page.evaluate('!window.axe')) await page.evaluate(axe.source);
  // Preloading fetches the style sheets again, which is not needed for these rules.
  const { violations } = await page.evaluate('axe.run({ preload: false })');
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

const eventually = (read) => expect.poll(read, { timeout: 15_000 });
const inView = (locator) =>
  locator.evaluate((element) => {
    const [{ x, y, width, height } = {}] = element.getClientRects();
    return width > 0 && element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

test('from upload to export, with a transcript full of markup', async () => {
  const script = scriptOf({ held: true });
  const { url, restart } = await serving(scriptedMinuta(script));
  const { page, button, claim, highlighted } = await open(url, { viewport: { width: 1280, height: 720 } });

  await page
    .locator('[type=file]')
    .setInputFiles({ name: '<b>.json', mimeType: 'text/plain', buffer: Buffer.from(transcriptOf(speech)) });
  await page.getByLabel('Title').fill(TITLE);
  await page.getByLabel('Date of the meeting').fill('2025-03-11');
  await expectAccessible(page);
  await button('Write minutes').click();

  // The minutes fill in, and neither a reload nor a restart loses the job.
  await claim('purchase order').waitFor();
  await page.reload();
  await page.getByRole('progressbar', { name: 'Writing the minutes' }).waitFor();
  await expectAccessible(page);
  await restart();
  script.held = false;
  await button('Copy for mail').waitFor();
  expect(await page.locator('h1').textContent()).toBe(TITLE);

  expect(await inView(page.getByText('Then we are agreed'))).toBe(false);
  await claim('will be replaced').first().click();
  await eventually(() => inView(highlighted('Then we are agreed'))).toBe(true);
  expect(await highlighted('Then we are agreed').textContent()).toContain(MARKUP);

  await button('Edit: Send the purchase order.').first().click();
  await page.getByLabel('Text').fill(`Order it ${MARKUP}`);
  await page.getByLabel('Deadline').fill('by 20 March');
  await button('Save').click();
  await page.getByRole('checkbox', { name: 'Done: Order it' }).check();

  await page.getByText('The side door still sticks').selectText();
  await button('problem').click();
  await button('Add').click();
  await claim('side door').waitFor();

  await button('Edit: The compressor is 19 years old.').last().click();
  await button('Delete').click();
  await page.getByRole('dialog', { name: 'Delete this note?' }).getByRole('button', { name: 'Delete' }).click();
  await page.getByText('No notes.').waitFor();

  await page.getByText('More', { exact: true }).click();
  await button('Rename a speaker…').click();
  await page.getByRole('dialog').getByRole('combobox').selectOption('Ana');
  await page.getByLabel('New name').fill('<u>Ana</u> Silva');
  await button('Rename').click();
  await page.getByText('Renamed.').waitFor();

  await page.reload();
  expect(await claim('Order it').textContent()).toContain(
    `Order it ${MARKUP} <u>Ana</u> Silva by 20 March (20 Mar 2025) 2:30 Your edit`,
  );
  expect(await page.getByRole('checkbox', { name: 'Done: Order it' }).isChecked()).toBe(true);
  expect(await claim('side door').textContent()).toContain('Your edit');

  await page.getByLabel('Ask about this meeting').fill('How old is the <b>compressor</b>?');
  await button('Ask').click();
  await button('<u>Ana</u> Silva 0:10').click();
  await eventually(() => inView(highlighted('nineteen years old'))).toBe(true);
  expect(await page.locator('main :is(img, script, u, b b, b i)').count()).toBe(0);
  await expectAccessible(page);

  await page.getByText('Download').click();
  const [download] = await Promise.all([page.waitForEvent('download'), button('Plain text .txt').click()]);
  expect(download.suggestedFilename()).toBe('2025-03-11 title b Depot b co.txt');
  expect(readFileSync(await download.path(), 'utf8').replace(/\s+/g, ' ')).toContain(`Order it ${MARKUP}`);

  await button('Copy for mail').click();
  await page.getByText('Copied.').waitFor();
  const mail = await page.evaluate(async () =>
    (await (await navigator.clipboard.read())[0].getType('text/html')).text(),
  );
  expect(mail).toContain('Order it &lt;img');
  expect(mail).not.toMatch(/<img|<script|Shelf/);
});

test('on a phone in the dark, behind a token: paste, cancel, actions, search and a question for all', async () => {
  const script = scriptOf({ held: true });
  const { url } = await serving(scriptedMinuta(script), { token: 'a-token-of-some-length' });
  const { page, button, claim, highlighted } = await open(url, {
    viewport: { width: 360, height: 700 },
    colorScheme: 'dark',
  });
  async function expectSound() {
    await expectAccessible(page);
    expect(await page.locator('main').evaluate((main) => main.scrollWidth)).toBe(360);
  }

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(65 * 2 ** 20)], 'recording.mp4'));
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
  });
  await page.getByText('over the limit of 64 MiB').waitFor();
  await button('Cancel').click();

  await button('Paste text').click();
  expect(page.url()).not.toContain('token');
  await page.getByLabel('The text of the meeting').fill(transcriptOf(speech));
  await button('Continue').click();
  await button('Write minutes').click();
  await page.getByRole('progressbar').waitFor();
  await button('Cancel').click();
  await page.getByText('Writing was cancelled.').waitFor();
  script.held = false;
  await button('Write minutes').click();
  await button('Copy for mail').waitFor();

  await page.getByRole('link', { name: 'Actions' }).click();
  await page.getByRole('heading', { name: 'Ana' }).waitFor();
  await expectSound();
  await claim('purchase order').click();
  await eventually(() => inView(highlighted('purchase order'))).toBe(true);
  await expectSound();

  await page.keyboard.type('/sign door\n');
  await claim(MARKUP).waitFor();
  await expectSound();

  await page.getByRole('link', { name: 'Ask', exact: true }).click();
  await page.getByLabel('Ask a question').fill('How old is the compressor?');
  await button('Ask').click();
  await page.getByRole('link', { name: 'Ana 0:10' }).waitFor();
  await expectSound();
  await page.getByRole('link', { name: 'Ana 0:10' }).click();
  await eventually(() => inView(highlighted('nineteen years old'))).toBe(true);
});

test('by keyboard alone, through 5,000 utterances', async () => {
  const { url, library } = await serving(scriptedMinuta(scriptOf()));
  const lines = Array.from({ length: 5000 }, (_, at) => [
    `Voice ${at % 7}`,
    `Line ${at}. ${'More words. '.repeat(at % 23)}`,
  ]);
  const transcript = { title: 'Long', date: null, ...JSON.parse(transcriptOf(lines)) };
  const decisions = [4321, 77].map((line) => ({
    id: `d${line}`,
    text: `About ${line}.`,
    citations: [line],
    origin: 'model',
  }));
  const empty = { version: 1, summary: [], actions: [], problems: [], topics: [], dropped: 0, warnings: [] };
  const { id } = library.add(transcript);
  library.saveMinutes(id, { ...empty, decisions, transcript, anchors: lines.map((_, at) => at % 5) });
  const { page, claim, highlighted } = await open(`${url}#/meetings/${id}`);
  const focused = () => page.evaluate(() => document.activeElement.textContent);
  async function press(...keys) {
    for (const key of keys) await page.keyboard.press(key);
  }

  await claim('About 4321').waitFor();
  await press('Tab', 'Tab', 'Tab', 'Tab', 'Enter');
  await eventually(() => inView(highlighted('Line 4321.'))).toBe(true);
  await press('ArrowDown');
  await eventually(() => inView(highlighted('Line 77.'))).toBe(true);
  await press('ArrowRight');
  await eventually(focused).toBe('12:50');
  await press('ArrowLeft');
  expect(await focused()).toContain('About 77.');
  await press('ArrowRight');
  await eventually(focused).toBe('12:50');
  await press('End', 'Space', 'Tab', 'Enter');
  await page.getByRole('dialog').waitFor();
  await press('Enter');
  await claim('Line 4999.').waitFor();
  await eventually(focused).toBe('13:53:10');

  await page.locator('label', { hasText: 'Heatmap' }).locator('input').press('Space');
  await eventually(() => page.locator('[data-heat="4"]').count()).toBe(1000);
});
