import type { CallToolResult, ServerContext } from '@modelcontextprotocol/server';
import type { Task } from '../core/progress.ts';
import type { Item, Minutes, Transcript } from '../core/types.ts';

export function result(value: Record<string, unknown>): CallToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(value) }], structuredContent: value };
}

type Line = { utterance: number; time: number | null; speaker: string | null; text: string };

export function linesOf({ utterances }: Transcript, indexes: number[]): Line[] {
  return [...new Set(indexes)]
    .sort((a, b) => a - b)
    .map((utterance) => {
      const { start, speaker, text } = utterances[utterance]!;
      return { utterance, time: start, speaker, text };
    });
}

export function citedLines(transcript: Transcript, items: Item[]): Line[] {
  return linesOf(
    transcript,
    items.flatMap(({ citations }) => citations),
  );
}

/** Minutes with the speech that they cite in place of the whole transcript, which would fill the agent's context. */
export function compactMinutes(minutes: Minutes): Record<string, unknown> {
  const { transcript, summary, decisions, actions, problems, topics, dropped, warnings } = minutes;
  const items = [...summary, ...decisions, ...actions, ...problems, ...topics.flatMap(({ notes }) => notes)];
  return { summary, decisions, actions, problems, topics, dropped, warnings, cited: citedLines(transcript, items) };
}

/** A call's cancellation and, if the client asked for it, its progress. */
export function taskOf({ mcpReq }: ServerContext): Task {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return { signal: mcpReq.signal };
  // The protocol wants a figure that only rises, while each stage counts from 0 and their number is not known.
  let progress = 0;
  let last = '';
  return {
    signal: mcpReq.signal,
    onProgress({ stage, done, total }) {
      const message = total > 0 ? `${stage}: ${Math.floor((100 * done) / total)}%` : stage;
      if (message === last) return;
      last = message;
      const params = { progressToken, progress: ++progress, message };
      // Sending fails only when the client has gone, and then the call is aborted.
      mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {});
    },
  };
}
