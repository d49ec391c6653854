import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '../../src/core/paths.ts';
import type { Inputs } from './inputs.ts';

export type Peer = 'CTranslate2 int8' | 'llama.cpp Q4_0' | 'transformers fp32' | 'torch fp32' | 'torch with peft fp32';

/** Its prebuilt llama.cpp picks the kernels for the CPU at hand. */
const LLAMA_CPP = 'node-llama-cpp@3.21.1';

const script = (name: string): string => packageFile('bench', 'speed', 'peers', name);

/** Standard output is kept for the results. */
const run = (command: string, ...args: string[]): void => void execFileSync(command, args, { stdio: ['ignore', 2, 2] });

/** Installs the peer and converts its model under `folder`, unless that is done. Returns the command that takes a work and the inputs. */
export function setUp(peer: Peer, inputs: Inputs, folder: string): string[] {
  const python = join(folder, 'python', 'bin', 'python');
  if (!existsSync(python)) run('python3', '-m', 'venv', join(folder, 'python'));
  run(python, '-m', 'pip', 'install', '--quiet', '--requirement', script('requirements.txt'));
  const converted = (name: string, converter: string, source: string): string => {
    const path = join(folder, name.replaceAll('/', '--'));
    if (existsSync(path)) return path;
    // A conversion that was interrupted must not pass for a model.
    run(python, script(converter), source, `${path}.partial`);
    renameSync(`${path}.partial`, path);
    return path;
  };

  if (peer === 'CTranslate2 int8') {
    const model = converted(`${inputs.bart.name}.ct2`, 'convert_ctranslate.py', inputs.bart.directory);
    return [python, script('time_ctranslate.py'), model];
  }
  if (peer === 'llama.cpp Q4_0') {
    const home = join(folder, 'llama');
    mkdirSync(home, { recursive: true });
    if (!existsSync(join(home, 'node_modules', 'node-llama-cpp')))
      run('npm', 'install', '--prefix', home, '--ignore-scripts', LLAMA_CPP);
    const model = converted(`${inputs.writer.name}.gguf`, 'convert_gguf.py', inputs.writer.directory);
    return [process.execPath, script('time-llama.js'), home, model];
  }
  return [python, script('time_torch.py')];
}
