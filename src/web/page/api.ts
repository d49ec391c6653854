import type { ItemChange, LibraryAction, MeetingSummary, NewItem, SearchHit } from '../../library/types.ts';
import type { MinutesFormat } from '../../render/options.ts';
import { MAX_BYTES } from '../../transcript/limits.ts';
import type { AskEvent, BareMinutes, MeetingView, Preview, RunView } from '../protocol.ts';

const TOKEN = 'minuta-token';
const NO_SERVER = 'minuta is not answering. Check that “minuta serve” is still running.';

/** Moves the token of the printed link out of the address bar, where it could be copied by mistake. */
export function keepToken(): boolean {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (!token) return false;
  localStorage.setItem(TOKEN, token);
  history.replaceState(null, '', location.pathname);
  return true;
}

async function send(method: string, path: string, body?: unknown, signal?: AbortSignal): Promise<Response> {
  const token = localStorage.getItem(TOKEN);
  const response = await fetch(`api/${path}`, {
    method,
    signal,
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body: body instanceof FormData ? body : JSON.stringify(body),
  }).catch(unreachable);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

function unreachable(): never {
  throw new Error(NO_SERVER);
}

async function call<Result>(method: string, path: string, body?: unknown): Promise<Result> {
  return (await send(method, path, body)).json();
}

/** A browser reports an upload that cannot be read, or that the server cuts short, only as a failed connection. */
async function upload(files: File[], fields: Record<string, string> = {}): Promise<FormData> {
  if (files.reduce((bytes, { size }) => bytes + size, 0) > MAX_BYTES)
    throw new Error(`This is over the limit of ${MAX_BYTES / 2 ** 20} MiB. Give the transcript, not the recording.`);
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  for (const file of files) {
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error(`${file.name} cannot be read. If it is a folder, open it and drop the transcript inside.`);
    });
    form.append('files', new Blob([bytes]), file.name);
  }
  return form;
}

const meeting = (id: string): string => `meetings/${encodeURIComponent(id)}`;
const item = (id: string, item: string): string => `${meeting(id)}/items/${encodeURIComponent(item)}`;

export const api = {
  preview: async (files: File[]) => call<Preview>('POST', 'previews', await upload(files)),
  add: async (files: File[], fields: { title: string; date: string }) =>
    call<{ id: string; added: boolean }>('POST', 'meetings', await upload(files, fields)),
  meetings: () => call<MeetingSummary[]>('GET', 'meetings'),
  meeting: (id: string) => call<MeetingView>('GET', meeting(id)),
  remove: (id: string) => call<null>('DELETE', meeting(id)),
  run: (id: string) => call<RunView>('GET', `${meeting(id)}/run`),
  startRun: (id: string, detail: string) => call<RunView>('POST', `${meeting(id)}/run`, { detail }),
  cancelRun: (id: string) => call<RunView>('DELETE', `${meeting(id)}/run`),
  addItem: (id: string, added: NewItem) => call<BareMinutes>('POST', `${meeting(id)}/items`, added),
  correctItem: (id: string, itemId: string, change: ItemChange) => call<BareMinutes>('PATCH', item(id, itemId), change),
  deleteItem: (id: string, itemId: string) => call<BareMinutes>('DELETE', item(id, itemId)),
  tick: (id: string, itemId: string, done: boolean) => call<BareMinutes>('PUT', `${item(id, itemId)}/done`, done),
  rename: (id: string, from: string, to: string) => call<MeetingView>('PATCH', `${meeting(id)}/speakers`, { from, to }),
  search: (q: string, limit: number) => call<SearchHit[]>('GET', `search?${new URLSearchParams({ q })}&limit=${limit}`),
  actions: () => call<LibraryAction[]>('GET', 'actions'),
  exported: async (id: string, format: MinutesFormat, citations: 'inline' | 'none') =>
    (await send('GET', `${meeting(id)}/export?${new URLSearchParams({ format, citations })}`)).blob(),
};

/** Asks one meeting, or without an id all of them. */
export async function* ask(question: string, id: string | undefined, signal: AbortSignal): AsyncGenerator<AskEvent> {
  const { body } = await send('POST', 'questions', { question, meeting: id }, signal);
  const reader = body!.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  while (true) {
    const { value, done } = await reader.read().catch(unreachable);
    if (done) return;
    const lines = (rest + value).split('\n');
    rest = lines.pop()!;
    for (const line of lines) yield JSON.parse(line);
  }
}
