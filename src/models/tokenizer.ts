import { Tokenizer as Vocabulary } from '@huggingface/tokenizers';
import { z } from 'zod';
import type { Checkpoint } from './checkpoint.ts';
import { readModelJson } from './json.ts';

const fileSchema = z.looseObject({ added_tokens: z.array(z.object({ id: z.int(), content: z.string() })) });

export class Tokenizer {
  /** The control tokens, such as `<|im_end|>`, by their spelling. */
  readonly controls: ReadonlyMap<string, number>;
  private readonly vocabulary: Vocabulary;
  private readonly controlTokens: ReadonlySet<number>;

  constructor(checkpoint: Checkpoint) {
    const file = readModelJson(checkpoint.path('tokenizer.json'), fileSchema);
    this.controls = new Map(file.added_tokens.map(({ content, id }) => [content, id]));
    this.controlTokens = new Set(this.controls.values());
    // Hidden from the vocabulary, a control token cannot be spelled by a transcript.
    this.vocabulary = new Vocabulary({ ...file, added_tokens: [] }, {});
  }

  isControl(token: number): boolean {
    return this.controlTokens.has(token);
  }

  encode(text: string): number[] {
    return this.vocabulary.encode(text, { add_special_tokens: false }).ids;
  }

  decode(tokens: readonly number[]): string {
    return tokens.length === 0 ? '' : this.vocabulary.decode([...tokens], { clean_up_tokenization_spaces: false });
  }
}
