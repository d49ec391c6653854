import { z } from 'zod';
import { attend, splitHeads } from '../nn/attention.ts';
import { op, type Tensor } from '../nn/graph.ts';
import { add, gelu, layerNorm, shift } from '../nn/ops.ts';
import { reshape, shapeOf } from '../nn/shapes.ts';
import type { Checkpoint } from './checkpoint.ts';
import type { Network } from './network.ts';
import type { Sequence } from './sequences.ts';

const configSchema = z.object({
  model_type: z.enum(['bert', 'roberta']),
  hidden_act: z.literal('gelu'),
  position_embedding_type: z.literal('absolute').optional(),
  hidden_size: z.int(),
  num_hidden_layers: z.int(),
  num_attention_heads: z.int(),
  max_position_embeddings: z.int(),
  layer_norm_eps: z.number(),
  pad_token_id: z.int(),
});

/** `firstPosition` is the row of the position table that the first token takes, which is all that sets RoBERTa apart. */
export type BertConfig = z.infer<typeof configSchema> & { firstPosition: number };

export function bertConfig(checkpoint: Checkpoint): BertConfig {
  const config = checkpoint.config(configSchema);
  return { ...config, firstPosition: config.model_type === 'roberta' ? config.pad_token_id + 1 : 0 };
}

type Parts = {
  norm(module: string, x: Tensor): Tensor;
  /** The rest of a layer, given its input and what it attended to. */
  afterAttention(layer: string, x: Tensor, attended: Tensor): Tensor;
};

/** What DeBERTa keeps of BERT: the two differ only in positions and attention. */
export function bertParts(net: Network, epsilon: number): Parts {
  const norm = (module: string, x: Tensor): Tensor =>
    layerNorm(x, net.weight(`${module}.LayerNorm.weight`), net.weight(`${module}.LayerNorm.bias`), epsilon);
  const residual = (module: string, x: Tensor, y: Tensor): Tensor =>
    norm(module, add(x, net.linear(`${module}.dense`, y)));
  const afterAttention: Parts['afterAttention'] = (layer, x, attended) => {
    const y = residual(`${layer}.attention.output`, x, attended);
    return residual(`${layer}.output`, y, gelu(net.linear(`${layer}.intermediate.dense`, y)));
  };
  return { norm, afterAttention };
}

/** padding: [rows, 1, 1, tokens]. Returns [rows * tokens, width]. */
export function bert(net: Network, config: BertConfig, { embeddings, positions }: Sequence, padding: Tensor): Tensor {
  const { hidden_size: width, num_attention_heads: heads } = config;
  const batch = shapeOf(embeddings, 0, 2);
  const { norm, afterAttention } = bertParts(net, config.layer_norm_eps);
  const lookUp = (table: string, rows: Tensor): Tensor =>
    op('Gather', [net.weight(`embeddings.${table}_embeddings.weight`), rows]);

  const placed = add(
    embeddings,
    lookUp('position', op('Add', [positions, net.graph.integers([config.firstPosition])])),
  );
  let x = norm('embeddings', reshape(shift(placed, lookUp('token_type', net.graph.integers([0]))), [-1, width]));
  for (let index = 0; index < config.num_hidden_layers; index++) {
    const layer = `encoder.layer.${index}`;
    const project = (name: string): Tensor =>
      splitHeads(net.linear(`${layer}.attention.self.${name}`, x), batch, heads);
    const own = { keys: project('key'), values: project('value'), bias: padding };
    x = afterAttention(layer, x, attend(project('query'), [own], { batch, heads, size: width / heads }).output);
  }
  return x;
}
