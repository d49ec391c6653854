/** Arrays by name: the parameters, their gradients, or a moment of each. */
export type Arrays = ReadonlyMap<string, { data: Float32Array }>;

export type AdamOptions = { learningRate: number; weightDecay: number };

const [BETA1, BETA2, EPSILON] = [0.9, 0.999, 1e-8];

/** One step of AdamW (Loshchilov and Hutter, 2019), in place. `step` counts from 1. */
export function adamW(
  parameters: Arrays,
  gradients: Arrays,
  moments: { first: Arrays; second: Arrays },
  step: number,
  { learningRate, weightDecay }: AdamOptions,
): void {
  const [unbiasFirst, unbiasSecond] = [1 - BETA1 ** step, 1 - BETA2 ** step];
  for (const [name, { data: w }] of parameters) {
    const [g, m, v] = [gradients.get(name)!.data, moments.first.get(name)!.data, moments.second.get(name)!.data];
    for (let i = 0; i < w.length; i++) {
      m[i] = BETA1 * m[i]! + (1 - BETA1) * g[i]!;
      v[i] = BETA2 * v[i]! + (1 - BETA2) * g[i]! * g[i]!;
      const direction = m[i]! / unbiasFirst / (Math.sqrt(v[i]! / unbiasSecond) + EPSILON);
      w[i]! -= learningRate * (direction + weightDecay * w[i]!);
    }
  }
}

export function scaleAll(arrays: Arrays, factor: number): void {
  for (const { data } of arrays.values()) for (let i = 0; i < data.length; i++) data[i]! *= factor;
}

/** Shortens the gradients, taken as one vector, to at most `limit`. Returns their length before that. */
export function clipNorm(gradients: Arrays, limit: number): number {
  let squares = 0;
  for (const { data } of gradients.values()) for (let i = 0; i < data.length; i++) squares += data[i]! * data[i]!;
  const norm = Math.sqrt(squares);
  if (norm > limit) scaleAll(gradients, limit / norm);
  return norm;
}

/** The share of the peak learning rate at `step`, from 1: a straight rise during warm-up, then a straight fall. */
export function schedule(step: number, warmup: number, steps: number): number {
  return step <= warmup ? step / warmup : (steps - step + 1) / (steps - warmup);
}
