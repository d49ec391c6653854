import type { Command } from 'commander';
import { seededRandom, shuffled } from '../core/random.ts';
import type { EngineOptions, MinutesOptions } from '../minutes/options.ts';
import { addCondenseOptions } from './condense-options.ts';
import {
  addModelOptions,
  addServerOptions,
  checkerOption,
  pickerOption,
  reconstructorOption,
  spotterOption,
} from './engine-options.ts';
import { addPaperBenchmarks } from './eval-papers.ts';
import { example } from './help.ts';
import { wholeNumber } from './numbers.ts';
import { showProgress } from './progress.ts';

type Flags = MinutesOptions & EngineOptions & { data: string; corpora?: string; count?: number; drafts?: string };

export function addEvalCommand(program: Command): void {
  const benchmarks = program
    .command('eval')
    .description('score a part of minuta on labelled data, as JSON')
    .addHelpText('after', example('minuta eval citations --data training/passages/val.jsonl'));
  const withPassages = (name: string, description: string): Command =>
    benchmarks
      .command(name)
      .description(description)
      .requiredOption('--data <file>', 'labelled passages, such as training/passages/val.jsonl')
      .addHelpText('after', example(`minuta eval ${name} --data training/passages/val.jsonl`));

  withPassages('citations', 'citing and checking, given the labelled sentences; loads no model').action(citations);
  addServerOptions(addModelOptions(addCondenseOptions(withPassages('passages', "the writer's precision and recall"))))
    .addOption(checkerOption())
    .addOption(spotterOption())
    .addOption(pickerOption())
    .option('--count <passages>', 'score a fixed random sample of this size', wholeNumber)
    .option('--drafts <file>', "keep the writer's drafts here, and reuse those that it holds")
    .action(passages);
  benchmarks
    .command('spotter')
    .description('average precision in finding the sentences that take on work or settle something')
    .requiredOption('--data <folder>', 'with val.jsonl and marks.jsonl, such as training/passages')
    .option('--corpora <folder>', 'the public corpora, if --data holds the labels of whole meetings')
    .addOption(spotterOption())
    .addHelpText('after', example('minuta eval spotter --data training/passages'))
    .action(spotter);
  benchmarks
    .command('picker')
    .description('average precision in finding the sentences that make a point for the notes')
    .requiredOption('--data <folder>', 'with val.jsonl and points.jsonl, such as training/passages')
    .addOption(pickerOption())
    .addHelpText('after', example('minuta eval picker --data training/passages'))
    .action(picker);
  benchmarks
    .command('checker')
    .description('area under the ROC curve in telling true sentences of minutes from false ones')
    .requiredOption('--data <folder>', 'with val.jsonl and claims.jsonl, such as training/passages')
    .addOption(checkerOption())
    .addHelpText('after', example('minuta eval checker --data training/passages'))
    .action(checker);
  benchmarks
    .command('anchors')
    .description("how often anchors fall in the extractive summaries of AMI's validation set")
    .requiredOption('--data <folder>', 'the public corpora')
    .option('--views <count>', 'the most views to score', wholeNumber)
    .addOption(reconstructorOption())
    .addHelpText('after', example('minuta eval anchors --data corpora --views 4'))
    .action(anchors);
  addPaperBenchmarks(benchmarks);
}

const print = (scores: object): void => console.log(JSON.stringify(scores));

async function citations({ data }: Flags): Promise<void> {
  const [{ evaluateCitations }, { loadPassages }] = await Promise.all([
    import('../eval/citations.ts'),
    import('../eval/passages.ts'),
  ]);
  print(evaluateCitations(await loadPassages(data)));
}

async function passages(flags: Flags): Promise<void> {
  const { minutePassages, scoreMinutes } = await import('../eval/minutes.ts');
  const { loadPassages } = await import('../eval/passages.ts');
  const { localModels } = await import('../minutes/models.ts');
  const { minutesSettings } = await import('../minutes/options.ts');
  const sample = shuffled(await loadPassages(flags.data), seededRandom(1)).slice(0, flags.count);
  const { onProgress, stop } = showProgress();
  const bodies = await minutePassages(sample, localModels(flags), minutesSettings(flags), {
    file: flags.drafts,
    onProgress,
  }).finally(stop);
  print(scoreMinutes(sample, bodies));
}

async function spotter(flags: Flags): Promise<void> {
  const { loadMarked } = await import('../eval/marks.ts');
  const { evaluateSpotter } = await import('../eval/spotter.ts');
  const { localModels } = await import('../minutes/models.ts');
  const { loadOutcomes } = await import('../eval/outcomes.ts');
  const { data, corpora } = flags;
  const marked = await (corpora ? loadOutcomes({ meetings: data, corpora }, 'val') : loadMarked(data, 'val.jsonl'));
  const { onProgress, stop } = showProgress();
  const model = await localModels(flags).spotter({ onProgress });
  print(await evaluateSpotter(marked, model, { onProgress }).finally(stop));
}

async function picker(flags: Flags): Promise<void> {
  const { loadPoints } = await import('../eval/points.ts');
  const { evaluatePicker } = await import('../eval/picker.ts');
  const { localModels } = await import('../minutes/models.ts');
  const pointed = await loadPoints(flags.data, ['val.jsonl']);
  const { onProgress, stop } = showProgress();
  const model = await localModels(flags).picker!({ onProgress });
  print(await evaluatePicker(pointed, model, { onProgress }).finally(stop));
}

async function checker(flags: Flags): Promise<void> {
  const { loadClaims } = await import('../eval/claims.ts');
  const { evaluateChecker } = await import('../eval/checker.ts');
  const { localModels } = await import('../minutes/models.ts');
  const { loadPairs } = await import('../eval/repeats.ts');
  const [claims, pairs] = [await loadClaims(flags.data, 'val.jsonl'), await loadPairs(flags.data, 'val')];
  const { onProgress, stop } = showProgress();
  const model = await localModels(flags).checker({ onProgress });
  print(await evaluateChecker(claims, pairs, model, { onProgress }).finally(stop));
}

async function anchors(flags: Flags): Promise<void> {
  const { Reconstructor } = await import('../condense/reconstructor.ts');
  const { evaluateAnchors } = await import('../eval/anchors.ts');
  const { loadAmi } = await import('../eval/corpora.ts');
  const { minutesSettings } = await import('../minutes/options.ts');
  const [settings, meetings] = [minutesSettings(flags), await loadAmi(flags.data, 'val')];
  const { onProgress, stop } = showProgress();
  const reconstructor = await Reconstructor.load({ adapter: flags.reconstructor, precision: 'int8', onProgress });
  print(await evaluateAnchors(meetings, reconstructor, settings, { onProgress }).finally(stop));
}
