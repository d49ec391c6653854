import { z } from 'zod';
import { attend, causalMask, type Memory, splitHeads } from '../nn/attention.ts';
import { op, type Tensor } from '../nn/graph.ts';
import { DATA_TYPES } from '../nn/onnx.ts';
import { add, multiply, rmsNorm, rotate, silu } from '../nn/ops.ts';
import { pickRows, reshape, shapeOf } from '../nn/shapes.ts';
import type { Checkpoint } from './checkpoint.ts';
import type { Network } from './network.ts';
import type { Sequence } from './sequences.ts';

const configSchema = z
  .object({
    model_type: z.enum(['llama', 'smollm3']),
    hidden_act: z.literal('silu'),
    hidden_size: z.int(),
    num_hidden_layers: z.int(),
    num_attention_heads: z.int(),
    num_key_value_heads: z.int(),
    head_dim: z.int().nullish(),
    max_position_embeddings: z.int(),
    rms_norm_eps: z.number(),
    rope_theta: z.number().default(10_000),
    rope_scaling: z.null('Scaled rotary positions are not supported').optional(),
    // Where transformers 5 keeps the two fields above.
    rope_parameters: z.object({ rope_theta: z.number(), rope_type: z.literal('default') }).optional(),
    /** Despite its name, 1 marks a layer that has rotary positions. */
    no_rope_layers: z.array(z.number()).optional(),
  })
  .transform((config) => ({
    ...config,
    head_dim: config.head_dim ?? config.hidden_size / config.num_attention_heads,
    rope_theta: config.rope_parameters?.rope_theta ?? config.rope_theta,
  }));

/** `embedding` and `output` name the modules of the token table and the output layer, which may be one. */
export type LlamaConfig = z.infer<typeof configSchema> & { embedding: string; output: string };

export function llamaConfig(checkpoint: Checkpoint): LlamaConfig {
  const embedding = checkpoint.tied('model.embed_tokens', 'lm_head');
  return { ...checkpoint.config(configSchema), embedding, output: checkpoint.tied('lm_head', embedding) };
}

/** Never the last layer, which runs only on the predicting tokens. */
export const middleLayer = ({ num_hidden_layers: layers }: LlamaConfig): number =>
  Math.min(Math.floor(layers / 2), layers - 2);

/**
 * `past(layer)` is what came before the input. Returns the logits that follow the tokens at `predicting`, which are places
 * among rows * tokens, those tokens' states just past the middle layer, and each layer's keys and values for the new tokens.
 */
export function llama(
  whole: Network,
  config: LlamaConfig,
  input: Sequence,
  predicting: Tensor,
  past: (layer: number) => Memory[] = () => [],
): { logits: Tensor; states: Tensor; added: Memory[] } {
  const { num_attention_heads: heads, num_key_value_heads: keyHeads } = config;
  const batch = shapeOf(input.embeddings, 0, 2);
  const layout = { batch, heads, keyHeads, size: config.head_dim };
  const causal = causalMask(batch, heads / keyHeads);
  const { cos, sin } = angles(config, input.positions);
  const added: Memory[] = [];
  let [net, x] = [whole, reshape(input.embeddings, [-1, config.hidden_size])];
  let middle = x;
  for (let index = 0; index < config.num_hidden_layers; index++) {
    const layer = `model.layers.${index}`;
    const place = (y: Tensor): Tensor => (config.no_rope_layers?.[index] === 0 ? y : rotate(y, cos, sin));
    const h = norm(net, config, `${layer}.input_layernorm`, x);
    const project = (name: string, count: number): Tensor =>
      splitHeads(net.linear(`${layer}.self_attn.${name}`, h), batch, count);

    const own = { keys: place(project('k_proj', keyHeads)), values: project('v_proj', keyHeads), bias: causal };
    added.push(own);
    const { output } = attend(place(project('q_proj', heads)), [...past(index), own], layout);
    x = add(x, net.linear(`${layer}.self_attn.o_proj`, output));
    // The last layer's keys and values are made, so only the predicting tokens have anything left to do.
    if (index === config.num_hidden_layers - 1) ({ net, x } = net.narrow(x, predicting));
    x = add(x, feedForward(net, `${layer}.mlp`, norm(net, config, `${layer}.post_attention_layernorm`, x)));
    if (index === middleLayer(config)) middle = x;
  }
  const logits = net.logits(config.output, norm(net, config, 'model.norm', x));
  return { logits, states: pickRows(middle, predicting), added };
}

function feedForward(net: Network, module: string, x: Tensor): Tensor {
  const gated = multiply(silu(net.linear(`${module}.gate_proj`, x)), net.linear(`${module}.up_proj`, x));
  return net.linear(`${module}.down_proj`, gated);
}

function norm(net: Network, config: LlamaConfig, module: string, x: Tensor): Tensor {
  return rmsNorm(x, net.weight(`${module}.weight`), config.rms_norm_eps);
}

function angles({ head_dim, rope_theta }: LlamaConfig, positions: Tensor): { cos: Tensor; sin: Tensor } {
  const data = Float32Array.from({ length: head_dim / 2 }, (_, pair) => rope_theta ** ((-2 * pair) / head_dim));
  const column = reshape(op('Cast', [positions], { to: DATA_TYPES.float32 }), [shapeOf(positions), 1]);
  const angle = op('Mul', [column, positions.graph.constant({ data, dims: [data.length] })]);
  return { cos: op('Cos', [angle]), sin: op('Sin', [angle]) };
}
