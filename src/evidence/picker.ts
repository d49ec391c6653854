import type { Task } from '../core/progress.ts';
import type { Meeting } from './meeting.ts';
import { Tagger, type TaggerOptions } from './tagger.ts';

/** The order of the classifier's outputs. */
export const PICKER_LABELS = ['major', 'neither', 'minor'] as const;

/** What a lesser point is worth, beside one that could stand in the summary. */
const MINOR = 0.4;

/** Hears which sentences make a clear point that belongs in the notes. */
export class Picker {
  private constructor(private readonly tagger: Tagger) {}

  static async load(options: TaggerOptions): Promise<Picker> {
    return new Picker(await Tagger.load(options));
  }

  /** The salience of each sentence of the meeting, in order, from 0 to 1. */
  async saliences({ lines }: Meeting, task: Task = {}): Promise<number[]> {
    const sentences = lines.flatMap((line) => line.sentences);
    const tags = await this.tagger.tag(sentences, 'Listening for the main points', task);
    return tags.map(([major, , minor]) => major + MINOR * minor);
  }

  release(): Promise<void> {
    return this.tagger.release();
  }
}
