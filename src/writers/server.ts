import { evenParts } from '../core/arrays.ts';
import type { Task } from '../core/progress.ts';
import type { ItemKind, Language } from '../core/types.ts';
import { splitSentences } from '../transcript/sentences.ts';
import { fold, wordsOf } from '../transcript/terms.ts';
import { countWords, tidy } from '../transcript/words.ts';
import { asField } from './form.ts';
import { type Prompt, ServerChat, type ServerOptions } from './server-chat.ts';
import { TooLongError } from './server-failures.ts';
import { answerPrompt, type MinutesReply, minutesPrompt, translationPrompt } from './server-prompts.ts';
import type { Answering, Draft, DraftItem, Drafting, Excerpt, Inquiry, Writer } from './writer.ts';

/**
 * A server gives no probability for an item, so all have this one. It is about the highest at which a decision or an
 * action still needs some sign of one in the speech, and cannot stand on the model's word alone.
 */
const CONFIDENCE = 0.75;
/** In a longer item nearly any name or figure is somewhere in the cited speech, so it is treated as one that ran on. */
const MOST_WORDS = 50;
const LINES_A_TRANSLATION = 12;
/** What models write in place of an empty list or a null. */
const NOTHING = /^(?:none|null|n\/a|nobody|unknown|no deadline|not specified|-)?\.?$/i;

/** A model behind an OpenAI-compatible server. Requests go one at a time, as a server on one GPU takes them. */
export class ServerWriter implements Writer {
  private readonly chat: ServerChat;

  constructor(options: ServerOptions) {
    this.chat = new ServerChat(options);
  }

  async draft(excerpts: readonly Excerpt[], language: Language, task: Drafting = {}): Promise<Draft[]> {
    const drafts: Draft[] = [];
    for (const [at, excerpt] of excerpts.entries()) {
      task.onProgress?.({ stage: 'Writing the minutes', done: at, total: excerpts.length });
      const replies = await this.askInParts(
        excerpt.sentences,
        (sentences) => {
          const notes = Math.ceil((excerpt.notes * sentences.length) / excerpt.sentences.length);
          return minutesPrompt({ ...excerpt, sentences, notes }, language);
        },
        task,
      );
      const draft = { title: tidy(replies[0]!.topic), items: replies.flatMap((reply) => itemsOf(reply, excerpt)) };
      drafts.push(draft);
      await task.onDraft?.(draft, at);
    }
    return drafts;
  }

  async answer(inquiry: Inquiry, language: Language, task: Answering): Promise<void> {
    task.onProgress?.({ stage: 'Writing the answer', done: 0, total: 0 });
    const replies = await this.askInParts(
      inquiry.sentences,
      (sentences) => answerPrompt({ ...inquiry, sentences }, language),
      task,
    );
    // Each part's first sentence comes before any part's second, so that a late correction is not crowded out.
    const written = replies.flatMap(({ sentences }) =>
      lines(sentences.flatMap(splitSentences))
        .filter((text) => !runsOn(text))
        .map((text, rank) => ({ text, rank })),
    );
    const kept = new Set(written.toSorted((a, b) => a.rank - b.rank).slice(0, inquiry.most));
    for (const sentence of written) if (kept.has(sentence)) task.onSentence(sentence.text);
  }

  /** One unchecked translation for each text, in order. */
  async translate(texts: readonly string[], from: Language, to: Language, task: Task = {}): Promise<string[]> {
    const translations: string[] = [];
    for (const batch of evenParts(texts, Math.ceil(texts.length / LINES_A_TRANSLATION))) {
      task.onProgress?.({ stage: 'Translating', done: translations.length, total: texts.length });
      const replies = await this.askInParts(batch, (part) => translationPrompt(part, from, to), task);
      translations.push(...replies.flatMap((reply) => Object.values(reply).map(tidy)));
    }
    return translations;
  }

  /** Asks about all the pieces at once or, if that or its reply is too long, about each half in turn. */
  private async askInParts<Piece, Reply>(
    pieces: readonly Piece[],
    prompt: (part: readonly Piece[]) => Prompt<Reply>,
    task: Task,
  ): Promise<Reply[]> {
    try {
      return [await this.chat.ask(prompt(pieces), task)];
    } catch (error) {
      if (!(error instanceof TooLongError) || pieces.length < 2) throw error;
      const replies: Reply[] = [];
      for (const half of evenParts(pieces, 2)) replies.push(...(await this.askInParts(half, prompt, task)));
      return replies;
    }
  }
}

const stated = (text: string | null): string | null => (NOTHING.test(tidy(text ?? '')) ? null : tidy(text ?? ''));
const runsOn = (text: string): boolean => countWords(text) > MOST_WORDS;
const lines = (texts: readonly string[]): string[] => [...new Set(texts.flatMap((text) => stated(text) ?? []))];

function itemsOf({ decisions, actions, problems, notes }: MinutesReply, excerpt: Excerpt): DraftItem[] {
  const item =
    (kind: ItemKind) =>
    (text: string): DraftItem => ({ kind, text, confidence: CONFIDENCE, ...(runsOn(text) && { unfinished: true }) });
  return [
    ...lines(decisions).map(item('decision')),
    ...actions.flatMap(({ task, owner, due }) =>
      lines([task]).map((text) => ({
        ...item('action')(text),
        owner: labelOf(stated(owner), excerpt.owners),
        due: stated(due),
      })),
    ),
    ...lines(problems).map(item('problem')),
    ...lines(notes).slice(0, excerpt.notes).map(item('note')),
  ];
}

/** "Ana" is the one Ana on offer. Any other name stays as written, so that the review sees that the writer disagrees. */
function labelOf(name: string | null, owners: readonly string[]): string | null {
  if (name === null) return null;
  const holdsName = (owner: string): boolean =>
    wordsOf(fold(name)).every((word) => wordsOf(fold(owner)).includes(word));
  const fitting = owners.filter(holdsName);
  return owners.find((owner) => asField(owner) === name) ?? (fitting.length === 1 ? fitting[0]! : name);
}
