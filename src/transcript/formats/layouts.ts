export const LAYOUTS = ['vtt', 'srt', 'sbv', 'text', 'docx', 'json', 'csv', 'tsv', 'chat', 'irc'] as const;
/** A layout that a file can be read as. */
export type Layout = (typeof LAYOUTS)[number];
