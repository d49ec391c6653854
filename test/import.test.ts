import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

/** Runs in Node's loader thread, and names every module as it is loaded. */
const hooks = `import { writeSync } from 'node:fs';
  export function load(url, context, next) { writeSync(1, url + '\\n'); return next(url, context); }`;

test('importing the library and making a Minuta load no runtime, server, queue or native code', () => {
  const program = `import { register } from 'node:module';
    register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hooks)}`)});
    new (await import('minuta')).Minuta();
    console.log(process.report.getReport().sharedObjects.join('\\n'));`;
  const { stdout, status } = spawnSync(process.execPath, ['--input-type=module', '-e', program], { encoding: 'utf8' });
  const loaded = stdout.split('\n');
  expect([status, loaded]).toEqual([0, expect.arrayContaining([expect.stringContaining('/node_modules/zod/')])]);
  const heavy = /\.node$|node_modules\/(?:onnx|@?hono|@modelcontextprotocol|bullmq|ioredis|openai|@photostructure)/;
  expect(loaded.filter((name) => heavy.test(name))).toEqual([]);
});
