import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { InputError } from '../../core/errors.ts';
import { fillSharedCache, model, modelFiles, startHub, weights } from './hub.mock.ts';
import { listModels, removeModel } from './manage.ts';
import { resolveModel } from './resolve.ts';
import { modelHome } from './store.ts';

const statusOf = async (name) => (await listModels()).find((status) => status.name === name);
const downloaded = (hub) =>
  hub.requests.filter(({ url }) => url.includes('/resolve/')).map(({ url }) => url.split('/').at(-1));

function damageWeights(directory) {
  const path = join(directory, 'model.safetensors');
  writeFileSync(path, Buffer.alloc(weights.length));
  utimesSync(path, 1000, 1000);
}

describe('a hub model', () => {
  test('states its size first, and afterwards needs neither the network nor hashing', async () => {
    const hub = await startHub();
    hub.files['pytorch_model.bin'] = weights;
    const events = [];
    const first = await resolveModel(model, {
      onProgress: (progress) => events.push([progress.stage, downloaded(hub).length]),
    });
    expect(events[0]).toEqual([`Downloading ${model} (300 kB)`, 0]);
    expect(readdirSync(first.directory).sort()).toEqual(Object.keys(modelFiles).sort());

    hub.requests.length = 0;
    const onProgress = vi.fn();
    expect(await resolveModel(model, { onProgress })).toEqual(first);
    expect(onProgress).not.toHaveBeenCalled();
    expect(hub.requests).toEqual([]);
  });

  test('can be sharded', async () => {
    const hub = await startHub();
    delete hub.files['model.safetensors'];
    hub.files['model.safetensors.index.json'] = Buffer.from('{}');
    hub.files['model-00001-of-00002.safetensors'] = weights;
    await expect(resolveModel(model)).rejects.toThrow(/lacks some of its shards/);
    hub.files['model-00002-of-00002.safetensors'] = weights.subarray(1);
    expect(readdirSync((await resolveModel(model)).directory).sort()).toEqual(Object.keys(hub.files).sort());
  });

  test('has only its damaged file downloaded again', async () => {
    const hub = await startHub();
    const { directory } = await resolveModel(model);
    damageWeights(directory);
    expect(await statusOf(model)).toMatchObject({ state: 'incomplete' });
    hub.requests.length = 0;
    await resolveModel(model);
    expect(downloaded(hub)).toEqual(['model.safetensors']);
    expect(readFileSync(join(directory, 'model.safetensors')).equals(weights)).toBe(true);
  });

  test('works offline from a moved MINUTA_HOME', async () => {
    const hub = await startHub();
    const { fingerprint, directory } = await resolveModel(model);
    utimesSync(join(directory, 'model.safetensors'), 1000, 1000);
    renameSync(join(hub.root, 'home'), join(hub.root, 'moved'));
    vi.stubEnv('MINUTA_HOME', join(hub.root, 'moved'));
    vi.stubEnv('HF_HUB_OFFLINE', '1');
    expect(await resolveModel(model)).toMatchObject({ fingerprint, directory: expect.stringContaining('moved') });
  });

  test('recovers from a damaged record without downloading', async () => {
    const hub = await startHub();
    const first = await resolveModel(model);
    writeFileSync(join(modelHome(model), 'model.json'), '{');
    expect(await resolveModel(model)).toEqual(first);
    expect(hub.weightRequests).toHaveLength(1);
  });

  test('is removed with its prepared weights, and then pinned afresh', async () => {
    const hub = await startHub();
    const first = await resolveModel(model);
    writeFileSync(join(first.preparedDirectory, 'int8'), Buffer.alloc(1000));
    const status = await statusOf(model);
    expect(status).toMatchObject({
      state: 'downloaded',
      preparedBytes: 1000,
      storedBytes: status.downloadBytes + 1000,
    });
    expect(await removeModel(model)).toBe(status.storedBytes);
    expect(readdirSync(join(hub.root, 'home', 'models'))).toEqual([]);

    hub.files['config.json'] = Buffer.from('{"model_type":"llama"}');
    expect((await resolveModel(model)).fingerprint).not.toBe(first.fingerprint);
  });

  test('that does not exist leaves nothing behind', async () => {
    const hub = await startHub();
    await expect(resolveModel('example/misspelt')).rejects.toThrow(/404. Check the model's name/);
    expect(readdirSync(join(hub.root, 'home', 'models'))).toEqual([]);
  });
});

describe('the Hugging Face cache', () => {
  test('is used in place, checked once, and survives removal', async () => {
    const hub = await startHub();
    const snapshot = fillSharedCache(hub, modelFiles, 'c'.repeat(40));
    expect((await resolveModel(model)).directory).toBe(snapshot);
    const onProgress = vi.fn();
    await resolveModel(model, { onProgress });
    expect(onProgress).not.toHaveBeenCalled();
    expect(downloaded(hub)).toEqual([]);
    expect(await statusOf(model)).toMatchObject({ state: 'shared', storedBytes: 0 });
    await removeModel(model);
    expect(readFileSync(join(snapshot, 'model.safetensors')).equals(weights)).toBe(true);
  });

  test('serves a model that was never pinned, offline', async () => {
    const hub = await startHub();
    const snapshot = fillSharedCache(hub, modelFiles);
    vi.stubEnv('HF_HUB_OFFLINE', '1');
    expect((await resolveModel(model)).directory).toBe(snapshot);
    expect(hub.requests).toEqual([]);
  });

  test('gives what it has when it lacks a file', async () => {
    const hub = await startHub();
    fillSharedCache(hub, { 'model.safetensors': weights });
    expect(readdirSync((await resolveModel(model)).directory)).toHaveLength(3);
    expect(downloaded(hub)).toEqual(['config.json', 'tokenizer.json']);
  });

  test.each([
    ['damaged', damageWeights],
    ['deleted', (snapshot) => rmSync(snapshot, { recursive: true })],
  ])('is replaced by a download once %s', async (_, spoil) => {
    const hub = await startHub();
    const snapshot = fillSharedCache(hub, modelFiles);
    const before = await resolveModel(model);
    spoil(snapshot);
    const after = await resolveModel(model);
    expect(after.directory).not.toBe(snapshot);
    expect(after.fingerprint).toBe(before.fingerprint);
    expect(readFileSync(join(after.directory, 'model.safetensors')).equals(weights)).toBe(true);
  });
});

describe('a local folder', () => {
  async function makeFolder() {
    const folder = join((await startHub()).root, 'my model');
    mkdirSync(folder);
    for (const [name, bytes] of Object.entries(modelFiles)) writeFileSync(join(folder, name), bytes);
    return folder;
  }

  test('has a fingerprint that follows its weights', async () => {
    const folder = await makeFolder();
    const first = await resolveModel(folder);
    expect(await resolveModel(`${folder}/`)).toEqual(first);
    damageWeights(folder);
    expect((await resolveModel(folder)).fingerprint).not.toBe(first.fingerprint);
  });

  test('loses only its prepared weights on removal', async () => {
    const folder = await makeFolder();
    writeFileSync(join((await resolveModel(folder)).preparedDirectory, 'int8'), Buffer.alloc(10));
    expect(await statusOf(folder)).toMatchObject({ state: 'local', storedBytes: 10 });
    expect(await removeModel(folder)).toBe(10);
    expect(readdirSync(folder)).toHaveLength(3);
    expect(await statusOf(folder)).toBeUndefined();
  });

  test('that lacks a file, or is not there, is bad input', async () => {
    const folder = await makeFolder();
    rmSync(join(folder, 'tokenizer.json'));
    await expect(resolveModel(folder)).rejects.toThrow(/lacks tokenizer.json/);
    for (const name of ['', './absent', 'absent', join(folder, 'config.json')]) {
      await expect(resolveModel(name)).rejects.toThrow(InputError);
      await expect(removeModel(name)).rejects.toThrow(InputError);
    }
  });
});
