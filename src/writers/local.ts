import type { Task } from '../core/progress.ts';
import type { Language } from '../core/types.ts';
import { Pen } from '../decode/pen.ts';
import { type Job, type Prediction, type Prompt, runScripts } from '../decode/scripts.ts';
import { loadAdapter } from '../models/adapter.ts';
import type { KeyValueCache } from '../models/cache.ts';
import { ChatFormat } from '../models/chat.ts';
import { Checkpoint } from '../models/checkpoint.ts';
import { writerModel } from '../models/hub/known.ts';
import { resolveModel } from '../models/hub/resolve.ts';
import { LanguageModel } from '../models/language-model.ts';
import type { Compute } from '../models/network.ts';
import { Tokenizer } from '../models/tokenizer.ts';
import { draftOf, partsOf } from './parts.ts';
import {
  ANSWER_INSTRUCTIONS,
  answerRequest,
  type Briefing,
  MINUTES_EXAMPLES,
  MINUTES_INSTRUCTIONS,
  presenceRequest,
  REMARK_BRIEFINGS,
} from './prompts.ts';
import { loadRater, type Rate } from './rater.ts';
import { holdsAnswer, weightedSpeech, writeReply } from './reply.ts';
import { speechEmbeddings } from './speech.ts';
import type { Answering, Draft, Drafting, Excerpt, Inquiry, Writer } from './writer.ts';

/** Forms and lists of notes written side by side. Each row's cache takes about 55 MB with the default model. */
const ROWS = 12;
/** Reading's share of a passage's time, for the progress bar. */
const READING_SHARE = 0.7;

export type LocalWriterOptions = Task & { model?: string; adapter?: string } & Compute;

/** `onStates` hears of the model's states along the line of each remark, from which a rater is trained. */
type Watching = { onStates?(states: readonly Float32Array[], excerpt: number): void };

/** An instruction model on this machine, steered through a form. */
export class LocalWriter implements Writer {
  private readonly prefixes = new Map<string, KeyValueCache>();

  private constructor(
    private readonly model: LanguageModel,
    private readonly tokenizer: Tokenizer,
    private readonly chat: ChatFormat,
    private readonly isTuned: boolean,
    private readonly rate: Rate | undefined,
  ) {}

  static async load(options: LocalWriterOptions): Promise<LocalWriter> {
    const adapter = options.adapter === undefined ? undefined : loadAdapter(options.adapter);
    const rate = adapter && loadRater(options.adapter!, adapter);
    const checkpoint = new Checkpoint(await resolveModel(options.model ?? adapter?.card?.base ?? writerModel, options));
    options.onProgress?.({ stage: 'Loading the writer', done: 0, total: 0 });
    const tokenizer = new Tokenizer(checkpoint);
    const chat = new ChatFormat(checkpoint, tokenizer);
    return new LocalWriter(
      await LanguageModel.load(checkpoint, { ...options, adapter }),
      tokenizer,
      chat,
      adapter !== undefined,
      rate,
    );
  }

  async draft(excerpts: readonly Excerpt[], language: Language, drafting: Drafting & Watching = {}): Promise<Draft[]> {
    const usual = { instructions: MINUTES_INSTRUCTIONS, examples: this.adapts(language) ? [] : MINUTES_EXAMPLES };
    const briefings = excerpts.map(({ only, remark }) =>
      only && only !== 'note' && remark !== undefined && !this.adapts(language) ? REMARK_BRIEFINGS[only] : usual,
    );
    const drafts: Draft[] = [];
    for (const briefing of new Set(briefings)) {
      const places = [...briefings.keys()].filter((at) => briefings[at] === briefing);
      const onDraft = async (draft: Draft, at: number): Promise<void> => {
        drafts[places[at]!] = draft;
        await drafting.onDraft?.(draft, places[at]!);
      };
      const onStates: Watching['onStates'] = (states, at) => drafting.onStates?.(states, places[at]!);
      const own = places.map((at) => excerpts[at]!);
      await this.draftBehind(briefing, own, language, { ...drafting, onDraft, onStates });
    }
    return drafts;
  }

