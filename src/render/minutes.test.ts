import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { InputError } from '../core/errors.ts';
import { renderMinutes } from './minutes.ts';
import { plainLine } from './plain.ts';
import { recordingLinks } from './recording.ts';
import { parseMinutes } from './saved.ts';
import { checkTemplate } from './template.ts';

const saved = readFileSync('test/fixtures/minutes.json', 'utf8');
const sample = () => JSON.parse(saved);
const markdown = new MarkdownIt({ html: true });

async function shown(minutes, format, options) {
  const content = await renderMinutes(minutes, format, options);
  if (typeof content === 'string') return content;
  return Object.values(unzipSync(content))
    .map((part) => strFromU8(part))
    .join('\n');
}

/** Minutes in which every field that comes from a user is `text`. */
function saying(text) {
  const item = { id: 'i', text, citations: [0, 1], origin: 'model' };
  const utterances = [3, null].map((start) => ({ speaker: text, start, end: null, text }));
  return {
    ...sample(),
    transcript: { title: text, date: null, utterances },
    warnings: [text],
    summary: [item, item],
    decisions: [item],
    actions: [{ ...item, owner: text, due: text, dueDate: null, done: false }],
    topics: [{ title: text, notes: [item] }],
  };
}

test('Markdown', async () => {
  expect(await shown(sample(), 'md')).toMatchInlineSnapshot(`
    "# Depot cold room

    **11 March 2025 · 1 hour 2 minutes**

    **Spoke:** Núñez, José; Speaker 1

    ## Summary

    The depot's cold room will be replaced. *(Núñez, José 5:17)*

    ## Decisions

    - Replace the cold room. *(Speaker 1 0:44; Núñez, José 5:17)*

    ## Actions

    - [ ] **Speaker 1:** Send the pre-door order. **Due:** by Friday (14 March 2025) *(Speaker 1 5:25)*
    - [ ] **No owner:** “Somebody should book a trailer.” **[quotation, please check]** *(Núñez, José ~1:02:05)*

    ## Open problems

    No open problems were found.

    ## Notes

    ### Cost

    - Speaker 1 said that the reserve covers it. **[edited by hand]** *(Speaker 1 0:44, 5:25)*

    *2 sentences were left out because they could not be confirmed from the transcript.*
    *Line 40: skipped a damaged cue.*
    "
  `);
});

test('with no times, a citation is the line and its first words', async () => {
  const minutes = sample();
  for (const utterance of minutes.transcript.utterances) Object.assign(utterance, { start: null, end: null });
  const text = await shown(minutes, 'txt', { recording: 'https://example.com/a.mp4' });
  expect(text).toContain('(Speaker 1 line 4 “I will send the pre-door…”)');
  expect(text).not.toMatch(/minutes|example\.com/);
});

test('a roll replaces the list of who spoke', async () => {
  const minutes = sample();
  minutes.transcript.attendees = ['Ana', 'Ben'];
  const text = await shown(minutes, 'txt');
  expect(text).toContain('Attendees: Ana, Ben');
  expect(text).not.toContain('Spoke');
});

test('JSON keeps everything, whatever the options', async () => {
  const minutes = { ...sample(), later: 'field' };
  expect(parseMinutes(await shown(minutes, 'json', { citations: 'none' }))).toEqual(minutes);
});

describe.each(['md', 'txt', 'html', 'docx'])('%s', (format) => {
  test('holds uncited speech only when asked', async () => {
    expect(await shown(sample(), format)).not.toContain('knee');
    expect(await shown(sample(), format, { withTranscript: true })).toContain('knee');
  });

  test('a clean copy has no times or speech, but still marks quotations', async () => {
    const text = await shown(sample(), format, { citations: 'none' });
    expect(text).not.toMatch(/5:17|Then we will/);
    expect(text).toContain('quotation, please check');
  });

  test('says that a section is empty, in the language of the minutes', async () => {
    const text = await shown({ ...sample(), language: 'de', actions: [], summary: [], topics: [] }, format);
    for (const phrase of ['11. März 2025', 'Keine Aufgaben', 'Keine offenen Punkte', 'Keine Notizen', 'Nichts zus']) {
      expect(text).toContain(phrase);
    }
  });

  test('links into the recording', async () => {
    expect(await shown(sample(), format, { recording: 'https://example.com/a.mp4' })).toContain('a.mp4#t=317');
  });
});

