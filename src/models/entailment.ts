import type { Session } from '../nn/runtime.ts';
import { pickRows } from '../nn/shapes.ts';
import type { Checkpoint } from './checkpoint.ts';
import {
  type DebertaConfig,
  deberta,
  debertaClassifier,
  debertaConfig,
  debertaEmbedder,
  debertaFeeds,
  debertaMarks,
} from './deberta.ts';
import { buildSession, type NetworkOptions } from './network.ts';
import { Tokenizer } from './tokenizer.ts';

/** Makes one sequence of a premise and a claim, with only as much of the premise as the model has room for. */
export function pairTokenizer(checkpoint: Checkpoint): (premise: string, claim: string) => number[] {
  const tokenizer = new Tokenizer(checkpoint);
  const { start, end } = debertaMarks(checkpoint, tokenizer);
  const room = debertaConfig(checkpoint).max_position_embeddings - 3;
  return (premise, claim) => {
    const claimed = tokenizer.encode(claim).slice(0, room / 2);
    return [start, ...tokenizer.encode(premise).slice(0, room - claimed.length), end, ...claimed, end];
  };
}

/** A DeBERTa that was trained to tell whether one text follows from another. */
export class Entailment {
  private constructor(
    private readonly config: DebertaConfig,
    private readonly embed: (premise: string, claim: string) => Float32Array,
    private readonly session: Session,
    readonly isTuned: boolean,
  ) {}

  static async load(checkpoint: Checkpoint, options: NetworkOptions): Promise<Entailment> {
    const config = debertaConfig(checkpoint);
    const [tokenize, read] = [pairTokenizer(checkpoint), debertaEmbedder(checkpoint)];
    const embed = (premise: string, claim: string): Float32Array => read(tokenize(premise, claim));
    const session = await buildSession(checkpoint, options, (net) => ({
      logits: debertaClassifier(net, pickRows(deberta(net, config), net.graph.integers([0]))),
    }));
    return new Entailment(config, embed, session, options.adapter !== undefined);
  }

  /** The log odds that the claim follows from the premise. */
  async follows(premise: string, claim: string): Promise<number> {
    const { logits } = await this.session.run(debertaFeeds(this.config, this.embed(premise, claim)));
    const { entailment } = this.config.label2id;
    const others = logits!.data.filter((_, label) => label !== entailment);
    return logits!.data[entailment]! - Math.log(others.reduce((total, logit) => total + Math.exp(logit), 0));
  }

  release(): Promise<void> {
    return this.session.release();
  }
}
