import { llamaConfig } from '../../src/models/llama.ts';
import { ceilings } from './ceilings.ts';
import { type Inputs, open } from './inputs.ts';

/** How near the writer comes to what the CPU can do at all, given the seconds that it read and wrote for. */
export async function sharesOfTheCpu(inputs: Inputs, reading: number, writing: number): Promise<string[]> {
  const { name, prompts, written } = inputs.writer;
  const { checkpoint } = await open(name);
  const config = llamaConfig(checkpoint);
  const { hidden_size: width, num_hidden_layers: layers, head_dim: size } = config;
  const sizeOf = (weight: string): number => checkpoint.tensor(weight).dims.reduce((a, b) => a * b);
  const attention = 2 * width * size * (config.num_attention_heads + config.num_key_value_heads);
  const feedForward = 3 * sizeOf('model.layers.0.mlp.up_proj.weight');
  // Reading skips the last feed-forward and the output layer.
  const body = layers * (attention + feedForward) - feedForward;
  const weights = body + feedForward + sizeOf(`${config.output}.weight`);
  const [read, steps] = [prompts.flat().length, written - 1];
  // A key and a value, of two bytes a number, for each token of every row.
  const cached = 4 * layers * config.num_key_value_heads * size * (read + (prompts.length * steps) / 2);

  const { int8OperationsASecond: int8, fp32OperationsASecond: fp32, bytesASecond } = await ceilings(inputs.threads);
  const [billions, percent] = [(x: number) => (x / 1e9).toFixed(0), (x: number) => `${(100 * x).toFixed(0)}%`];
  return [
    `This CPU: ${billions(int8)} billion int8 or ${billions(fp32)} billion fp32 operations, and ${billions(bytesASecond)} GB, a second.`,
    `Reading: ${(read / reading).toFixed(1)} tokens a second, ${percent((2 * body * read) / reading / int8)} of the int8 rate.`,
    `Writing: ${((prompts.length * steps) / writing).toFixed(1)} tokens a second, ${percent(((weights + cached) * steps) / writing / bytesASecond)} of the bandwidth and ${percent((2 * weights * prompts.length * steps) / writing / int8)} of the int8 rate.`,
  ];
}