  /** An adapter takes the place of the examples, but it was trained on English alone. */
  private adapts(language: Language): boolean {
    return this.isTuned && language === 'en';
  }

  private async draftBehind(
    { instructions, examples }: Briefing,
    excerpts: readonly Excerpt[],
    language: Language,
    { signal, onProgress, onDraft, onStates }: Drafting & Watching,
  ): Promise<void> {
    const { model, tokenizer } = this;
    const { before, after } = this.chat.frame(instructions, examples);
    const prefix = await this.briefed(before, { signal, onProgress });
    const adapted = this.adapts(language);
    const jobs = excerpts.flatMap((excerpt, at) => {
      const prompt = (): Prompt => [speechEmbeddings(excerpt, { tokenizer, embed: model.embed })];
      const rate: Rate = (kind, states) => {
        onStates?.(states, at);
        return this.rate?.(kind, states);
      };
      return partsOf(excerpt, language, tokenizer, adapted, rate).map(({ request, script }) => ({
        at,
        prompt,
        request: [...tokenizer.encode(request), ...after],
        adapted,
        script: (first: Prediction) => script(new Pen(tokenizer, first)),
      }));
    });
    const written = excerpts.map((): Partial<Draft>[] => []);
    const onResult = async (part: Partial<Draft>, job: number): Promise<void> => {
      const { at } = jobs[job]!;
      const isLast = written[at]!.push(part) === jobs.filter((other) => other.at === at).length;
      if (isLast) await onDraft?.(draftOf(written[at]!), at);
    };
    const onStep = (read: number, written: number): void =>
      onProgress?.({
        stage: stageOf(excerpts[0]),
        done: READING_SHARE * read + (1 - READING_SHARE) * written,
        total: jobs.length,
      });
    await runScripts(model.batch(ROWS, prefix, { signal }), jobs, { signal, onStep, onResult });
  }

  async answer(inquiry: Inquiry, language: Language, { signal, onProgress, onSentence }: Answering): Promise<void> {
    const { model, tokenizer } = this;
    const { before, after } = this.chat.frame(ANSWER_INSTRUCTIONS);
    const prefix = await this.briefed(before, { signal });
    const { tokens, bias } = weightedSpeech(inquiry, tokenizer);
    const { question, most } = inquiry;
    const prompt = (): Prompt => [tokens];
    const turn = (request: string): number[] => [...tokenizer.encode(request), ...after];
    const onRead = (done: number, total: number): void =>
      onProgress?.({ stage: 'Answering', done: READING_SHARE * done, total });
    const batch = model.batch(1, prefix, { signal, onRead });
    const presence: Job<boolean> = {
      prompt,
      *script() {
        return holdsAnswer(new Pen(tokenizer, yield turn(presenceRequest(question, most))));
      },
    };
    const reply: Job<void> = {
      prompt,
      bias,
      // The question is no part of the prompt, so that it too attends by relevance.
      *script() {
        yield* writeReply(new Pen(tokenizer, yield turn(answerRequest(question, most, language))), most, onSentence);
      },
    };
    const [isPresent] = await runScripts(batch, [presence], { signal });
    if (isPresent) await runScripts(batch, [reply], { signal });
  }

  /** Instructions are read once, and their cache is kept. */
  private async briefed(tokens: readonly number[], { signal, onProgress }: Task): Promise<KeyValueCache> {
    const onRead = (done: number, total: number): void => onProgress?.({ stage: 'Briefing the writer', done, total });
    const prefix = this.prefixes.get(tokens.join()) ?? (await this.model.readPrefix(tokens, { signal, onRead }));
    this.prefixes.set(tokens.join(), prefix);
    return prefix;
  }
}

function stageOf(excerpt?: Excerpt): string {
  if (excerpt?.isAside) return 'Naming the topics';
  return excerpt?.only ? 'Wording each point and task' : 'Writing the minutes';
}
