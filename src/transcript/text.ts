import { detect } from 'chardet';
import iconv from 'iconv-lite';

/** The text of a file, in whichever encoding it was saved. */
export function decodeText(bytes: Uint8Array): string {
  return iconv.decode(bytes, detect(bytes) ?? 'utf-8');
}
