import { existsSync, readFileSync } from 'node:fs';
import { Template } from '@huggingface/jinja';
import { z } from 'zod';
import type { Checkpoint } from './checkpoint.ts';
import { readModelJson } from './json.ts';
import type { Tokenizer } from './tokenizer.ts';

const SLOT = '\u{E000}';
const token = z.string().nullish().catch(undefined);
const configSchema = z.object({ bos_token: token, eos_token: token });

/** A model's own way of marking turns. The turns' text is encoded apart from the marks, so it can never pose as one. */
export class ChatFormat {
  private readonly source: string;
  private readonly tokens: z.infer<typeof configSchema>;

  constructor(
    checkpoint: Checkpoint,
    private readonly tokenizer: Tokenizer,
  ) {
    const [file, config] = [checkpoint.path('chat_template.jinja'), checkpoint.path('tokenizer_config.json')];
    this.tokens = readModelJson(config, configSchema);
    this.source = existsSync(file)
      ? readFileSync(file, 'utf8')
      : readModelJson(config, z.object({ chat_template: z.string('An instruction model is needed') })).chat_template;
  }

  /** The tokens before and after the text of a last user turn, which follows the instructions and the examples. */
  frame(
    instructions: string,
    examples: readonly { ask: string; reply: string }[] = [],
  ): { before: number[]; after: number[] } {
    const turns = [
      ['system', instructions],
      ...examples.flatMap(({ ask, reply }) => [
        ['user', ask],
        ['assistant', reply],
      ]),
      ['user', ''],
    ] as [string, string][];
    // Without this switch SmolLM3's template adds today's date, and the same meeting would get other minutes tomorrow.
    const override = this.source.includes('/system_override') ? '/system_override' : '';
    const messages = turns.map(([role], at) => ({ role, content: at === 0 ? SLOT + override : SLOT }));
    const marks = new Template(this.source)
      .render({ ...this.tokens, messages, add_generation_prompt: true, enable_thinking: false })
      .split(SLOT)
      .map((text) => this.encodeMarks(text));
    const before = turns.flatMap(([, text], at) => [...marks[at]!, ...this.tokenizer.encode(text)]);
    return { before, after: marks.at(-1)! };
  }

  /** The token that ends a reply. */
  get end(): number[] {
    return this.encodeMarks(this.tokens.eos_token ?? '');
  }

  private encodeMarks(text: string): number[] {
    const { controls } = this.tokenizer;
    return text.split(/(<[^<>\s]+>)/).flatMap((part) => controls.get(part) ?? this.tokenizer.encode(part));
  }
}
