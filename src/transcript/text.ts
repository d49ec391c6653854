import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { chardet } from 'jschardet';

/** The text of a file saved as UTF-8, as Windows-1252, or as UTF-16 with its byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  // Without `ascii` on the list, plain English is put to the detector's statistics, whose tables are slow to unpack.
  const options = {
    includeEncodings: ['ascii', 'utf-8', 'cp1252'],
    noMatchEncoding: 'utf-8',
    maxBytes: bytes.length + 1,
  };
  return legacyHookDecode(bytes, chardet.detect(bytes, options).encoding ?? undefined);
}
