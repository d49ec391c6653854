import { packageFile } from '../core/paths.ts';
import type { Task } from '../core/progress.ts';
import { loadAdapter } from '../models/adapter.ts';
import { Checkpoint } from '../models/checkpoint.ts';
import { reconstructorModel } from '../models/hub/known.ts';
import { resolveModel } from '../models/hub/resolve.ts';
import type { Compute } from '../models/network.ts';
import { Tokenizer } from '../models/tokenizer.ts';
import type { Sentence } from '../transcript/clean.ts';
import { type Aggregation, chooseAnchors } from './anchors.ts';
import { Retracer } from './retrace.ts';
import { salience } from './salience.ts';
import { type Scorer, scoreWindows } from './scorers.ts';
import { type MeetingTokens, type Place, tokenizeMeeting, type Window, windowsOf } from './windows.ts';

export type AnchorOptions = {
  window: number;
  views: number;
  anchorRatio: number;
  aggregation: Aggregation;
  /** Default: `scaled-attention`. */
  scorer?: Scorer;
};

/** The first half of Reconstruct before Summarize: from a meeting's sentences to its anchors. */
export class Reconstructor {
  private constructor(
    readonly tokenizer: Tokenizer,
    readonly retracer: Retracer,
    /** The meetings that its adapter was trained on. */
    readonly trainedOn: readonly string[],
  ) {}

  /** `adapter` is a folder; its card names the base model. Default: the one that ships with minuta. */
  static async load(options: Task & { adapter?: string } & Compute): Promise<Reconstructor> {
    const adapter = loadAdapter(options.adapter ?? packageFile('adapters', 'reconstructor'));
    const checkpoint = new Checkpoint(await resolveModel(adapter.card?.base ?? reconstructorModel, options));
    const retracer = await Retracer.load(checkpoint, { ...options, adapter });
    return new Reconstructor(new Tokenizer(checkpoint), retracer, adapter.card?.meetings ?? []);
  }

  /** The word behind each anchor, strongest first. */
  async anchors(sentences: readonly Sentence[], options: AnchorOptions, task?: Task): Promise<Place[]> {
    const meeting = tokenizeMeeting(sentences, this.tokenizer);
    const windows = windowsOf(meeting, options.window, options.views);
    const { scorer = 'scaled-attention' } = options;
    const scored = await scoreWindows(scorer, meeting, windows, options.window, (some) =>
      this.retracer.trace(meeting, some, task),
    );
    return anchorsFrom(meeting, windows, scored, options).map((at) => meeting.places[at]!);
  }
}

/** The positions of the anchors, strongest first, given a scorer's raw scores for each window. */
export function anchorsFrom(
  meeting: MeetingTokens,
  windows: readonly Window[],
  raw: readonly Float32Array[],
  { anchorRatio, aggregation }: Pick<AnchorOptions, 'anchorRatio' | 'aggregation'>,
): number[] {
  const scores = raw.map((one, at) => salience(meeting, windows[at]!, one));
  return chooseAnchors(meeting, windows, scores, anchorRatio, aggregation);
}
