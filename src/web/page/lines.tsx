import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Utterance } from '../../core/types.ts';
import { placeName } from './wording.ts';

type Props = {
  utterances: Utterance[];
  /** The class that colours each speaker. */
  voices: Map<string, string>;
  heat: number[] | undefined;
  cited: number[];
  picked: number[];
  /** The one line that Tab stops at. */
  cursor: number;
};

const BLOCK = 40;
const NONE: number[] = [];

/**
 * Every line is in the page, so the browser's own Find and selection work. They come in blocks, which the browser
 * lays out only near the window, and which are drawn again only when one of their own lines is marked.
 */
export function Lines({ cited, picked, cursor, ...speech }: Props): VNode[] {
  return Array.from({ length: Math.ceil(speech.utterances.length / BLOCK) }, (_, block) => {
    const holds = (line: number): boolean => Math.floor(line / BLOCK) === block;
    return (
      <Block
        key={block}
        {...speech}
        first={block * BLOCK}
        cited={cited.some(holds) ? cited : NONE}
        picked={picked.some(holds) ? picked : NONE}
        cursor={holds(cursor) ? cursor : -1}
      />
    );
  });
}

function Block(props: Props & { first: number }): VNode {
  return useMemo(() => drawBlock(props), Object.values(props));
}

const drawBlock = ({ utterances, voices, heat, cited, picked, cursor, first }: Props & { first: number }): VNode => (
  <div class="block">
    {utterances.slice(first, first + BLOCK).map((utterance, offset) => {
      const line = first + offset;
      const { speaker, chat, text } = utterance;
      const before = utterances[line - 1];
      const isCited = cited.includes(line);
      const continues = before?.speaker === speaker && before.chat === chat;
      return (
        <div key={line} class={isCited ? 'line cited' : 'line'} data-line={line} data-heat={heat?.[line]}>
          <button
            type="button"
            class="time"
            tabIndex={line === cursor ? 0 : -1}
            aria-pressed={picked.includes(line)}
            aria-describedby={`said-${line}`}
            title="Select this line"
          >
            {placeName(utterance, line)}
          </button>
          <p id={`said-${line}`} dir="auto">
            {(speaker || chat) && (
              <b class={`speaker ${voices.get(speaker ?? '') ?? ''} ${continues ? 'again' : ''}`}>
                {speaker} {chat && '(chat) '}
              </b>
            )}
            <span class="said">{isCited ? <mark>{text}</mark> : text}</span>
          </p>
        </div>
      );
    })}
  </div>
);
