import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Makes a folder of training data in which one passage is both sets, with its `marks` or its `claims`. */
export function passageFolder(folder, lines, labels) {
  mkdirSync(folder);
  const save = (file, row) => writeFileSync(join(folder, `${file}.jsonl`), JSON.stringify({ id: 'p', ...row }));
  for (const set of ['train', 'val']) save(set, { source: 'invented', topic: '', lines, items: [], question: null });
  for (const [file, value] of Object.entries(labels)) save(file, { [file]: value });
  return folder;
}
