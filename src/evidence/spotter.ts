import type { Task } from '../core/progress.ts';
import { type Meeting, type Spot, says } from './meeting.ts';
import { Tagger, type TaggerOptions } from './tagger.ts';

/** The order of the classifier's outputs. */
export const SPOTTER_LABELS = ['task', 'neither', 'decision'] as const;

/** Hears where work is taken on and where something is settled. */
export class Spotter {
  private constructor(private readonly tagger: Tagger) {}

  static async load(options: TaggerOptions): Promise<Spotter> {
    return new Spotter(await Tagger.load(options));
  }

  /** One for each sentence of the meeting, in order. */
  async spots(meeting: Meeting, task: Task = {}): Promise<Spot[]> {
    const sentences = meeting.lines.flatMap((line) => line.sentences);
    const tags = await this.tagger.tag(sentences, 'Listening for tasks and decisions', task);
    // "I'll move the meeting to nine" both settles and takes on, but a sentence has one label.
    return tags.map(([action, , decision], at) => ({
      action: action + (says(meeting, sentences[at]!, 'promise') ? decision : 0),
      decision,
    }));
  }

  release(): Promise<void> {
    return this.tagger.release();
  }
}
