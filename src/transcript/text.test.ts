import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { decodeText } from './text.ts';

const english = 'And then we went to the meeting and said that the thing was in the plan for the month. ';

test.each(['José: hi', 'it’s €5 – ok', `Zoë: ${english}`, `${english.repeat(5000)}£5`, 'Ana: a +AGE- ~{ b', ''])(
  'decodes text %# with few accents',
  (text) => {
    for (const encoding of ['utf-8', 'windows-1252']) expect(decodeText(iconv.encode(text, encoding))).toBe(text);
    for (const encoding of ['utf-8', 'utf-16le', 'utf-16be']) {
      expect(decodeText(iconv.encode(text, encoding, { addBOM: true }))).toBe(text);
    }
  },
);
