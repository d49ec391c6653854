/** A stretch of one person's speech, small enough to cite. */
export type Utterance = {
  speaker: string | null;
  /** Seconds from the start of the meeting. */
  start: number | null;
  end: number | null;
  text: string;
  /** The file gave no time for this very place, so `start` was interpolated. */
  approximate?: boolean;
  /** Typed in the meeting's chat, not spoken. */
  chat?: boolean;
};

export type Transcript = {
  title: string | null;
  /** YYYY-MM-DD. */
  date: string | null;
  utterances: Utterance[];
  /** The roll, when the user gave one. It supplies names and spellings, never facts. */
  attendees?: string[];
  /** The agenda's headings, when the user gave them. They supply topic titles, never facts. */
  agenda?: string[];
};

/** One sentence of the minutes. */
export type Item = {
  id: string;
  text: string;
  /** One to four indexes into the transcript's utterances, the strongest first. */
  citations: number[];
  /** `quote` is the speech itself, shown where the model's sentence failed its check. */
  origin: 'model' | 'quote' | 'user';
};

export type Action = Item & {
  /** A speaker's exact label, or a name that was said. */
  owner: string | null;
  /** The deadline in the words that were said. */
  due: string | null;
  /** YYYY-MM-DD, when the meeting's date settles the deadline. */
  dueDate: string | null;
  done: boolean;
};

export type Topic = {
  title: string;
  notes: Item[];
  /** The title is a question that the user put, and the notes, if any, answer it. */
  asked?: boolean;
};

export const LANGUAGES = ['en', 'fr', 'es', 'de', 'it', 'pt'] as const;
/** A language that the writer knows, as its ISO 639-1 code. */
export type Language = (typeof LANGUAGES)[number];

type Result = { version: 1; transcript: Transcript; warnings: string[] };

export type Minutes = Result & {
  /** The language of the meeting and of its minutes. Default: `en`. */
  language?: Language;
  /** `paper` writes only a summary, and leaves the other sections empty without looking. */
  method?: 'paper';
  /** How many anchors each utterance holds. Absent when the meeting was not condensed. */
  anchors?: number[];
  summary: Item[];
  decisions: Item[];
  actions: Action[];
  problems: Item[];
  topics: Topic[];
  /** How many of the model's sentences failed their check and were left out. */
  dropped: number;
};

export type Answer = Result & {
  /** The language of the meeting. */
  language?: Language;
  question: string;
  /** False when nothing that was read supports an answer. `sentences` is then empty. */
  answered: boolean;
  sentences: Item[];
  /** The utterances most relevant to the question, the closest first. */
  closest: number[];
  /** The share of the meeting's words that the writer read, from 0 to 1. */
  shareRead: number;
};

/** How much of the speech the writer reads, and how many notes it writes. */
export const DETAILS = ['brief', 'standard', 'full'] as const;

export type ItemKind = 'note' | 'decision' | 'action' | 'problem';
