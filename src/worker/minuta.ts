import { checkQuestion } from '../answers/question.ts';
import { InputError } from '../core/errors.ts';
import type { Streaming, Task } from '../core/progress.ts';
import type { Answer, Minutes } from '../core/types.ts';
import type { Condensed } from '../minutes/condense.ts';
import type { Explanation } from '../minutes/explain.ts';
import {
  type AskChoices,
  askSettings,
  type CondenseSettings,
  checkEngineOptions,
  condenseSettings,
  type EngineOptions,
  type ExplainChoices,
  explainSettings,
  type MinutesOptions,
  minutesSettings,
} from '../minutes/options.ts';
import { type ReadOptions, readTranscript, type Source } from '../transcript/read.ts';
import { WorkerProcess } from './client.ts';
import type { InputOf, OperationName, OutputOf } from './messages.ts';

export type SummarizeOptions = ReadOptions &
  MinutesOptions &
  Streaming<Minutes> & {
    /** Each gets a section of the minutes, with its answer. */
    questions?: string[];
  };

export type CondenseOptions = ReadOptions & CondenseSettings & Task;
export type ExplainOptions = ReadOptions & ExplainChoices & Task;
export type AskOptions = ReadOptions & AskChoices & Streaming<Answer>;

/**
 * Writes minutes and answers questions. The models are loaded at the first call that needs them, in another process, and the large ones are kept until `close`.
 *
 * @example
 * const minuta = new Minuta();
 * const minutes = await minuta.summarize('call.vtt', { date: '2025-03-11' });
 * await minuta.close();
 */
export class Minuta {
  private readonly engine: EngineOptions;
  private readonly worker = new WorkerProcess();

  constructor(options: EngineOptions = {}) {
    this.engine = checkEngineOptions(options);
  }

  /** Several sources are the parts of one meeting. Calls made at the same time take turns. */
  async summarize(source: Source | Source[], options: SummarizeOptions = {}): Promise<Minutes> {
    const settings = minutesSettings(options);
    const questions = (options.questions ?? []).map(checkQuestion);
    if (settings.method === 'paper' && questions.length > 0)
      throw new InputError("The paper's method writes only a summary. For questions, use minuta ask --method paper.");
    const { transcript, warnings } = await readTranscript(source, options);
    const minutes = await this.run('summarize', { transcript, settings, questions }, options);
    return { ...minutes, warnings: [...warnings, ...minutes.warnings] };
  }

  /**
   * A short cited answer, or that none was found. Questions about one meeting share the work of preparing it. Given
   * finished minutes, a question for all the decisions or actions is answered from those, and reading options are not used.
   */
  async ask(source: Source | Source[] | Minutes, question: string, options: AskOptions = {}): Promise<Answer> {
    const [asked, settings] = [checkQuestion(question), askSettings(options)];
    if (typeof source === 'object' && 'decisions' in source)
      return this.run('ask', { transcript: source.transcript, question: asked, minutes: source, settings }, options);
    const { transcript, warnings } = await readTranscript(source, options);
    const answer = await this.run('ask', { transcript, question: asked, settings }, options);
    return { ...answer, warnings: [...warnings, ...answer.warnings] };
  }

  /** The meeting's own words with speakers and times, cut to a budget of tokens, to paste into any language model. */
  async condense(source: Source | Source[], options: CondenseOptions): Promise<Condensed & { warnings: string[] }> {
    const settings = condenseSettings(options);
    const { transcript, warnings } = await readTranscript(source, options);
    return { ...(await this.run('condense', { transcript, settings }, options)), warnings };
  }

  /** Each token's scores, the anchors, the buckets and relevance to a question. `renderExplanation` draws them. */
  async explain(source: Source | Source[], options: ExplainOptions = {}): Promise<Explanation> {
    const settings = explainSettings(options);
    const { transcript, warnings } = await readTranscript(source, options);
    const explanation = await this.run('explain', { transcript, settings }, options);
    return { ...explanation, warnings: [...warnings, ...explanation.warnings] };
  }

  /** Frees the models' memory. Calls that have not finished are rejected. */
  close(): Promise<void> {
    return this.worker.close();
  }

  private run<Name extends OperationName>(
    operation: Name,
    input: InputOf<Name>,
    task: Streaming<OutputOf<Name>>,
  ): Promise<OutputOf<Name>> {
    return this.worker.run({ type: 'run', engine: this.engine, operation, input }, task);
  }
}
