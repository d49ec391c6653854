import { afterEach, describe, expect, it, vi } from 'vitest';
import { dateOf, timePhrases } from './times.ts';

// A Tuesday.
const MEETING = '2025-03-11';

afterEach(() => vi.unstubAllEnvs());

describe.each(['UTC', 'Pacific/Kiritimati', 'Pacific/Pago_Pago'])('dates in %s', (zone) => {
  it.each([
    ['en', 'by Friday, March 14', '2025-03-14'],
    ['en', 'by the twenty-sixth of March', '2025-03-26'],
    ['en', 'by the twentieth', '2025-03-20'],
    ['en', 'on Monday', '2025-03-17'],
    ['en', 'today', '2025-03-11'],
    ['en', 'tonight', '2025-03-11'],
    ['en', 'this afternoon', '2025-03-11'],
    ['en', 'first thing tomorrow', '2025-03-12'],
    ['en', 'in two weeks', '2025-03-25'],
    ['en', 'by the end of the month', '2025-03-31'],
    ['en', 'by Tuesday', null],
    ['en', 'next Friday', null],
    ['en', 'Friday week', null],
    ['en', 'Monday or Tuesday', null],
    ['en', 'this week', null],
    ['en', 'over the weekend', null],
    ['en', 'in October', null],
    ['en', 'by Thursday, March 14', null],
    ['en', 'by April 31', null],
    ['en', 'by March 3', null],
    ['fr', 'avant vendredi', '2025-03-14'],
    ['fr', 'demain', '2025-03-12'],
    ['fr', 'pour le vingt mars', '2025-03-20'],
    ['es', 'para el 20 de marzo', '2025-03-20'],
    ['es', 'mañana', '2025-03-12'],
    ['es', 'pasado mañana', '2025-03-13'],
    ['de', 'bis zum 20. März', '2025-03-20'],
    ['de', 'morgen', '2025-03-12'],
    ['it', 'entro venerdì', '2025-03-14'],
    ['it', 'domani', '2025-03-12'],
    ['pt', 'até sexta-feira', '2025-03-14'],
    ['pt', 'amanhã', '2025-03-12'],
    ['pt', 'depois de amanhã', '2025-03-13'],
  ])('%s: %s is %s', (language, due, expected) => {
    vi.stubEnv('TZ', zone);
    expect(timePhrases(`… ${due}.`, language).map(({ words }) => words)).toEqual([due]);
    expect(dateOf(due, MEETING, language)).toBe(expected);
  });
});
