import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../src/core/paths.ts';

function check(sources) {
  const root = mkdtempSync(join(tmpdir(), 'minuta-layers-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const files = { ...sources, '../node_modules/onnxruntime-node/index.js': '' };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, 'src', path)), { recursive: true });
    writeFileSync(join(root, 'src', path), text);
  }
  const command = packageFile('node_modules', 'dependency-cruiser', 'bin', 'dependency-cruise.mjs');
  const config = packageFile('scripts', 'layers.js');
  return spawnSync(process.execPath, [command, 'src', '--config', config], { cwd: root, encoding: 'utf8' });
}

const allowed = {
  'cli/main.ts': "import '../index.ts';",
  'index.ts': "import './worker/client.ts';",
  'worker/client.ts': "import '../nn/runtime.ts';",
  'nn/runtime.ts': "import 'onnxruntime-node'; import './graph.ts';",
  'nn/graph.ts': "import '../core/types.ts'; export type Graph = object;",
  'core/types.ts': '',
  'core/types.test.ts': "import '../cli/main.ts'; import 'onnxruntime-node';",
};

test('passes imports that point down, and any import in a test', () => {
  const { status, stdout } = check(allowed);
  expect(stdout).toContain('no dependency violations');
  expect(status).toBe(0);
});

test('fails on each kind of violation and names the file', () => {
  const violations = {
    'core/upward.ts': "import '../nn/graph.ts';",
    'core/type-only.ts': "import type { Graph } from '../nn/graph.ts'; export type Alias = Graph;",
    'models/lazy.ts': "await import('../index.ts');",
    'decode/sideways.ts': "export * from '../nn/graph.ts';",
    'nn/native.ts': "import 'onnxruntime-node';",
    'unlisted/file.ts': "import '../core/types.ts';",
  };
  const { status, stdout } = check({ ...allowed, ...violations });
  for (const path of Object.keys(violations)) expect(stdout).toContain(`src/${path} →`);
  expect(status).toBe(Object.keys(violations).length);
});
