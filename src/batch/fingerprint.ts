import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { digestOfJson } from '../core/digest.ts';
import type { EngineOptions } from '../minutes/options.ts';

/** The models and adapters on which minutes depend. */
export function modelNames({
  model,
  adapter,
  reconstructor,
  checker,
  spotter,
  picker,
}: EngineOptions): (string | undefined)[] {
  return [model, adapter, reconstructor, checker, spotter, picker];
}

/** Changes when the models would write something else. A folder counts by its content, since training reuses one. */
export async function engineFingerprint(engine: EngineOptions, signal: AbortSignal): Promise<string> {
  const { precision = 'int8', llm, llmContext, language } = engine;
  const parts = await Promise.all(modelNames(engine).map((name) => name && identify(name, signal)));
  return digestOfJson([parts, precision, Boolean(llm), llmContext, language]);
}

async function identify(name: string, signal: AbortSignal): Promise<string> {
  const files = await readdir(name).catch(() => undefined);
  if (!files) return name;
  const hash = createHash('sha256');
  for (const file of files.filter((file) => /\.(?:safetensors|json|jinja)$/.test(file)).sort())
    await pipeline(createReadStream(join(name, file), { highWaterMark: 2 ** 20 }), hash, { signal, end: false });
  return hash.digest('hex');
}
