import { InputError } from '../core/errors.ts';
import { Library } from '../library/library.ts';
import type { ActionFilter, SearchOptions } from '../library/types.ts';
import { plainJson } from '../render/plain.ts';
import { deliverOutput } from './deliver.ts';
import { actionsText, hitsText, meetingsText, nameText } from './library-text.ts';
import { deliverMinutes, type MinutesOutputFlags, planMinutesOutput } from './minutes-output.ts';
import { notify } from './notify.ts';
import { type OutputFlags, planOutput } from './output.ts';

export type ListFlags = OutputFlags<'txt' | 'json'>;
export type SearchFlags = ListFlags & SearchOptions;
export type ActionsFlags = ListFlags & ActionFilter;

export const EMPTY_LIBRARY = 'The library is empty. Add a meeting with: minuta add FILE';

export async function withLibrary(work: (library: Library) => Promise<void> | void): Promise<void> {
  const library = await Library.open();
  try {
    await work(library);
  } finally {
    library.close();
  }
}

function show<Row>(
  flags: ListFlags,
  find: (library: Library) => Row[],
  asText: (rows: Row[]) => string,
  whenNone: string,
): Promise<void> {
  return withLibrary(async (library) => {
    const plan = await planOutput(flags, ['txt', 'json'], [library.path]);
    const rows = find(library);
    if (rows.length === 0) notify(whenNone);
    await deliverOutput(plan, (format) => (format === 'json' ? plainJson(rows) : asText(rows)));
  });
}

export function listMeetings(flags: ListFlags): Promise<void> {
  return show(flags, (library) => library.list(), meetingsText, EMPTY_LIBRARY);
}

export function searchMeetings(words: string[], flags: SearchFlags): Promise<void> {
  return show(flags, (library) => library.search(words.join(' '), flags), hitsText, 'Nothing was found.');
}

export function listActions(flags: ActionsFlags): Promise<void> {
  const find = (library: Library): ReturnType<Library['actions']> => {
    const unread = library.list().filter(({ hasMinutes }) => !hasMinutes).length;
    if (unread > 0) notify(`Meetings left out because they have no minutes yet: ${unread}.`);
    return library.actions(flags);
  };
  return show(flags, find, actionsText, 'No actions were found.');
}

export function exportMeeting(id: string, flags: MinutesOutputFlags): Promise<void> {
  return withLibrary(async (library) => {
    const plan = await planMinutesOutput(flags, [library.path]);
    const { minutes } = library.get(id);
    if (!minutes) throw new InputError(`Meeting ${id} has no minutes yet. Write them with: minuta add ${id}`);
    await deliverMinutes(plan, minutes);
  });
}

export function removeMeetings(ids: string[]): Promise<void> {
  return withLibrary((library) => {
    const removed = library.list().filter(({ id }) => ids.includes(id));
    library.remove(...ids);
    for (const meeting of removed) notify(`Removed ${nameText(meeting)}.`);
  });
}
