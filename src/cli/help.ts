/** The end of a command's help. */
export const example = (line: string): string => `\nExample:\n  ${line}`;
