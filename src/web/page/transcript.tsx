import type { TargetedKeyboardEvent, TargetedMouseEvent, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Utterance } from '../../core/types.ts';
import type { BareMinutes } from '../protocol.ts';
import { heatOf, lanesOf, spansOf, topicSpansOf } from './chart.ts';
import { Icon } from './icon.tsx';
import type { Draft } from './item-form.tsx';
import { Lines } from './lines.tsx';
import { lineOf, NOTHING, toggled, usePicked } from './picking.ts';
import { Timeline, voiceClass } from './timeline.tsx';
import { counted, placeName } from './wording.ts';

/** The lines to highlight, the strongest first. Each new object scrolls to them again. */
export type Spotlight = { lines: number[] };

type Props = {
  utterances: Utterance[];
  minutes: BareMinutes | null;
  spotlight: Spotlight | null;
  /** Absent until there are minutes to add to. */
  onAdd: ((draft: Draft) => void) | undefined;
  onClose: () => void;
};

const KINDS = ['decision', 'action', 'problem', 'note'] as const;
const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

export function TranscriptPane({ utterances, minutes, spotlight, onAdd, onClose }: Props): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  const settling = useRef(0);
  const [picked, setPicked] = usePicked(scroller);
  const [cursor, setCursor] = useState(0);
  const [heatOn, setHeatOn] = useState(false);
  const [chartOn, setChartOn] = useState(() => matchMedia('(width > 860px) and (height > 600px)').matches);

  const spans = useMemo(() => spansOf(utterances), [utterances]);
  const lanes = useMemo(() => lanesOf(utterances, spans), [utterances]);
  const voices = useMemo(() => new Map(lanes.map(({ speaker }, rank) => [speaker, voiceClass(rank)])), [lanes]);
  const topics = useMemo(() => topicSpansOf(minutes?.topics ?? [], spans), [minutes, spans]);
  const anchors = minutes?.anchors;
  const heat = useMemo(() => (heatOn && anchors ? heatOf(anchors) : undefined), [heatOn, anchors]);
  const cited = useMemo(() => spotlight?.lines.filter((line) => utterances[line]) ?? [], [spotlight]);

  const rowOf = (line: number): Element | null | undefined => scroller.current?.querySelector(`[data-line="${line}"]`);

  function go(line: number): void {
    setCursor(line);
    rowOf(line)?.scrollIntoView({ block: 'center' });
    // The blocks around it get their true heights only once they are near the window.
    cancelAnimationFrame(settling.current);
    settling.current = requestAnimationFrame(() => {
      settling.current = requestAnimationFrame(() => rowOf(line)?.scrollIntoView({ block: 'center' }));
    });
  }

  useLayoutEffect(() => {
    if (cited[0] !== undefined) go(cited[0]);
    // On a phone the transcript has just taken the lower half, where the item may have been.
    document.querySelector('.item.current')?.scrollIntoView({ block: 'nearest' });
  }, [cited]);

  /** Keeps the cursor on a line that can be seen. */
  function followScroll(): void {
    const box = scroller.current?.getBoundingClientRect();
    const row = rowOf(cursor)?.getBoundingClientRect();
    if (!box || (row && row.bottom > box.top && row.top < box.bottom)) return;
    setCursor(lineOf(document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2)) ?? cursor);
  }

  function move(event: TargetedKeyboardEvent<HTMLElement>): void {
    if (event.altKey || event.metaKey || event.shiftKey) return;
    if (event.key === 'Escape') setPicked(NOTHING);
    if (event.key === 'ArrowLeft') document.querySelector<HTMLElement>('.current .claim')?.focus();
    const step = STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    // A scroll that is still to come would take the cursor back.
    cancelAnimationFrame(settling.current);
    const line = Math.max(0, Math.min(utterances.length - 1, (lineOf(event.target) ?? cursor) + step));
    setCursor(line);
    rowOf(line)?.scrollIntoView({ block: 'nearest' });
    rowOf(line)?.querySelector('button')?.focus();
  }

  function pick({ target }: TargetedMouseEvent<HTMLElement>): void {
    const line = lineOf(target);
    if (line !== undefined && target instanceof HTMLButtonElement) {
      setCursor(line);
      setPicked(toggled(picked, line, utterances));
    } else if (getSelection()?.isCollapsed) setPicked(NOTHING);
  }

  return (
    <section class="transcript" aria-labelledby="transcript-heading">
      <div class="row pane-head">
        <h2 id="transcript-heading">Transcript</h2>
        <label class="toggle push">
          <input type="checkbox" checked={chartOn} onChange={() => setChartOn(!chartOn)} /> Timeline
        </label>
        {anchors && (
          <label class="toggle" title="Shades the speech in which the model found the most that matters">
            <input type="checkbox" checked={heatOn} onChange={() => setHeatOn(!heatOn)} /> Heatmap
          </label>
        )}
        <button type="button" class="quiet narrow-only" aria-label="Close the transcript" onClick={onClose}>
          <Icon name="close" />
        </button>
      </div>
      {chartOn && <Timeline spans={spans} lanes={lanes} topics={topics} heat={heat} reading={cursor} onGo={go} />}
      {cited.length > 1 && (
        <div class="row sources">
          <span class="muted">Said at</span>
          {cited
            .toSorted((a, b) => a - b)
            .map((line) => (
              <button key={line} type="button" class="chip" aria-current={line === cursor} onClick={() => go(line)}>
                {placeName(utterances[line]!, line)}
              </button>
            ))}
        </div>
      )}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it hears the events of the lines' buttons */}
      <div
        class="lines"
        ref={scroller}
        lang={minutes?.language}
        onScroll={followScroll}
        onKeyDown={move}
        onClick={pick}
      >
        <Lines
          utterances={utterances}
          voices={voices}
          heat={heat}
          cited={cited}
          picked={picked.lines}
          cursor={cursor}
        />
      </div>
      {onAdd && (
        <div class="row pick-bar">
          {picked.lines.length === 0 ? (
            <span class="muted">Select speech to add it to the minutes.</span>
          ) : (
            <>
              <span role="status">Add {counted(picked.lines.length, 'line')} as</span>
              {KINDS.map((kind) => (
                <button
                  key={kind}
                  type="button"
                  onClick={() => {
                    onAdd({ kind, text: picked.text, citations: picked.lines });
                    getSelection()?.removeAllRanges();
                    rowOf(cursor)?.querySelector('button')?.focus({ preventScroll: true });
                    setPicked(NOTHING);
                  }}
                >
                  {kind}
                </button>
              ))}
            </>
          )}
        </div>
      )}
    </section>
  );
}
