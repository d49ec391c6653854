// One point of bench/efficiency.ts, in a process of its own so that the peak memory is its own.
import { assignBuckets, poolBuckets } from '../src/condense/buckets.ts';
import { anchorsFrom, Reconstructor } from '../src/condense/reconstructor.ts';
import { type MeetingTokens, tokenizeMeeting, windowsOf } from '../src/condense/windows.ts';
import { loadFolder } from '../src/eval/corpora.ts';
import { minutesSettings } from '../src/minutes/options.ts';
import { bartConfig } from '../src/models/bart.ts';
import { Checkpoint } from '../src/models/checkpoint.ts';
import { resolveModel } from '../src/models/hub/resolve.ts';
import { buildSession } from '../src/models/network.ts';
import { bartTeacher } from '../src/models/teacher.ts';
import { Tokenizer } from '../src/models/tokenizer.ts';
import { integers } from '../src/nn/graph.ts';
import { cleanSentences, type Sentence } from '../src/transcript/clean.ts';

/** Both methods also run the decoder once over a summary of this length, so neither's time depends on what it writes. */
const SUMMARY_TOKENS = 256;

const [method, length, data = '', model = '', adapter, views] = process.argv.slice(2);
const tokens = Number(length);
const checkpoint = new Checkpoint(await resolveModel(model));
const { d_model: width, max_position_embeddings: positions } = bartConfig(checkpoint);
const teacher = bartTeacher(checkpoint);
const meeting = await meetingOfLength();
const session = await buildSession(checkpoint, { precision: 'int8' }, (net) => ({
  logits: teacher.forward(net).logits,
}));
const reconstructor = method === 'buckets' ? await Reconstructor.load({ adapter, precision: 'int8' }) : undefined;

const began = performance.now();
const source = reconstructor ? await bucketed(reconstructor) : teacher.embed(meeting.ids);
const target = meeting.ids.slice(0, Math.min(SUMMARY_TOKENS, positions));
// Positions are extended as the paper's baselines do it, by repeating the learned table.
const repeated = Array.from({ length: source.length / width }, (_, at) => at % positions);
await session.run({
  ...teacher.feeds([{ source, target }]),
  'source.positions': integers(repeated, [1, repeated.length]),
});
const seconds = (performance.now() - began) / 1000;
console.log(JSON.stringify({ seconds, gibibytes: process.resourceUsage().maxRSS / 2 ** 20 }));

/** The folder's meetings end to end, cut to the length. */
async function meetingOfLength(): Promise<MeetingTokens> {
  const sentences: Sentence[] = [];
  for (const { utterances } of await loadFolder(data)) {
    if (sentences.length < tokens) sentences.push(...cleanSentences(utterances));
  }
  const all = tokenizeMeeting(sentences, new Tokenizer(checkpoint));
  if (all.ids.length < tokens) throw new Error(`${data} holds only ${all.ids.length} tokens.`);
  const starts = [...all.starts.filter((start) => start < tokens), tokens];
  return { ...all, ids: all.ids.slice(0, tokens), content: all.content.slice(0, tokens), starts };
}

/** Every BART has one vocabulary, so the reconstructor reads the summarizer's tokens. */
async function bucketed({ retracer }: Reconstructor): Promise<Float32Array> {
  const settings = minutesSettings({ views: Number(views) });
  const windows = windowsOf(meeting, settings.window, settings.views);
  const anchors = anchorsFrom(meeting, windows, await retracer.retrace(meeting, windows), settings);
  return poolBuckets(teacher.embed(meeting.ids), width, assignBuckets(tokens, anchors, positions));
}
