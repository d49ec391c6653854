import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Icon } from './icon.tsx';

type Notice = { text: string; failure: boolean };

const SHOWN_MS = 4000;

let show = (_notice: Notice): void => {};

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
export const tell = (text: string): void => show({ text, failure: false });
export const complain = (error: unknown): void => show({ text: messageOf(error), failure: true });

/** Good news goes by itself. A failure stays until it is dismissed or replaced. */
export function Notices(): VNode {
  const [notice, setNotice] = useState<Notice | null>(null);
  show = setNotice;
  useEffect(() => {
    if (!notice || notice.failure) return;
    const timer = setTimeout(() => setNotice(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div class="notices" role="status">
      {notice && (
        <p class={notice.failure ? 'failure' : ''}>
          {notice.text}
          {notice.failure && (
            <button type="button" class="quiet" aria-label="Dismiss" onClick={() => setNotice(null)}>
              <Icon name="close" />
            </button>
          )}
        </p>
      )}
    </div>
  );
}

export function Failure({ message }: { message: string }): VNode | null {
  return message ? (
    <p class="failure" role="alert">
      {message}
    </p>
  ) : null;
}
