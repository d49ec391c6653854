import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { api } from './api.ts';
import { FormDialog } from './dialog.tsx';
import { isTyping, useLoad, useWindowEvent } from './hooks.ts';
import { meetingLink } from './links.ts';
import { Failure, tell } from './notices.tsx';
import { counted } from './wording.ts';

type Props = { files: File[] | null; onFiles: (files: File[] | null) => void };

const PASTED = 'Pasted text';
const NAMED_SPEAKERS = 6;

const pasted = (text: string): File[] => [new File([text], PASTED)];
const holdsFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes('Files') ?? false;

/** Takes a transcript that is dropped or pasted anywhere on the page. */
export function Intake({ files, onFiles }: Props): VNode | null {
  const [dragging, setDragging] = useState(false);
  useWindowEvent('dragover', (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    setDragging(true);
  });
  useWindowEvent('dragleave', (event) => setDragging(dragging && event.relatedTarget !== null));
  useWindowEvent('drop', (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    setDragging(false);
    onFiles([...(event.dataTransfer?.files ?? [])]);
  });
  useWindowEvent('paste', (event) => {
    if (isTyping(event) || !event.clipboardData) return;
    // Word puts a picture of the copied text on the clipboard too, so text comes first.
    const text = event.clipboardData.getData('text/plain');
    onFiles(text.trim() ? pasted(text) : [...event.clipboardData.files]);
  });

  const close = (): void => onFiles(null);
  if (!files) return dragging ? <div class="drop-veil">Drop the transcript to add it</div> : null;
  if (files.length > 0) return <NewMeeting key={files} files={files} onClose={close} />;
  return (
    <FormDialog
      title="Paste a transcript"
      action="Continue"
      onSubmit={async (field) => onFiles(pasted(field('text')))}
      onClose={close}
    >
      <label>
        The text of the meeting
        <textarea name="text" rows={12} required />
      </label>
    </FormDialog>
  );
}

/** Shows how the files were understood, as minutes take a while and their deadlines depend on the date. */
function NewMeeting({ files: given, onClose }: { files: File[]; onClose: () => void }): VNode {
  // A browser lists dropped files in the order they were clicked.
  const files = given.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  const { data: preview, failure } = useLoad(() => api.preview(files), []);
  const names = files.map(({ name }) => name);

  async function add(field: (name: string) => string): Promise<void> {
    const { id, added } = await api.add(files, { title: field('title'), date: field('date') });
    if (!added) tell('This meeting is already in the library.');
    location.hash = meetingLink(id);
  }

  const title = preview?.title ?? (names[0] === PASTED ? '' : names[0]?.replace(/(\.transcript)?\.\w+$/, ''));
  return (
    <FormDialog title="New meeting" action="Write minutes" onSubmit={add} onClose={onClose} disabled={!preview}>
      <p class="muted">{names.length > 1 ? `Read as parts of one meeting: ${names.join(', ')}` : names[0]}</p>
      <Failure message={failure} />
      {!preview && !failure && <p>Reading…</p>}
      {preview && (
        <>
          <p>
            {counted(preview.words, 'word')}. {whoSpoke(preview.speakers)}
          </p>
          <label>
            Title
            <input name="title" defaultValue={title} />
          </label>
          <label>
            Date of the meeting
            <input name="date" type="date" defaultValue={preview.date ?? ''} />
            <small>With a date, “by Friday” becomes a day in the calendar.</small>
          </label>
        </>
      )}
    </FormDialog>
  );
}

function whoSpoke(speakers: string[]): string {
  if (speakers.length === 0) return 'No speakers are named, so most actions will have no owner.';
  const more = speakers.length - NAMED_SPEAKERS;
  return `Speakers: ${speakers.slice(0, NAMED_SPEAKERS).join(' · ')}${more > 0 ? ` and ${more} more` : ''}`;
}
