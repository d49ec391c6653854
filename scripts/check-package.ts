// Packs minuta, checks the tarball, installs it in an empty folder and uses it there: `npm run test:package`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const npmCli = process.env.npm_execpath;
assert(npmCli, 'Run this as: npm run test:package');
const folder = mkdtempSync(join(tmpdir(), 'minuta '));
const project = join(folder, 'Conseil général');
const env = {
  ...process.env,
  MINUTA_HOME: join(folder, 'dossier privé'),
  // A model that another tool has cached must not stand in for one that the check lacks.
  HF_HUB_CACHE: join(folder, 'hub'),
  HF_HUB_OFFLINE: '1',
  // An npm that runs install scripts would otherwise download CUDA.
  ONNXRUNTIME_NODE_INSTALL: 'skip',
};

function node(cwd: string, ...args: string[]): string {
  try {
    return execFileSync(process.execPath, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
  } catch (error) {
    // The checkers give their findings on standard output.
    if (error instanceof Error && 'stdout' in error) console.error(error.stdout);
    throw error;
  }
}
const npm = (cwd: string, ...args: string[]): string => node(cwd, npmCli, '--loglevel=error', ...args);
const npx = (cwd: string, ...args: string[]): string => npm(cwd, 'exec', '--no', '--', ...args);

try {
  npm('.', 'pack', '--pack-destination', folder);
  const tarball = join(folder, ...readdirSync(folder));
  npx('.', 'publint', '--strict', tarball);
  npx('.', 'attw', '--profile', 'esm-only', tarball);

  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  npm(project, 'install', '--prefer-offline', tarball);
  cpSync('examples/library-move.txt', join(project, 'à lire', 'réunion 1.txt'));
  cpSync('test/fixtures/tiny/llama', join(project, 'petit modèle'), { recursive: true });
  cpSync('test/fixtures/tiny/deberta', join(project, 'petit juge'), { recursive: true });
  cpSync('test/fixtures/tiny/spotter', join(project, 'petite oreille'), { recursive: true });
  const model = ['--model', './petit modèle', '--checker', './petit juge', '--spotter', './petite oreille'];

  // The tiny model writes nonsense, all of which the checks drop.
  npx(project, 'minuta', 'à lire/réunion 1.txt', ...model, '-o', 'procès verbal.json', '-o', 'procès verbal.docx');
  assert.match(readFileSync(join(project, 'procès verbal.json'), 'utf8'), /"dropped": [1-9]/);
  npx(project, 'minuta', 'batch', 'à lire', '--out', 'déjà lu', '--library', ...model);
  assert.match(readFileSync(join(project, 'déjà lu', 'réunion 1.txt.md'), 'utf8'), /^# Branch library move/);
  assert.match(npx(project, 'minuta', 'search', 'carpet'), /Branch library move/);

  const program = `import { readTranscript } from 'minuta';
    console.log((await readTranscript('à lire/réunion 1.txt')).transcript.title);`;
  writeFileSync(join(project, 'use.js'), program);
  assert.equal(node(project, 'use.js').trim(), 'Branch library move');

  // The default models are too large to run here, so their adapters are only compared.
  for (const entry of readdirSync('adapters', { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const file = join(entry.parentPath, entry.name);
    assert(readFileSync(resolve(project, 'node_modules/minuta', file)).equals(readFileSync(file)), `${file} differs.`);
  }
  console.log('The package passes publint and attw, installs, and writes minutes.');
} finally {
  rmSync(folder, { recursive: true, force: true });
}
