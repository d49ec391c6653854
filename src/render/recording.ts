import { InputError } from '../core/errors.ts';

const PLACEHOLDER = '{seconds}';
/** These players take the time as `?t=`. Others get the standard media fragment, `#t=`. */
const TIME_IN_QUERY = /(^|\.)(youtube\.com|youtu\.be|drive\.google\.com|loom\.com)$/;

/** Checks a recording's address and returns the way to link to a moment in it. */
export function recordingLinks(address: string): (seconds: number) => string {
  const base = URL.canParse(address) ? new URL(address) : undefined;
  if (!base || !/^https?:$/.test(base.protocol) || base.host.includes(PLACEHOLDER)) {
    throw new InputError('The recording needs a web address that starts with https:// or http://.');
  }
  if (base.username || base.password) {
    throw new InputError("The recording's address holds a login, which every reader of the minutes would see.");
  }
  return (seconds) => {
    const time = String(Math.floor(seconds));
    const url = new URL(address.replaceAll(PLACEHOLDER, time));
    if (!address.includes(PLACEHOLDER)) {
      if (TIME_IN_QUERY.test(url.hostname)) url.searchParams.set('t', time);
      else url.hash = `t=${time}`;
    }
    // These are legal in an address but would end a Markdown link.
    return url.href.replace(/[()\\`]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
  };
}
