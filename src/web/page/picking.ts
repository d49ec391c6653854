import type { RefObject } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Utterance } from '../../core/types.ts';

/** Speech that the user selected. `text` is less than the lines hold when only part of them was dragged over. */
export type Picked = { lines: number[]; text: string };

export const NOTHING: Picked = { lines: [], text: '' };

export function lineOf(node: EventTarget | null): number | undefined {
  const element = node instanceof Text ? node.parentElement : node;
  const line = element instanceof Element ? element.closest<HTMLElement>('[data-line]')?.dataset.line : undefined;
  return line === undefined ? undefined : Number(line);
}

export function toggled({ lines }: Picked, line: number, utterances: Utterance[]): Picked {
  const now = lines.includes(line) ? lines.filter((other) => other !== line) : [...lines, line].sort((a, b) => a - b);
  return { lines: now, text: now.map((index) => utterances[index]?.text).join(' ') };
}

/** Follows the browser's own selection within the transcript. It outlasts the click on a button, which clears that. */
export function usePicked(transcript: RefObject<HTMLElement | null>): [Picked, (picked: Picked) => void] {
  const [picked, setPicked] = useState(NOTHING);
  useEffect(() => {
    function follow(): void {
      const selection = getSelection();
      if (!selection || selection.isCollapsed || !transcript.current?.contains(selection.anchorNode)) return;
      const range = selection.getRangeAt(0);
      const parts = [...transcript.current.querySelectorAll('.said')]
        .filter((said) => range.intersectsNode(said))
        .map((said) => ({ line: lineOf(said)!, text: textWithin(range, said) }))
        .filter(({ text }) => text);
      setPicked({ lines: parts.map(({ line }) => line), text: parts.map(({ text }) => text).join(' ') });
    }
    document.addEventListener('selectionchange', follow);
    return () => document.removeEventListener('selectionchange', follow);
  }, []);
  return [picked, setPicked];
}

function textWithin(range: Range, element: Element): string {
  const part = new Range();
  part.selectNodeContents(element);
  if (element.contains(range.startContainer)) part.setStart(range.startContainer, range.startOffset);
  if (element.contains(range.endContainer)) part.setEnd(range.endContainer, range.endOffset);
  return part.toString().trim();
}
