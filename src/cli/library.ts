import type { Command } from 'commander';
import { addCondenseOptions } from './condense-options.ts';
import { addEngineOptions } from './engine-options.ts';
import { example } from './help.ts';
import type { ActionsFlags, ListFlags, SearchFlags } from './library-actions.ts';
import type { AddFlags } from './library-add.ts';
import { addMinutesOutputOptions, type MinutesOutputFlags } from './minutes-output.ts';
import { wholeNumber } from './numbers.ts';
import { addOutputOptions } from './output.ts';
import { addTranscriptOptions } from './transcript-options.ts';

const FORMATS = ['txt', 'json'];
const actions = () => import('./library-actions.ts');

export function addLibraryCommands(program: Command): void {
  const add = program
    .command('add')
    .description('keep meetings and their minutes in the library')
    .argument(
      '<files...>',
      'a meeting each: a transcript, saved minutes, an id in the library, or - for standard input',
    )
    .option('--parts', 'the files are the parts of one meeting and its chat')
    .option('--no-minutes', 'keep the transcript only; loads no model')
    .option('--rerun', 'replace minutes that the library has, keeping your edits')
    .addHelpText('after', example('minuta add call.vtt --title "Pricing review" --date 2025-03-11'));
  addTranscriptOptions(add.optionsGroup('Reading:'));
  addCondenseOptions(add.optionsGroup('Condensing:'));
  addEngineOptions(add.optionsGroup('Writer:')).action(async (files: string[], flags: AddFlags) =>
    (await import('./library-add.ts')).addMeetings(files, flags),
  );

  const list = program
    .command('list')
    .description('list the meetings in the library, the newest first')
    .addHelpText('after', example('minuta list --format json'));
  addOutputOptions(list, FORMATS).action(async (flags: ListFlags) => (await actions()).listMeetings(flags));

  const search = program
    .command('search')
    .description("find words in the library's speech, minutes and titles")
    .argument('<words...>', 'all must occur close together; double quotes make a phrase')
    .option('--meeting <id>', 'search one meeting only')
    .option('--limit <count>', 'the most hits to show (default: 20)', wholeNumber)
    .addHelpText('after', example('minuta search pricing "free trial"'));
  addOutputOptions(search, FORMATS).action(async (words: string[], flags: SearchFlags) =>
    (await actions()).searchMeetings(words, flags),
  );

  const open = program
    .command('actions')
    .description("list the library's open actions by owner")
    .option('--owner <name>', "only this person's; a first name is enough")
    .option('--all', 'include the actions that are done')
    .addHelpText('after', example('minuta actions --owner Ana'));
  addOutputOptions(open, FORMATS).action(async (flags: ActionsFlags) => (await actions()).listActions(flags));

  const exporting = program
    .command('export')
    .description("write a stored meeting's minutes, with your edits")
    .argument('<id>', 'as list shows it')
    .addHelpText('after', example('minuta export ID -o minutes.docx'));
  addMinutesOutputOptions(exporting).action(async (id: string, flags: MinutesOutputFlags) =>
    (await actions()).exportMeeting(id, flags),
  );

  program
    .command('remove')
    .description('erase meetings from the library')
    .argument('<ids...>', 'as list shows them')
    .addHelpText('after', example('minuta remove ID'))
    .action(async (ids: string[]) => (await actions()).removeMeetings(ids));
}
