import type { VNode } from 'preact';
import type { SearchHit, Snippet } from '../../library/types.ts';
import { shortClock } from '../../render/time.ts';
import { api } from './api.ts';
import { useLoad, useTitle } from './hooks.ts';
import { meetingLink } from './links.ts';
import { Failure } from './notices.tsx';
import { datedName } from './wording.ts';

const HITS = 100;
const KINDS = {
  title: 'Title',
  summary: 'Summary',
  decision: 'Decision',
  action: 'Action',
  problem: 'Open problem',
  note: 'Note',
};

export function SearchScreen({ query }: { query: string }): VNode {
  const { data: hits, failure } = useLoad(() => api.search(query, HITS), []);
  useTitle('Search');
  return (
    <div class="screen">
      <h1>Search for “{query}”</h1>
      <Failure message={failure} />
      {hits?.length === 0 && <p class="empty">Nothing was found. Try fewer words, or ask a question.</p>}
      {hits?.length === HITS && <p class="empty">These are the best {HITS} matches. More words will narrow them.</p>}
      {[...Map.groupBy(hits ?? [], ({ meeting }) => meeting.id)].map(([id, found]) => (
        <section key={id}>
          <h2 class="name">{datedName(found[0]!.meeting)}</h2>
          <ul class="items boxed">
            {found.map((hit, at) => (
              <Hit key={at} {...hit} />
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

function Hit({ meeting, kind, utterance, time, speaker, snippet }: SearchHit): VNode {
  return (
    <li class="item">
      <a class="claim" href={meetingLink(meeting.id, utterance === null ? [] : [utterance])}>
        <span dir="auto">{marked(snippet)}</span>{' '}
        <span class="facts">
          {kind === 'speech' ? speaker && <b class="owner">{speaker}</b> : <span class="tag">{KINDS[kind]}</span>}{' '}
          {time !== null && <span class="at">{shortClock(time)}</span>}
        </span>
      </a>
    </li>
  );
}

function marked({ text, ranges }: Snippet): (string | VNode)[] {
  const cuts = [0, ...ranges.flat()];
  return cuts.map((from, at) => {
    const part = text.slice(from, cuts[at + 1]);
    return at % 2 ? <mark key={from}>{part}</mark> : part;
  });
}
