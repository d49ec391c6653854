import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { InputError } from '../core/errors.ts';
import { writeAtomically } from '../core/files.ts';
import { encodeSafetensors, type Floats, readSafetensors } from '../models/safetensors.ts';

type Values = Map<string, Floats>;

/** All that a run needs to go on exactly as if it had never stopped. The order of batches follows from the seed. */
export type State = { step: number; parameters: Values; first: Values; second: Values; losses: Record<number, number> };

const GROUPS = ['parameters', 'first', 'second'] as const;

export function zerosLike(values: Values): Values {
  return new Map([...values].map(([name, { data, dims }]) => [name, { data: new Float32Array(data.length), dims }]));
}

/** `run` describes the data and settings; a checkpoint of another run is refused. */
export function restoreState(path: string, run: string, parameters: Values): State {
  const state = { step: 0, parameters, first: zerosLike(parameters), second: zerosLike(parameters), losses: {} };
  if (!existsSync(path)) return state;
  const { values, metadata } = readSafetensors(path);
  if (metadata.run !== run) {
    throw new InputError(
      `${path} belongs to a run with other data or settings. Repeat those, or choose another folder.`,
    );
  }
  for (const group of GROUPS)
    for (const [name, { data }] of state[group]) data.set(values.get(`${group}/${name}`)!.data);
  return { ...state, step: Number(metadata.step), losses: JSON.parse(metadata.losses!) };
}

export async function saveState(path: string, run: string, state: State): Promise<void> {
  const values = GROUPS.flatMap((group) =>
    [...state[group]].map(([name, value]) => [`${group}/${name}`, value] as const),
  );
  const metadata = { run, step: String(state.step), losses: JSON.stringify(state.losses) };
  await mkdir(dirname(path), { recursive: true });
  await writeAtomically(path, encodeSafetensors(new Map(values), 'F32', metadata));
}
