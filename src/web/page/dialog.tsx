import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Failure, messageOf } from './notices.tsx';

type Props = {
  title: string;
  /** The words on the button that submits. */
  action: string;
  /** A failure is shown in the dialog, which stays open so that nothing typed is lost. */
  onSubmit: (field: (name: string) => string) => Promise<unknown>;
  onClose: () => void;
  danger?: boolean;
  /** The form cannot be submitted yet. */
  disabled?: boolean;
  /** Another button, set apart from the two usual ones. */
  aside?: ComponentChildren;
  children: ComponentChildren;
};

export function FormDialog({ title, action, onSubmit, onClose, danger, disabled, aside, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [failure, setFailure] = useState('');
  const [busy, setBusy] = useState(false);
  const heading = useId();
  useLayoutEffect(() => {
    const shown = dialog.current;
    shown?.showModal();
    // Closing is what gives the focus back to where it was.
    return () => shown?.close();
  }, []);
  useLayoutEffect(() => dialog.current?.querySelector<HTMLElement>('input, textarea, select')?.focus(), [disabled]);

  async function submit(form: HTMLFormElement): Promise<void> {
    const fields = new FormData(form);
    setBusy(true);
    try {
      await onSubmit((name) => String(fields.get(name) ?? '').trim());
      dialog.current?.close();
    } catch (error) {
      setFailure(messageOf(error));
    }
    setBusy(false);
  }

  // A dialog that has given way to another closes too, and must not take that one with it.
  const closed = (): unknown => dialog.current?.isConnected && onClose();
  return (
    <dialog ref={dialog} aria-labelledby={heading} onClose={closed}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (!busy) void submit(event.currentTarget);
        }}
      >
        <h2 id={heading}>{title}</h2>
        {children}
        <Failure message={failure} />
        <div class="row dialog-buttons">
          {aside}
          <button type="button" class="push" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button type="submit" disabled={disabled} class={danger ? 'primary danger' : 'primary'}>
            {action}
          </button>
        </div>
      </form>
    </dialog>
  );
}
