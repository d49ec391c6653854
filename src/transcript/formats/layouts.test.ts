import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { readTranscript } from '../read.ts';

async function said(text, options) {
  const { transcript } = await readTranscript({ text }, options);
  return transcript.utterances.map(({ speaker, text }) => `${speaker}|${text}`);
}

const vtt = (...cues) =>
  `WEBVTT\n\n${cues.map((cue, index) => `00:0${index}.000 --> 00:0${index}.900\n${cue}\n`).join('\n')}`;

describe('one exchange, written many ways', () => {
  test.each([
    'Ana Ruiz\n00:04\nHello.\nBo Li\n00:12\nI will.',
    '00:04\nAna Ruiz\nHello.\n00:12\nBo Li\nI will.',
    '0:04 - Ana Ruiz\n  Hello.\n\n0:12 - Bo Li\n  I will.',
    'Ana Ruiz - 00:04\nHello.\nBo Li - 00:12\nI will.',
    'Ana Ruiz: 00:04 Hello.\nBo Li: 00:12 I will.',
    'Ana Ruiz [00:04]: Hello.\nBo Li [00:12]: I will.',
    '[00:00:04] Ana Ruiz: Hello.\n[00:00:12] Bo Li: I will.',
    'Ana Ruiz\n0 minutes 4 seconds0:04\nAna Ruiz 0 minutes 4 seconds\nHello.\nBL\nBo Li\n0 minutes 12 seconds0:12\nBo Li 0 minutes 12 seconds\nI will.',
    'Sync\nTue, Mar 11, 2025 10:00AM • 6:03\nSUMMARY KEYWORDS\ncold\nSPEAKERS\nAna Ruiz\n\nAna Ruiz  00:04\nHello.\n\nBo Li  00:12\nI will.',
    '1\n00:00:04,000 --> 00:00:05,000\n[Ana Ruiz] Hello.\n2\n00:00:12,000 --> 00:00:13,000\n[Bo Li] <i>I will.</i>',
    'Export\n\nTime;Name;Text\n4,0;Ana Ruiz;Hello.\n;;\n12,0;Bo Li;I will.',
    'start,name,text\n4.0E+03,Ana Ruiz,Hello.\n12 000,Bo Li,I will.',
    '0:04\tAna Ruiz\tHello.\n0:12\tBo Li\tI will.',
    '| Time | Speaker | Text |\n|---|---|---|\n| 0:04 | Ana Ruiz | Hello. |\n| 0:12 | Bo Li | I will. |',
    '{"speaker":"Ana Ruiz","start_ms":4000,"text":"Hello."}\n{"speaker":"Bo Li","start_ms":12000,"text":"I will."}\n',
    '```json\n// saved\n[{"speaker":{"name":"Ana Ruiz"},"start":4,"end":NaN,"text":"Hello."},{"speaker":"Bo Li","start":"12s","text":"I will."},]\n```',
    '{"summary":[{"text":"All agreed."}],"data":[{"name":"Ana Ruiz","time":4,"text":"Hello."},{"name":"Bo Li","time":12,"text":"I will."}]}',
  ])('with times: %j', async (text) => {
    expect((await readTranscript({ text })).transcript.utterances).toMatchObject([
      { speaker: 'Ana Ruiz', start: 4, text: 'Hello.' },
      { speaker: 'Bo Li', start: 12, text: 'I will.' },
    ]);
  });

  test.each([
    '(Ana) Hello.\n(Bo) I will.',
    '- Ana: Hello.\n- Bo: I will.',
    '1. Ana: Hello.\n2. Bo: I will.',
    '**Ana**: Hello.\n\n**Bo**: I will.',
    'Ana:\nHello.\n\nBo:\nI will.',
    'Ana : Hello.\nBo:I will.',
    '\x1b[32mAna\x1b[0m: Hello.\nBo: I will.',
    'Board\nChair: Ana\nProject: Apollo\n\nAna: Hello.\nCy joined the meeting\nBo: I will.',
    '# Notes\nAna: book the room\nAna: send it\n\n## **Transcript**\nAna: Hello.\nBo: I will.',
    'Ana: Hello.\nBo: I will.\n\nAction items\nBo: send the order',
    '{"meeting_transcripts":[{"speaker":"Ana","content":"Hello."},{"speaker":"Bo","content":"I will."}],"topic_list":[]}',
    '{"monologues":[{"speaker":"Ana","elements":[{"value":"Hello"},{"value":"."}]},{"speaker":"Bo","elements":[{"value":"I will."}]}]}',
  ])('without times: %j', async (text) => {
    expect(await said(text)).toEqual(['Ana|Hello.', 'Bo|I will.']);
  });

  test('as a Word table with tracked changes', async () => {
    const cell = (runs) => `<w:tc><w:p>${runs}</w:p></w:tc>`;
    const run = (text) => `<w:r><w:t>${text}</w:t></w:r>`;
    const rows = [
      cell(run('Ana')) + cell(run('Hello.')),
      cell(run('Bo')) + cell(`${run('I will')}<w:del>${run(' not')}</w:del>${run('.')}`),
    ];
    const xml = `<w:document><w:tbl>${rows.map((row) => `<w:tr>${row}</w:tr>`).join('')}</w:tbl></w:document>`;
    const { transcript } = await readTranscript({ bytes: zipSync({ 'word/document.xml': strToU8(xml) }) });
    expect(transcript.utterances).toMatchObject([
      { speaker: 'Ana', text: 'Hello.' },
      { speaker: 'Bo', text: 'I will.' },
    ]);
  });
});

