import type { TargetedMouseEvent, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Lane, Span, TopicSpan } from './chart.ts';

type Props = {
  spans: Span[];
  lanes: Lane[];
  topics: TopicSpan[];
  /** Each utterance's level, while the heatmap is on. */
  heat: number[] | undefined;
  /** An utterance that is in the transcript's window. */
  reading: number;
  onGo: (line: number) => void;
};

const THINNEST = 0.002;

export const voiceClass = (rank: number): string => `voice-${rank % 6}`;

export function Timeline({ spans, lanes, topics, heat, reading, onGo }: Props): VNode {
  const speech = useMemo(
    () =>
      lanes.map(({ speaker, spans, share }, rank) => (
        <li key={speaker} class={voiceClass(rank)}>
          <span class="lane-name">{speaker}</span>
          <Track>
            <path d={bars(spans)} />
          </Track>
          <span class="lane-share">{share < 0.005 ? '<1' : Math.round(share * 100)}%</span>
        </li>
      )),
    [lanes],
  );
  const heatBars = useMemo(
    () =>
      heat &&
      [1, 2, 3, 4].map((level) => (
        <path key={level} opacity={level / 4} d={bars(spans.filter((_, at) => heat[at] === level))} />
      )),
    [spans, heat],
  );
  const topic = topics.findLastIndex(({ line }) => line <= reading);

  function goToPointer({ target, clientX }: TargetedMouseEvent<HTMLElement>): void {
    const box = target instanceof Element ? target.closest('.track')?.getBoundingClientRect() : undefined;
    if (!box) return;
    const place = (clientX - box.left) / box.width;
    onGo(spans.findLastIndex(({ from }, at) => at === 0 || from <= place));
  }

  return (
    <div class="timeline">
      {topics.length > 0 && (
        <select
          aria-label="Go to a topic"
          value={topic}
          onChange={({ currentTarget }) => onGo(topics[Number(currentTarget.value)]?.line ?? 0)}
        >
          <option value={-1}>Start of the meeting</option>
          {topics.map(({ title }, at) => (
            <option key={at} value={at}>
              {title}
            </option>
          ))}
        </select>
      )}
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the keyboard has the list of topics and the transcript itself */}
      <ul
        aria-label="Who spoke, and their share of the talk"
        onClick={goToPointer}
        style={{ '--at': spans[reading]?.from ?? 0 }}
      >
        {topics.length > 0 && (
          <li class="topic-lane">
            <span class="lane-name">Topics</span>
            <Track>
              {topics.map((span, at) => (
                <path
                  key={at}
                  class={at === topic ? 'current' : ''}
                  d={bars([{ ...span, to: span.to - 2 * THINNEST }])}
                >
                  <title>{span.title}</title>
                </path>
              ))}
            </Track>
          </li>
        )}
        {heatBars && (
          <li class="heat-lane">
            <span class="lane-name">Key speech</span>
            <Track>{heatBars}</Track>
          </li>
        )}
        {speech}
      </ul>
    </div>
  );
}

function Track({ children }: { children: VNode | VNode[] }): VNode {
  return (
    <span class="track">
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        {children}
      </svg>
    </span>
  );
}

function bars(spans: Span[]): string {
  return spans.map(({ from, to }) => `M${from} 0H${Math.max(to, from + THINNEST)}V1H${from}z`).join('');
}
