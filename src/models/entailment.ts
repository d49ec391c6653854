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

/** A DeBERTa that was trained to tell whether one text follows from another. */
export class Entailment {
  private constructor(
    private readonly config: DebertaConfig,
    private readonly embed: (premise: string, claim: string) => Float32Array,
    private readonly session: Session,
  ) {}

  static async load(checkpoint: Checkpoint, options: NetworkOptions): Promise<Entailment> {
    const config = debertaConfig(checkpoint);
    const tokenizer = new Tokenizer(checkpoint);
    const { start, end } = debertaMarks(checkpoint, tokenizer);
    const read = debertaEmbedder(checkpoint);
    const room = config.max_position_embeddings - 3;
    const embed = (premise: string, claim: string): Float32Array => {
      const claimed = tokenizer.encode(claim).slice(0, room / 2);
      return read([start, ...tokenizer.encode(premise).slice(0, room - claimed.length), end, ...claimed, end]);
    };
    const session = await buildSession(checkpoint, options, (net) => ({
      logits: debertaClassifier(net, pickRows(deberta(net, config), net.graph.integers([0]))),
    }));
    return new Entailment(config, embed, session);
  }

  /** The log odds that the claim follows from the premise, of which only as much is read as the model has room for. */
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