describe('who spoke', () => {
  test.each([
    'Action item: send it.',
    'Note: it is late.',
    'Tom said this: no.',
    'Option B: wait.',
    'See you at 7:30',
    'Friday: the audit.',
    'https://example.org/a',
  ])('%s continues the turn', async (line) => {
    expect(await said(`Ana: Hello.\n${line}\nBo: Yes.\nAna: Good.`)).toEqual([
      `Ana|Hello. ${line}`,
      'Bo|Yes.',
      'Ana|Good.',
    ]);
  });

  test('a label that may be a heading goes to nobody, unless it is on the roll', async () => {
    const text = 'Ana: Hello.\nSage: we keep it.\nAna: Good.';
    expect(await said(text)).toEqual(['Ana|Hello.', 'null|Sage: we keep it.', 'Ana|Good.']);
    expect(await said(text, { attendees: ['Sage'] })).toContain('Sage|we keep it.');
  });

  test("Zoom's unnamed cue is not given to the last speaker", async () => {
    expect(await said(vtt('Ana: One.', 'Ana: Two.', 'I will pay.', 'paulo: Ok.', '+1 415-555-0100: Bye.'))).toEqual([
      'Ana|One. Two.',
      'null|I will pay.',
      'paulo|Ok.',
      '+1 415-555-0100|Bye.',
    ]);
  });

  test('speech above the first label is kept, and given to nobody', async () => {
    expect(await said('and so we will not pay\nAna: Hello.\nBo: Hi.')).toEqual([
      'null|and so we will not pay',
      'Ana|Hello.',
      'Bo|Hi.',
    ]);
  });

  test('a stray colon gives captions no speaker', async () => {
    expect(await said(vtt('We met.', 'And Repo: so on.', 'More.', 'Yes.', 'End.'))).toEqual([
      'null|We met. And Repo: so on. More. Yes. End.',
    ]);
  });

  test('a name in square brackets is a mention where speakers are in round ones', async () => {
    expect(await said('(PERSON4) Hi.\n[PERSON2] are you there?\n(PERSON2) Yes.')).toEqual([
      'PERSON4|Hi. [PERSON2] are you there?',
      'PERSON2|Yes.',
    ]);
  });

  test('in IRC, only a scribe speaks for others', async () => {
    expect(await said('10:00 <ana> bo: can you?\n10:01 <bo> yes')).toEqual(['ana|bo: can you?', 'bo|yes']);
  });

  test('an interjection does not cut a Teams remark in two', async () => {
    const cue = (id, second, text) => `a/${id}\n00:0${second}.000 --> 00:0${second + 1}.000\n${text}\n\n`;
    const text = `WEBVTT\n\n${cue('5-0', 1, '<v Ana>I will')}${cue('6-0', 2, '<v Bo>Mm.')}${cue('5-1', 2, '<v Ana>not pay.')}`;
    expect(await said(text)).toEqual(['Ana|I will not pay.', 'Bo|Mm.']);
  });

  test('a reaction or the quotation in a reply is not what the sender said', async () => {
    const text =
      '00:00:01\tAna:\tI will pay\n00:00:02\tBo:\tReacted to "I will pay" with 👍\n00:00:03\tBo:\tReplying to "I will pay"\n\nThanks';
    expect(await said(text)).toEqual(['Ana|I will pay', 'Bo|Thanks']);
  });
});

describe('damage', () => {
  test('a damaged cue is skipped by line, and the rest is read', async () => {
    const { transcript, warnings } = await readTranscript({
      text: vtt('Ana: One.', 'Bo: Two.', 'Cy: Three.').replace('00:01.000', '00:0x.000'),
      name: 'a.vtt',
    });
    expect(transcript.utterances.map(({ text }) => text)).toEqual(['One.', 'Three.']);
    expect(warnings).toEqual(['a.vtt: Skipped a damaged cue at line 6.']);
  });

  test('a stray quote in a table swallows no row', async () => {
    expect(await said('Speaker,Text\nAna,"Hello\nBo,Yes, I will.')).toEqual(['Ana|"Hello', 'Bo|Yes, I will.']);
  });

  test('--from overrides what the content suggests', async () => {
    expect(await said('Name, text\nAna: Hello.', { from: 'text' })).toEqual(['Ana|Hello.']);
    await expect(said('Ana: Hello.', { from: 'json' })).rejects.toThrow('JSON is damaged or cut short at line 1');
  });
});
