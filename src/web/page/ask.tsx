import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { CitedSpeech, Reply } from '../protocol.ts';
import { ask } from './api.ts';
import { useTitle } from './hooks.ts';
import { Icon } from './icon.tsx';
import { Origin, Sentence } from './item.tsx';
import { meetingLink } from './links.ts';
import { Failure, messageOf } from './notices.tsx';
import { datedName, placeName } from './wording.ts';

type Props = {
  /** Default: all meetings. */
  meeting?: string;
  /** Shows lines in the transcript alongside. Without it a citation is a link to its meeting. */
  onShow?: (lines: number[]) => void;
};

/** `stage` is what is being done, until the answer is whole. */
type Exchange = { question: string; stage?: string; reply?: Reply; failure?: string };

/** An answer takes a while, so it is kept for when the user comes back from checking a citation. */
const answered = new Map<string | undefined, Exchange>();

export function AskScreen(): VNode {
  useTitle('Ask');
  return (
    <div class="screen">
      <h1>Ask all your meetings</h1>
      <p class="muted">For example: What did we decide about pricing?</p>
      <Questions />
    </div>
  );
}

export function Questions({ meeting, onShow }: Props): VNode {
  const [exchange, setExchange] = useState(answered.get(meeting));
  const asking = useRef<AbortController | null>(null);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => () => asking.current?.abort(), []);

  function dismiss(): void {
    asking.current?.abort();
    answered.delete(meeting);
    setExchange(undefined);
    input.current?.focus();
  }

  async function submit(question: string): Promise<void> {
    dismiss();
    asking.current = new AbortController();
    const { signal } = asking.current;
    let now: Exchange = { question, stage: 'Waiting for the model' };
    setExchange(now);
    try {
      for await (const event of ask(question, meeting, signal)) {
        if (event.type === 'progress') now = { ...now, stage: event.progress.stage };
        else if (event.type === 'failed') now = { question, failure: event.message };
        else now = { ...(event.type === 'partial' ? now : { question }), reply: event.reply };
        if (signal.aborted) return;
        setExchange(now);
      }
      answered.set(meeting, now);
    } catch (error) {
      if (!signal.aborted) setExchange({ question, failure: messageOf(error) });
    }
  }

  const label = meeting ? 'Ask about this meeting' : 'Ask a question';
  return (
    <div class="questions">
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          void submit(input.current?.value ?? '');
        }}
      >
        <input ref={input} aria-label={label} placeholder={label} maxLength={1000} autocomplete="off" required />
        <button type="submit">Ask</button>
      </form>
      <div aria-live="polite">
        {exchange && (
          <section class="answer" aria-label="Answer">
            <div class="row">
              <h2 class="name">{exchange.question}</h2>
              <button
                type="button"
                class="quiet push"
                aria-label={exchange.stage ? 'Stop' : 'Close the answer'}
                onClick={dismiss}
              >
                <Icon name="close" />
              </button>
            </div>
            {exchange.reply && <Answer reply={exchange.reply} whole={!exchange.stage} onShow={onShow} />}
            {exchange.stage && <p class="muted working">{exchange.stage}…</p>}
            <Failure message={exchange.failure ?? ''} />
          </section>
        )}
      </div>
    </div>
  );
}

function Answer({ reply, whole, onShow }: { reply: Reply; whole: boolean; onShow: Props['onShow'] }): VNode {
  function citation(source: CitedSpeech, others: CitedSpeech[] = []): VNode {
    const { meeting, line, speaker } = source;
    const beside = others.filter((other) => other !== source && other.meeting.id === meeting.id);
    const lines = [source, ...beside].map((each) => each.line);
    const place = [speaker, placeName(source, line)].filter(Boolean).join(' ');
    return onShow ? (
      <button key={line} type="button" class="chip" onClick={() => onShow(lines)}>
        {place}
      </button>
    ) : (
      <a key={`${meeting.id} ${line}`} class="chip" href={meetingLink(meeting.id, lines)} title={source.text}>
        {place}
      </a>
    );
  }

  const unanswered = whole && reply.sentences.length === 0;
  return (
    <>
      {reply.sentences.map((sentence, at) => (
        <p key={at}>
          <Sentence {...sentence} /> <Origin {...sentence} /> {sentence.latest && <span class="tag">Latest</span>}
          <span class="row cited-by">
            {!onShow && sentence.sources[0] && <small>{datedName(sentence.sources[0].meeting)}</small>}
            {sentence.sources.map((source) => citation(source, sentence.sources))}
          </span>
        </p>
      ))}
      {unanswered && <p>No answer was found in what was said.{reply.closest.length > 0 && ' This comes closest:'}</p>}
      {unanswered &&
        reply.closest.map((source, at) => (
          <blockquote key={at}>
            {source.text} {citation(source)}
          </blockquote>
        ))}
      {whole && reply.remarks.length > 0 && <p class="remark">{reply.remarks.join(' ')}</p>}
    </>
  );
}
