import { Reconstructor } from '../condense/reconstructor.ts';
import { InputError } from '../core/errors.ts';
import { packageFile } from '../core/paths.ts';
import type { Task } from '../core/progress.ts';
import { Picker } from '../evidence/picker.ts';
import { Spotter } from '../evidence/spotter.ts';
import { type Adapter, holdsAdapter, loadAdapter } from '../models/adapter.ts';
import { Checkpoint } from '../models/checkpoint.ts';
import { Entailment } from '../models/entailment.ts';
import { resolveModel } from '../models/hub/resolve.ts';
import { Ranker } from '../relevance/ranker.ts';
import { type BartRole, BartWriter } from '../writers/bart.ts';
import { LocalWriter } from '../writers/local.ts';
import type { Models } from './minutes.ts';
import { checkEngineOptions, type EngineOptions } from './options.ts';

/** The models, each loaded when first needed and then kept, until `makeRoom` for three of them. All are on this machine, but for the writer when `llm` is given. */
export function localModels(options: EngineOptions): Models {
  const {
    model,
    adapter,
    reconstructor,
    encoder,
    checker,
    spotter = packageFile('adapters', 'spotter'),
    picker = packageFile('adapters', 'picker'),
    precision = 'int8',
    threads,
    device,
  } = checkEngineOptions(options);
  const compute = { precision, threads, device };
  const shipped = model === undefined ? packageFile('adapters', 'writer') : undefined;
  const bart = (role: BartRole): Models[BartRole] =>
    once(async (task) => {
      if (options.llm)
        throw new InputError("The paper's method runs BART on this machine, and cannot be used with --llm.");
      return BartWriter.load(role, { ...task, model, adapter, ...compute });
    });
  const finder = once((task) => Reconstructor.load({ ...task, adapter: reconstructor, ...compute }));
  const listener = once((task) =>
    Spotter.load({ ...task, adapter: spotter, model: checkerOf(checker).model, ...compute }),
  );
  const chooser = once((task) =>
    Picker.load({ ...task, adapter: picker, model: checkerOf(checker).model, ...compute }),
  );
  return {
    summarizer: bart('summarizer'),
    answerer: bart('answerer'),
    reconstructor: finder,
    ranker: once((task) => Ranker.load({ ...task, encoder, ...compute })),
    checker: once(async (task) => {
      const { model, adapter } = checkerOf(checker);
      return Entailment.load(new Checkpoint(await resolveModel(model, task)), { ...task, adapter, ...compute });
    }),
    spotter: listener,
    picker: (adapter ?? shipped) ? chooser : undefined,
    async makeRoom() {
      await Promise.all([
        finder.forget()?.retracer.release(),
        listener.forget()?.release(),
        chooser.forget()?.release(),
      ]);
    },
    writer: once((task) => LocalWriter.load({ ...task, model, adapter: adapter ?? shipped, ...compute })),
    ...serverModels(options),
  };
}

/** A checker is named by its adapter's folder, or is a model that is used as it stands. */
export function checkerOf(name = packageFile('adapters', 'checker')): { model: string; adapter?: Adapter } {
  if (!holdsAdapter(name)) return { model: name };
  const adapter = loadAdapter(name);
  if (adapter.card?.recipe !== 'checker') throw new InputError(`${name} was not made by minuta train checker.`);
  return { model: adapter.card.base, adapter };
}

function serverModels({ llm, model, llmContext = 4096, llmTimeout = 300, language }: EngineOptions): Partial<Models> {
  if (!llm || !model) return {};
  const writer = once(async () => {
    const { ServerWriter } = await import('../writers/server.ts');
    return new ServerWriter({ url: llm, model, context: llmContext, timeout: llmTimeout });
  });
  return {
    writer,
    onServer: true,
    makeRoom: undefined,
    translator: language && {
      language,
      translate: async (texts, from, task) => (await writer(task)).translate(texts, from, language, task),
    },
  };
}

/** A load that fails or is cancelled is tried again at the next call. So is one after `forget`, which hands over what was loaded. */
function once<T>(load: (task: Task) => Promise<T>): { (task: Task): Promise<T>; forget(): T | undefined } {
  let loaded: T | undefined;
  const get = async (task: Task): Promise<T> => {
    loaded ??= await load(task);
    return loaded;
  };
  const forget = (): T | undefined => {
    const held = loaded;
    loaded = undefined;
    return held;
  };
  return Object.assign(get, { forget });
}
