import { createHash } from 'node:crypto';

/** A SHA-256 in hexadecimal. */
export const digest = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex');

export const digestOfJson = (value: unknown): string => digest(JSON.stringify(value));
