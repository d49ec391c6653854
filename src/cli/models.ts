import { type Command, Option } from 'commander';
import prettyBytes from 'pretty-bytes';
import { checkerModel, encoderModel, reconstructorModel, writerModel } from '../models/hub/known.ts';
import type { ModelStatus } from '../models/hub/manage.ts';
import { plainLine } from '../render/plain.ts';
import { example } from './help.ts';
import { showProgress } from './progress.ts';

const stateLabels: Record<ModelStatus['state'], string> = {
  downloaded: 'downloaded',
  shared: 'in the Hugging Face cache',
  local: 'local folder',
  incomplete: 'incomplete',
  absent: 'not downloaded',
};

export function addModelsCommand(program: Command): void {
  const models = program
    .command('models')
    .description('list, fetch and remove the models on this machine')
    .addHelpText('after', example('minuta models fetch'));
  models
    .command('list', { isDefault: true })
    .description('show each model and the space it takes')
    .addOption(new Option('--format <format>', 'how to print the list').choices(['text', 'json']).default('text'))
    .addHelpText('after', example('minuta models list --format json'))
    .action(list);
  models
    .command('fetch')
    .description('download models now, to work offline later')
    .argument('[names...]', 'hub ids', [writerModel, reconstructorModel, checkerModel, encoderModel])
    .addHelpText('after', example(`minuta models fetch ${reconstructorModel}`))
    .action(fetchModels);
  models
    .command('remove')
    .description('delete the downloads and prepared weights of models')
    .argument('<names...>', 'names as the list shows them')
    .addHelpText('after', example(`minuta models remove ${reconstructorModel}`))
    .action(remove);
}

async function list({ format }: { format: 'text' | 'json' }): Promise<void> {
  const { listModels } = await import('../models/hub/manage.ts');
  const { modelsDirectory } = await import('../models/hub/store.ts');
  const models = await listModels();
  if (format === 'json') return console.log(JSON.stringify(models, null, 2));

  const size = (bytes: number | null): string => (bytes ? prettyBytes(bytes) : '-');
  const header = ['Model', 'State', 'Download', 'Stored'];
  const rows = [
    header,
    ...models.map((model) => [
      plainLine(model.name),
      stateLabels[model.state],
      size(model.downloadBytes),
      size(model.storedBytes),
    ]),
  ];
  const widths = header.map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  for (const row of rows)
    console.log(
      row
        .map((cell, column) => cell.padEnd(widths[column]!))
        .join('  ')
        .trimEnd(),
    );
  const total = models.reduce((sum, model) => sum + model.storedBytes, 0);
  console.log(`\n${prettyBytes(total)} stored in ${modelsDirectory()}, prepared weights included.`);
}

async function fetchModels(names: string[]): Promise<void> {
  const { resolveModel } = await import('../models/hub/resolve.ts');
  const { onProgress, stop } = showProgress();
  for (const name of names) {
    const model = await resolveModel(name, { onProgress }).finally(stop);
    console.log(plainLine(`${model.name} is ready in ${model.directory}`));
  }
}

async function remove(names: string[]): Promise<void> {
  const { listModels, removeModel } = await import('../models/hub/manage.ts');
  const { onProgress, stop } = showProgress();
  for (const name of names) {
    const freed = await removeModel(name, { onProgress }).finally(stop);
    const isShared = (await listModels()).some((model) => model.name === name && model.state === 'shared');
    const note = isShared ? ' Its copy in the Hugging Face cache was left alone.' : '';
    console.log(plainLine(`Freed ${prettyBytes(freed)} of ${name}.${note}`));
  }
}
