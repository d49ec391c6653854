import { Reconstructor } from '../condense/reconstructor.ts';
import { packageFile } from '../core/paths.ts';
import type { Task } from '../core/progress.ts';
import { Ranker } from '../relevance/ranker.ts';
import { LocalWriter } from '../writers/local.ts';
import type { Models } from './minutes.ts';
import type { EngineOptions } from './options.ts';

/** The models on this machine, each loaded when first needed and then kept. */
export function localModels({
  model,
  adapter,
  reconstructor,
  encoder,
  precision = 'int8',
  threads,
}: EngineOptions): Models {
  const shipped = model === undefined ? packageFile('adapters', 'writer') : undefined;
  return {
    reconstructor: once((task) => Reconstructor.load({ ...task, adapter: reconstructor, precision, threads })),
    ranker: once((task) => Ranker.load({ ...task, encoder, precision, threads })),
    writer: once((task) => LocalWriter.load({ ...task, model, adapter: adapter ?? shipped, precision, threads })),
  };
}

/** A load that fails or is cancelled is tried again at the next call. */
function once<T>(load: (task: Task) => Promise<T>): (task: Task) => Promise<T> {
  let loaded: T | undefined;
  return async (task) => {
    loaded ??= await load(task);
    return loaded;
  };
}
