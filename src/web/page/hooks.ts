import { type Dispatch, type StateUpdater, useEffect, useState } from 'preact/hooks';
import { messageOf } from './notices.tsx';

type Loaded<Data> = { data: Data | undefined; failure: string; set: Dispatch<StateUpdater<Data | undefined>> };

const POLL_MS = 700;

/**
 * Loads whenever an input changes, and goes on loading while `isLive` holds, even through a restart of the server.
 * What was loaded last stays on show meanwhile.
 */
export function useLoad<Data>(
  load: () => Promise<Data>,
  inputs: unknown[],
  isLive: (data: Data) => boolean = () => false,
): Loaded<Data> {
  const [data, set] = useState<Data>();
  const [failure, setFailure] = useState('');
  useEffect(() => {
    let wanted = true;
    let live = false;
    async function refresh(): Promise<void> {
      if (!wanted) return;
      try {
        const fresh = await load();
        if (!wanted) return;
        set(fresh);
        setFailure('');
        live = isLive(fresh);
      } catch (error) {
        if (wanted) setFailure(messageOf(error));
      }
      if (live) setTimeout(refresh, POLL_MS);
    }
    void refresh();
    return () => {
      wanted = false;
    };
  }, inputs);
  return { data, failure, set };
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · minuta`;
  }, [title]);
}

/** Listens on the window for as long as the component is shown. */
export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
): void {
  useEffect(() => {
    addEventListener(type, listener);
    return () => removeEventListener(type, listener);
  }, [type, listener]);
}

export const isTyping = ({ target }: Event): boolean =>
  target instanceof Element && target.closest('input:not([type=checkbox], [type=file]), textarea, dialog') !== null;
