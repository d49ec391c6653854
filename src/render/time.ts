const pad = (value: number, width = 2): string => String(value).padStart(width, '0');

/** `01:02:03` */
export function fullClock(seconds: number): string {
  const whole = Math.floor(seconds);
  return [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60].map((part) => pad(part)).join(':');
}

/** `2:03` or `1:02:03`, as a player shows it. */
export function shortClock(seconds: number): string {
  return fullClock(seconds).replace(/^(00:)?0?/, '');
}

/** `01:02:03.450` */
export function cueClock(seconds: number, decimalMark: '.' | ','): string {
  const milliseconds = Math.round(seconds * 1000);
  return fullClock(milliseconds / 1000) + decimalMark + pad(milliseconds % 1000, 3);
}
