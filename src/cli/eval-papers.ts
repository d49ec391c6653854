import { type Command, Option } from 'commander';
import type { Scorer } from '../condense/scorers.ts';
import type { Study } from '../eval/analysis.ts';
import type { Damage } from '../writers/bart-summary.ts';
import { addCondenseOptions } from './condense-options.ts';
import { addModelOptions, checkerOption, encoderOption, pickerOption, spotterOption } from './engine-options.ts';
import type { AnalysisFlags, AnswerFlags, SummaryFlags } from './eval-papers-run.ts';
import { example } from './help.ts';
import { positiveNumber, wholeNumber } from './numbers.ts';
import { betaOption, chunksOption, fitOption, methodOption, share } from './paper-options.ts';

const run = (): Promise<typeof import('./eval-papers-run.ts')> => import('./eval-papers-run.ts');

const choice = <T extends string>(flags: string, description: string, choices: T[]): Option =>
  new Option(flags, description).choices(choices);

const plainOption = (): Option =>
  new Option('--plain', 'paper: one beam search, as in the paper, in place of the consensus of drafts');

/** The benchmarks of the two papers, on their corpora and on a user's own folder. */
export function addPaperBenchmarks(benchmarks: Command): void {
  const onCorpora = (
    name: string,
    description: string,
    sample = ` --adapter runs/mine --out runs/${name}.jsonl`,
  ): Command =>
    benchmarks
      .command(name)
      .description(description)
      .requiredOption('--data <folder>', 'the public corpora')
      .addOption(choice('--split <name>', 'choose settings on val', ['val', 'test']).default('test'))
      .addHelpText('after', example(`minuta eval ${name} --data corpora${sample}`));
  const onFolder = (name: string, description: string, labels: string): Command =>
    benchmarks
      .command(name)
      .description(description)
      .requiredOption('--data <folder>', `transcripts, each with a ${labels}`)
      .addHelpText(
        'after',
        example(`minuta eval ${name} --data meetings --adapter runs/mine --out runs/${name}.jsonl`),
      );
  const speech = (): Option =>
    choice('--speech <kind>', 'of the transcripts', ['manual', 'recognised']).default('manual');

  addAnswerOptions(onCorpora('qmsum', 'ROUGE of answers to the queries of QMSum')).action(async (flags: AnswerFlags) =>
    (await run()).scoreAnswers('qmsum', flags),
  );
  addAnswerOptions(onFolder('questions', 'ROUGE of answers on your own meetings', 'NAME.questions.jsonl')).action(
    async (flags: AnswerFlags) => (await run()).scoreAnswers('folder', flags),
  );
  onCorpora('evidence', "citations for QMSum's own answers, against ExplainMeetSum; loads no model", '').action(
    async (flags: AnswerFlags) => (await run()).scoreEvidence(flags),
  );
  for (const corpus of ['ami', 'icsi'] as const) {
    const command = onCorpora(corpus, `ROUGE of summaries of ${corpus.toUpperCase()}, beside two controls`).addOption(
      speech(),
    );
    addSummaryOptions(command).action(async (flags: SummaryFlags) => (await run()).scoreSummaries(corpus, flags));
  }
  addSummaryOptions(onFolder('summaries', 'ROUGE of summaries of your own meetings', 'NAME.summary.txt')).action(
    async (flags: SummaryFlags) => (await run()).scoreSummaries('folder', flags),
  );

  const studies: Study[] = ['truncation', 'scorers', 'aggregation', 'ratio', 'damage'];
  const analysis = onCorpora(
    'analysis',
    'the analysis of Reconstruct before Summarize on AMI, a line for each variant',
    ' --adapter runs/mine --out runs/analysis',
  )
    .requiredOption('--out <folder>', 'receives the predictions of each variant; run the same command again to resume')
    .addOption(choice('--only <studies...>', 'run these and not all', studies));
  addBartOptions(addCondenseOptions(analysis))
    .addOption(plainOption())
    .action(async (flags: AnalysisFlags) => (await run()).runAnalysis(flags));

  benchmarks
    .command('rouge')
    .description('ROUGE of two files that hold one text a line')
    .argument('<predictions>')
    .argument('<references>')
    .addHelpText('after', example('minuta eval rouge ours.txt references.txt'))
    .action(async (predictions: string, references: string) => (await run()).scoreLines(predictions, references));
}

function addAnswerOptions(command: Command): Command {
  const methods = ['paper', 'passages', 'textrank', 'truncated', 'sbert'];
  return addBartOptions(addFileOptions(command))
    .addOption(
      choice('--method <name>', 'passages is the default of ask; the last three are baselines', methods).default(
        'paper',
      ),
    )
    .addOption(betaOption())
    .addOption(chunksOption())
    .addOption(
      choice('--query-relevance <value>', "paper: of the query's own tokens (default: mean)", ['mean', 'zero', 'one']),
    )
    .addOption(encoderOption());
}

function addSummaryOptions(command: Command): Command {
  const scorers: Scorer[] = ['scaled-attention', 'attention', 'gradient', 'token-loss', 'random'];
  const damages: Damage['kind'][] = ['substitute-random', 'substitute-frequent', 'delete-random', 'delete-ranked'];
  return addCondenseOptions(addBartOptions(addFileOptions(command)))
    .addOption(methodOption('passages is the default of summarize').default('paper'))
    .addOption(fitOption("paper: bucket the meeting, cut a part away, or keep only anchors (default: the adapter's)"))
    .addOption(choice('--scorer <name>', 'paper: what makes a token an anchor (default: scaled-attention)', scorers))
    .addOption(plainOption())
    .addOption(choice('--damage <how>', 'paper: replace or remove anchors', damages))
    .option(
      '--damage-share <share>',
      'of the anchors; for delete-ranked, where the quarter that goes ends',
      share,
      0.25,
    );
}

function addFileOptions(command: Command): Command {
  return command
    .option('--out <file>', 'receives each prediction as it is made; run the same command again to resume')
    .addOption(new Option('--score <file>', 'score the predictions in this file, and run no model').conflicts('out'))
    .option('--against <files...>', 'other predictions, for paired differences');
}

function addBartOptions(command: Command): Command {
  return addModelOptions(command)
    .addOption(checkerOption())
    .addOption(spotterOption())
    .addOption(pickerOption())
    .option('--count <cases>', 'score a fixed random sample of this size', wholeNumber)
    .option('--beams <count>', "of BART's search, or drafts of a summary (default: the adapter's, or 12)", wholeNumber)
    .option('--min-length <tokens>', "of what BART writes (default: the adapter's)", wholeNumber)
    .option('--max-length <tokens>', "of what BART writes (default: the adapter's)", wholeNumber)
    .addOption(
      new Option('--length-penalty <power>', "more favours longer text in beam search (default: the adapter's)")
        .argParser(positiveNumber)
        .implies({ plain: true }),
    );
}
