export { InputError, MinutaError, ModelError } from './core/errors.ts';
export type { Progress, Streaming, Task } from './core/progress.ts';
export type { Action, Answer, Item, Language, Minutes, Topic, Transcript, Utterance } from './core/types.ts';
export { askLibrary, type LibraryAnswer } from './library/ask.ts';
export { Library } from './library/library.ts';
export type { Job, LibraryAction, MeetingSummary, SearchHit, StoredMeeting } from './library/types.ts';
export type { Condensed } from './minutes/condense.ts';
export type { Explanation } from './minutes/explain.ts';
export type { EngineOptions, MinutesOptions } from './minutes/options.ts';
export { renderAnswer } from './render/answer.ts';
export { correctMinutes } from './render/correct.ts';
export { renderExplanation } from './render/explain.ts';
export { renderMinutes } from './render/minutes.ts';
export type { MinutesFormat, RenderOptions } from './render/options.ts';
export { parseMinutes } from './render/saved.ts';
export { renderTranscript, type TranscriptFormat } from './render/transcript.ts';
export { type ReadOptions, readTranscript, type Source } from './transcript/read.ts';
export {
  type AskOptions,
  type CondenseOptions,
  type ExplainOptions,
  Minuta,
  type SummarizeOptions,
} from './worker/minuta.ts';
