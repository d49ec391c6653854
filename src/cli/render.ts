import type { Command } from 'commander';
import type { Minutes } from '../core/types.ts';
import { type Corrections, renameSpeaker, unmatchedSpeakers } from '../transcript/corrections.ts';
import { example } from './help.ts';
import {
  addMinutesOutputOptions,
  deliverMinutes,
  type MinutesOutputFlags,
  planMinutesOutput,
} from './minutes-output.ts';
import { notify } from './notify.ts';
import { nameOf, readTextFile } from './text-file.ts';
import { addCorrectionOptions, type CorrectionFlags, correctionsFromFlags } from './transcript-options.ts';

export function addRenderCommand(program: Command): void {
  const command = program
    .command('render')
    .description('write saved minutes in another format; loads no model')
    .argument('<file>', 'minutes saved as JSON, or - for standard input')
    .addHelpText('after', example('minuta render minutes.json --citations none -o minutes.docx'));
  addCorrectionOptions(addMinutesOutputOptions(command)).action(render);
}

async function render(file: string, flags: MinutesOutputFlags & CorrectionFlags): Promise<void> {
  const plan = await planMinutesOutput(flags, flags.glossary ? [file, flags.glossary] : [file]);
  const corrections = await correctionsFromFlags(flags);
  const [{ parseMinutes }, { correctMinutes }] = await Promise.all([
    import('../render/saved.ts'),
    import('../render/correct.ts'),
  ]);
  const minutes = parseMinutes(await readTextFile(file), nameOf(file));
  warnOfIdleRenames(minutes, corrections.speakers);
  await deliverMinutes(plan, correctMinutes(minutes, corrections));
}

function warnOfIdleRenames({ transcript, actions }: Minutes, speakers: Corrections): void {
  const notOfOwners = Object.entries(speakers).filter(([from, to]) =>
    actions.every(({ owner }) => !owner || renameSpeaker(owner, { [from]: to }) === owner),
  );
  notify(...unmatchedSpeakers(transcript, Object.fromEntries(notOfOwners)));
}
