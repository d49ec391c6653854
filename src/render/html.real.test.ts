import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { renderMinutes } from './minutes.ts';

test.each([1280, 390])('a click on a citation shows its speech in a window %i wide', async (width) => {
  const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width, height: 500 } });
  await page.setContent(await renderMinutes(JSON.parse(readFileSync('test/fixtures/minutes.json', 'utf8')), 'html'));

  const speech = page.getByText('Then we will replace the cold room.');
  const inView = () =>
    speech.evaluate((line) => {
      const { x, y, width, height } = line.getBoundingClientRect();
      return line.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
  expect(await inView()).toBe(false);
  await page.getByRole('link', { name: '5:17' }).first().click();
  await expect.poll(inView).toBe(true);
  expect(await page.evaluate(() => scrollY)).toBe(0);
  await page.getByRole('link', { name: 'Close' }).click();
  await expect.poll(inView).toBe(false);
});
