/** Each pattern matches a character only where it could be markup, so that ordinary speech stays easy to read raw. */
const MARKUP = new RegExp(
  [
    /\\(?![\p{L}\p{N} ])/u,
    /`/,
    /(?<! )\*|\*(?! )/,
    // An underscore inside a word is not emphasis.
    /(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/u,
    // Strikethrough needs a closing tilde, and "about ~5" cannot be one.
    /(?<=[^ ])~|~(?![\p{L}\p{N}])/u,
    /<(?! |=? ?\d[\d.,]*[ %])/,
    /&(?=#?\w+;)/,
    // Brackets alone, as in [inaudible], make no link.
    /\](?=[([:])/,
    /(?<= )#(?=#*$)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);

const BLOCK_START = /^(?=[>|]|#+(?: |$)|[-+=:](?![\p{L}\p{N}])|\[[ xX]\])|(?<=^\d{1,9})(?=[.)](?: |$))/u;

/** For a plain line that follows other text. */
export function escapeMarkdown(text: string): string {
  return text.replace(MARKUP, '\\$&');
}

/** For a plain line that opens a paragraph, list item or heading. */
export function escapeMarkdownStart(text: string): string {
  return escapeMarkdown(text).replace(BLOCK_START, '\\');
}
