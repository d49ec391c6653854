import { z } from 'zod';
import { attend, causalMask, type Memory, splitHeads } from '../nn/attention.ts';
import { op, type Tensor } from '../nn/graph.ts';
import { add, gelu, layerNorm, scale, shift } from '../nn/ops.ts';
import { joinSizes, reshape, shapeOf, sizeOf } from '../nn/shapes.ts';
import type { Checkpoint } from './checkpoint.ts';
import type { Network } from './network.ts';
import type { Sequence } from './sequences.ts';

const configSchema = z.object({
  model_type: z.literal('bart'),
  activation_function: z.literal('gelu'),
  scale_embedding: z.literal(false).optional(),
  d_model: z.int(),
  encoder_layers: z.int(),
  decoder_layers: z.int(),
  encoder_attention_heads: z.int(),
  decoder_attention_heads: z.int(),
  max_position_embeddings: z.int(),
  bos_token_id: z.int(),
  eos_token_id: z.int(),
  decoder_start_token_id: z.int(),
});

/** `embedding` names the module whose weight serves both as the token table and as the output layer. */
export type BartConfig = z.infer<typeof configSchema> & { embedding: string };

export function bartConfig(checkpoint: Checkpoint): BartConfig {
  const embedding = checkpoint.tied(
    'model.shared',
    'model.decoder.embed_tokens',
    'model.encoder.embed_tokens',
    'lm_head',
  );
  return { ...checkpoint.config(configSchema), embedding };
}

/** Joint attention (Liu et al., 2023, equation 6): the decoder's scores become `keyScale * QK^T / sqrt(d) + bias`. */
export type Joint = {
  /** 1 - beta. */
  keyScale: Tensor;
  /** beta * relevance, with padding masked: [sources, 1, 1, chunks * tokens]. Its shape says how rows are joined. */
  bias: Tensor;
};

/** Returns what each decoder layer attends to. Each row is a chunk, encoded alone. padding: [rows, 1, 1, tokens]. */
export function bartEncoder(
  net: Network,
  config: BartConfig,
  source: Sequence,
  padding: Tensor,
  { keyScale, bias }: Joint,
): Memory[] {
  const batch = shapeOf(source.embeddings, 0, 2);
  const heads = config.encoder_attention_heads;
  let x = embed(net, config, 'model.encoder', source);
  for (let index = 0; index < config.encoder_layers; index++) {
    const layer = `model.encoder.layers.${index}`;
    const own = { ...project(net, `${layer}.self_attn`, x, batch, heads), bias: padding };
    x = attention(net, config, `${layer}.self_attn`, x, batch, heads, [own]).x;
    x = feedForward(net, layer, x);
  }
  const joined = joinSizes(bias, [sizeOf(bias, 0), sizeOf(bias, 3)]);
  return Array.from({ length: config.decoder_layers }, (_, index) => {
    const module = `model.decoder.layers.${index}.encoder_attn`;
    const { keys, values } = project(net, module, x, joined, config.decoder_attention_heads);
    // Scaling the keys once spares scaling the scores at every step of decoding.
    return { keys: scale(keys, keyScale), values, bias };
  });
}

export type Decoded = {
  /** [rows * tokens, width]. */
  hidden: Tensor;
  /** The keys and values of the new tokens, for each layer. */
  added: Memory[];
  /** The last layer's weights over the source: [rows, heads, tokens, source tokens]. */
  crossAttention: Tensor;
};

/** `mask` says which of a row's new tokens each of them sees. Default: those up to itself. */
export function bartDecoder(
  net: Network,
  config: BartConfig,
  target: Sequence,
  source: Memory[],
  past?: Memory[],
  mask: Tensor = causalMask(shapeOf(target.embeddings, 0, 2)),
): Decoded {
  const batch = shapeOf(target.embeddings, 0, 2);
  const heads = config.decoder_attention_heads;
  const added: Memory[] = [];
  let x = embed(net, config, 'model.decoder', target);
  let crossAttention = x;
  for (const [index, encoded] of source.entries()) {
    const layer = `model.decoder.layers.${index}`;
    const own = { ...project(net, `${layer}.self_attn`, x, batch, heads), bias: mask };
    added.push(own);
    x = attention(net, config, `${layer}.self_attn`, x, batch, heads, past ? [past[index]!, own] : [own]).x;
    ({ x, weights: crossAttention } = attention(net, config, `${layer}.encoder_attn`, x, batch, heads, [encoded]));
    x = feedForward(net, layer, x);
  }
  return { hidden: x, added, crossAttention };
}

export function bartLogits(net: Network, config: BartConfig, hidden: Tensor): Tensor {
  const logits = net.logits(config.embedding, hidden);
  return net.has('final_logits_bias') ? shift(logits, net.weight('final_logits_bias')) : logits;
}

function embed(net: Network, config: BartConfig, stack: string, { embeddings, positions }: Sequence): Tensor {
  // BART's table of positions has two unused rows at its start.
  const rows = op('Add', [positions, net.graph.integers([2])]);
  const placed = add(embeddings, op('Gather', [net.weight(`${stack}.embed_positions.weight`), rows]));
  return norm(net, `${stack}.layernorm_embedding`, reshape(placed, [-1, config.d_model]));
}

function project(net: Network, module: string, x: Tensor, batch: Tensor, heads: number): Memory {
  return {
    keys: splitHeads(net.linear(`${module}.k_proj`, x), batch, heads),
    values: splitHeads(net.linear(`${module}.v_proj`, x), batch, heads),
  };
}

function attention(
  net: Network,
  config: BartConfig,
  module: string,
  x: Tensor,
  batch: Tensor,
  heads: number,
  memories: Memory[],
): { x: Tensor; weights: Tensor } {
  const query = splitHeads(net.linear(`${module}.q_proj`, x), batch, heads);
  const { output, weights } = attend(query, memories, { batch, heads, size: config.d_model / heads });
  return { x: norm(net, `${module}_layer_norm`, add(x, net.linear(`${module}.out_proj`, output))), weights };
}

function feedForward(net: Network, layer: string, x: Tensor): Tensor {
  const y = net.linear(`${layer}.fc2`, gelu(net.linear(`${layer}.fc1`, x)));
  return norm(net, `${layer}.final_layer_norm`, add(x, y));
}

function norm(net: Network, module: string, x: Tensor): Tensor {
  return layerNorm(x, net.weight(`${module}.weight`), net.weight(`${module}.bias`), 1e-5);
}
