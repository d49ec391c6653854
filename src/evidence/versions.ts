import type { Meeting } from './meeting.ts';

/** A capitalised name and its version, such as "Python 3.11". */
const NAMED_VERSION = /(?<![\p{L}.])(\p{Lu}[\p{L}+#]*) (\d+)((?:\.\d+)+)/gu;
const WORD = /v?\d+(?:\.\d+)*|\p{L}[\p{L}+#]*/gu;
const VERSION = /^v?(\d+)((?:\.\d+)+)$/;
/** In words. A product is named well before its version, or straight after it: "3.2 of the client". */
const REACH = { back: 40, ahead: 3 };

/**
 * An English sentence that gives no product another's version. Where people say only "3.2", the writer puts the
 * meeting's best-known product before it. Both were said, so the checks on names and figures would pass it.
 */
export function withSpokenVersions({ language, lines }: Meeting, text: string): string {
  if (language !== 'en' || text.search(NAMED_VERSION) < 0) return text;
  const words = lines.flatMap(({ sentences }) =>
    sentences.flatMap((said) => said.text.toLowerCase().match(WORD) ?? []),
  );
  const versions = words.flatMap((word, place) => {
    const [, major, rest] = VERSION.exec(word) ?? [];
    return major ? { place, major, rest } : [];
  });
  return text.replace(NAMED_VERSION, (written, product: string, major: string, rest: string, at: number) => {
    const name = product.toLowerCase();
    const itsOwn = versions.filter(({ place }) => words[place - 1] === name);
    const said = versions.filter((version) => version.major === major && version.rest === rest);
    const isBorrowed =
      itsOwn.length > 0 &&
      itsOwn.every((version) => version.major !== major) &&
      said.length > 0 &&
      !said.some(({ place }) => words.slice(Math.max(place - REACH.back, 0), place + REACH.ahead + 1).includes(name));
    return isBorrowed ? `${at === 0 ? 'Version' : 'version'} ${major}${rest}` : written;
  });
}
