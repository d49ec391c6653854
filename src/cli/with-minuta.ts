import type { Task } from '../core/progress.ts';
import type { EngineOptions } from '../minutes/options.ts';
import type { Minuta } from '../worker/minuta.ts';
import { notify } from './notify.ts';
import { showProgress } from './progress.ts';

/** Makes one call to the models under a progress bar, frees them, and shows the result's warnings. */
export async function withMinuta<Result extends { warnings: string[] }>(
  engine: EngineOptions,
  call: (minuta: Minuta, task: Task) => Promise<Result>,
): Promise<Result> {
  const minuta = new (await import('../worker/minuta.ts')).Minuta(engine);
  const { onProgress, stop } = showProgress();
  const result = await call(minuta, { onProgress }).finally(() => {
    stop();
    return minuta.close();
  });
  notify(...result.warnings);
  return result;
}
