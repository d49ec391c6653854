import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Icon } from './icon.tsx';

/** A list of buttons that opens under its label, and shuts at a choice, at Escape or when the user turns elsewhere. */
export function Menu({ label, children }: { label: string; children: ComponentChildren }): VNode {
  const menu = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    function shut(event: Event): void {
      const details = menu.current;
      if (!details?.open || !(event.target instanceof Element)) return;
      const inside = details.contains(event.target);
      const chosen = event.type === 'click' && event.target.closest('button');
      if (inside && !chosen && !(event instanceof KeyboardEvent && event.key === 'Escape')) return;
      details.open = false;
      if (inside) details.querySelector('summary')?.focus();
    }
    const listening = new AbortController();
    for (const type of ['click', 'focusin', 'keydown'])
      document.addEventListener(type, shut, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
  return (
    <details class="menu" ref={menu}>
      <summary>
        {label} <Icon name="down" />
      </summary>
      <div>{children}</div>
    </details>
  );
}