describe('speech stays text', () => {
  const pieces = [
    ...'*_`~[]()<>!#&;:|-+=\\. 1a\n',
    '**',
    '~~',
    '```',
    '<b>',
    '&amp;',
    '](x)',
    '[x] ',
    '1. ',
    '---',
    '<5',
    '@a.b>',
  ];
  const speech = fc
    .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 8 })
    .map((parts) => parts.join(''))
    .filter((text) => text.trim() !== '');
  const tags = (html) => html.match(/<[^>]*>/g);

  test('in Markdown', async () => {
    const render = async (text) => markdown.render(await shown(saying(text), 'md', { withTranscript: true }));
    const structure = tags(await render('word'));
    const property = fc.asyncProperty(speech, async (text) => {
      const html = await render(text);
      expect(tags(html)).toEqual(structure);
      expect(html).toContain(`<h1>${markdown.utils.escapeHtml(plainLine(text))}</h1>`);
    });
    await fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  test('in a table in a Markdown template', async () => {
    const template = '| a | b |\n| - | - |\n| {{ title }} | end |\n';
    const property = fc.asyncProperty(speech, async (text) => {
      const html = markdown.render(await shown(saying(text), 'md', { template }));
      expect(html).toContain(`<td>${markdown.utils.escapeHtml(plainLine(text))}</td>\n<td>end</td>`);
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test('without backslashes in ordinary speech', async () => {
    const text = '-5 to < 8 (or <10 now), 2 * 3, R&D, C# and #4 in snake_case [inaudible], ~5 | 50% > $3. Done!';
    expect(await shown(saying(text), 'md', { citations: 'none' })).not.toContain('\\');
  });

  test.each([['html'], ['docx'], ['html', '{{ title }}']])('in %s %s', async (format, template) => {
    const text = await shown(saying('"><script>alert(1)</script>'), format, { template });
    expect(text).toContain('alert(1)');
    expect(text).not.toContain('<script');
  });

  test.each(['md', 'txt', 'json', 'csv', 'html', 'docx'])('in a terminal, as %s', async (format) => {
    const text = await shown(saying('a\x1b[2Jb\x9b2Jc\u202ed\0'), format, { withTranscript: true });
    for (const control of '\x1b\x9b\u202e\0') expect(text).not.toContain(control);
  });

  test('in a spreadsheet', async () => {
    expect(await shown(saying(' =1+1'), 'csv')).toContain("\r\n'=1+1,'=1+1,'=1+1,,false,,");
    expect(await shown(saying('a;=1'), 'csv')).toContain('\r\n"a;=1",');
  });
});

describe('templates', () => {
  test.each(readdirSync('examples/templates'))('the example %s shows owners and marks', async (name) => {
    const template = readFileSync(`examples/templates/${name}`, 'utf8');
    const text = await shown(sample(), name.split('.')[1], { template });
    for (const part of ['Speaker 1', 'Send the pre-door order.', 'No owner', 'please check'])
      expect(text).toContain(part);
  });

  test('see no uncited speech', async () => {
    const text = await shown(sample(), 'txt', { template: '{{ speech | json }}' });
    expect(text).toContain('Then we will');
    expect(text).not.toContain('knee');
  });

  test.each([
    '{% include "package.json" %}',
    '{% render "./package.json" %}',
    '{% layout "package.json" %}',
    '{{ title.constructor }}',
    '{{ actions.pop }}',
    '{% for i in (1..999999999) %}x{% endfor %}',
  ])('cannot use %s', (template) => {
    expect(() => checkTemplate(template, 'txt')).toThrow(InputError);
  });

  test('a misspelt field is named with its line', () => {
    expect(() => checkTemplate('{% for a in actions %}\n{{ a.onwer }}{% endfor %}', 'md')).toThrow(/onwer, line:2/);
  });
});

describe('recording links', () => {
  test.each([
    ['https://www.youtube.com/watch?v=a_b&t=9', 'https://www.youtube.com/watch?v=a_b&t=75'],
    ['https://example.com/call (1).mp4', 'https://example.com/call%20%281%29.mp4#t=75'],
    ['http://example.com/play/{seconds}?a=1', 'http://example.com/play/75?a=1'],
  ])('%s', (address, link) => {
    expect(recordingLinks(address)(75.9)).toBe(link);
  });

  test.each(['javascript:alert(1)', 'file:///a.mp4', 'a.mp4', '', 'https://me:secret@example.com'])(
    'refuse "%s"',
    (address) => {
      expect(() => recordingLinks(address)).toThrow(InputError);
    },
  );
});
