/** Controls, direction overrides, and the code points that XML forbids. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu;

/** One line that cannot move a terminal's cursor, start a block of markup or break a Word file. */
export function plainLine(text: string): string {
  return text.replace(/\s/g, ' ').replace(UNPRINTABLE, '').replace(/ {2,}/g, ' ').trim();
}

/** `JSON.stringify` leaves the 8-bit controls raw, and terminals obey them. */
export function plainJson(value: object, indent = 2): string {
  const escaped = JSON.stringify(value, null, indent).replace(
    /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `${escaped}\n`;
}

/** Safe in element content and in quoted attributes. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
