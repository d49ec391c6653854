import { render, type VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { ActionsScreen } from './actions.tsx';
import { keepToken } from './api.ts';
import { AskScreen } from './ask.tsx';
import { isTyping, useWindowEvent } from './hooks.ts';
import { Icon } from './icon.tsx';
import { Intake } from './intake.tsx';
import { searchLink } from './links.ts';
import { MeetingScreen } from './meeting.tsx';
import { MeetingsScreen } from './meetings.tsx';
import { Notices } from './notices.tsx';
import { SearchScreen } from './search.tsx';

const SECTIONS = { meetings: 'Meetings', actions: 'Actions', ask: 'Ask' };

function App(): VNode {
  const [hash, setHash] = useState(location.hash);
  /** What was dropped, chosen or pasted. An empty list asks for text. */
  const [incoming, setIncoming] = useState<File[] | null>(null);
  const main = useRef<HTMLElement>(null);
  const search = useRef<HTMLInputElement>(null);
  const [, section = 'meetings', id, query] = /^#\/(\w+)(?:\/(\w+))?(?:\?(.*))?$/.exec(hash) ?? [];
  const parameters = new URLSearchParams(query);
  const q = parameters.get('q') ?? '';

  useWindowEvent('hashchange', () => (keepToken() ? location.reload() : setHash(location.hash)));
  useWindowEvent('keydown', (event) => {
    if (event.key !== '/' || isTyping(event)) return;
    event.preventDefault();
    search.current?.select();
  });
  useEffect(() => {
    main.current?.scrollTo(0, 0);
    main.current?.focus();
    if (search.current) search.current.value = q;
  }, [section, id, q]);

  function screen(): VNode {
    if (section === 'actions') return <ActionsScreen />;
    if (section === 'ask') return <AskScreen />;
    if (section === 'search') return <SearchScreen key={q} query={q} />;
    if (!id) return <MeetingsScreen onFiles={setIncoming} />;
    return <MeetingScreen key={id} id={id} lines={parameters.get('lines') ?? ''} />;
  }

  return (
    <>
      <header class="bar">
        <a class="brand" href="#/meetings" aria-label="minuta">
          <img src="icon.svg" alt="" width="24" height="24" /> <span>minuta</span>
        </a>
        <nav>
          {Object.entries(SECTIONS).map(([name, label]) => (
            <a key={name} href={`#/${name}`} aria-current={name === section ? 'page' : undefined}>
              {label}
            </a>
          ))}
        </nav>
        <search>
          <form
            onSubmit={(event) => {
              event.preventDefault();
              location.hash = searchLink(search.current?.value ?? '');
            }}
          >
            <Icon name="search" />
            <input ref={search} type="search" aria-label="Search all meetings" placeholder="Search" required />
          </form>
        </search>
      </header>
      <main ref={main} tabIndex={-1}>
        {screen()}
      </main>
      <Intake files={incoming} onFiles={setIncoming} />
      <Notices />
    </>
  );
}

keepToken();
render(<App />, document.body);
