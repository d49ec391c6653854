import { Hono } from 'hono';
import { stream } from 'hono/streaming';
import * as z from 'zod';
import { messageOf } from '../core/errors.ts';
import type { Streaming } from '../core/progress.ts';
import type { Answer } from '../core/types.ts';
import { askLibrary } from '../library/ask.ts';
import { originalIndexes } from '../library/excerpt.ts';
import type { Library } from '../library/library.ts';
import type { StoredMeeting } from '../library/types.ts';
import { PHRASES } from '../render/phrases.ts';
import type { Minuta } from '../worker/minuta.ts';
import type { AskEvent, CitedSpeech, Reply } from './protocol.ts';
import { jsonBody } from './requests.ts';

type Asker = Pick<Minuta, 'ask'>;

const questionSchema = z.object({ question: z.string(), meeting: z.string().optional() });

/** Answers as lines of JSON, so that sentences show as they are confirmed. Leaving the page stops the model. */
export function questionRoutes(library: Library, minuta: Asker): Hono {
  return new Hono().post('/questions', async (c) => {
    const { question, meeting: id } = await jsonBody(c, questionSchema);
    const meeting = id === undefined ? undefined : library.get(id);
    c.header('Content-Type', 'application/x-ndjson');
    return stream(c, async (output) => {
      const stop = new AbortController();
      output.onAbort(() => stop.abort());
      const send = (event: AskEvent): Promise<unknown> => output.writeln(JSON.stringify(event));
      const task: Streaming<Reply> = {
        signal: stop.signal,
        onProgress: (progress) => void send({ type: 'progress', progress }),
        onPartial: (reply) => void send({ type: 'partial', reply }),
      };
      try {
        const reply = meeting ? askOne(meeting, question, minuta, task) : askAll(library, question, minuta, task);
        await send({ type: 'done', reply: await reply });
      } catch (error) {
        await send({ type: 'failed', message: messageOf(error) });
      }
    });
  });
}

async function askOne(meeting: StoredMeeting, question: string, minuta: Asker, task: Streaming<Reply>): Promise<Reply> {
  function replyOf({ transcript, sentences, closest, shareRead, warnings }: Answer): Reply {
    const stored = originalIndexes(transcript, meeting.transcript);
    const cite = (lines: number[]): CitedSpeech[] =>
      speechAt(
        meeting,
        lines.map((line) => stored[line]!),
      );
    const share = `${Math.min(Math.max(Math.round(100 * shareRead), 1), 99)}%`;
    return {
      sentences: sentences.map(({ text, origin, citations }) => ({ text, origin, sources: cite(citations) })),
      closest: cite(closest),
      remarks: [...(shareRead < 1 ? [PHRASES.en.shareRead.replace('#', share)] : []), ...warnings],
    };
  }
  const onPartial = (answer: Answer): void => task.onPartial?.(replyOf(answer));
  // Given the minutes, a question for the decisions or actions is answered with the user's corrections.
  return replyOf(await minuta.ask(meeting.minutes ?? meeting.transcript, question, { ...task, onPartial }));
}

async function askAll(library: Library, question: string, minuta: Asker, task: Streaming<Reply>): Promise<Reply> {
  const { signal, onProgress } = task;
  const answer = await askLibrary(library, question, (speech, asked) =>
    minuta.ask(speech, asked, { signal, onProgress }),
  );
  const sentences = answer.sentences.map(({ meeting, citations, ...sentence }) => ({
    ...sentence,
    sources: speechAt(
      library.get(meeting.id),
      citations.map(({ utterance }) => utterance),
    ),
  }));
  return { sentences, closest: [], remarks: answer.warnings };
}

function speechAt({ id, title, date, transcript }: StoredMeeting, lines: number[]): CitedSpeech[] {
  return [...new Set(lines)].map((line) => ({ ...transcript.utterances[line]!, meeting: { id, title, date }, line }));
}
