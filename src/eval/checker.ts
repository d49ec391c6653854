import type { Task } from '../core/progress.ts';
import { type Checker, repeatQuestion, worthQuestion } from '../evidence/meaning.ts';
import { areaUnderCurve } from './area.ts';
import type { JudgedClaim } from './claims.ts';
import type { Scores } from './minutes.ts';
import type { JudgedPair } from './repeats.ts';

/** How well the checker ranks true claims of each kind above false ones, and notes worth having and repeats above the rest. */
export async function evaluateChecker(
  claims: readonly JudgedClaim[],
  pairs: readonly JudgedPair[],
  checker: Checker,
  { onProgress }: Task = {},
): Promise<Scores> {
  const odds: Record<string, { yes: number[]; no: number[] }> = {};
  const record = (measure: string, isYes: boolean, value: number): void => {
    odds[measure] ??= { yes: [], no: [] };
    odds[measure][isYes ? 'yes' : 'no'].push(value);
  };
  for (const [done, { kind, text, isTrue, worth, question }] of claims.entries()) {
    onProgress?.({ stage: 'Checking', done, total: claims.length });
    record(kind, isTrue, await checker.follows(...question));
    if (checker.isTuned && worth !== undefined)
      record('worth', worth === 2, await checker.follows(...worthQuestion(text)));
  }
  for (const [done, { a, b, keep }] of pairs.entries()) {
    onProgress?.({ stage: 'Comparing', done, total: pairs.length });
    const [ofB, ofA] = [await checker.follows(...repeatQuestion(a, b)), await checker.follows(...repeatQuestion(b, a))];
    record('repeat', keep !== 'both', Math.max(ofA, ofB));
  }
  return Object.fromEntries(
    Object.entries(odds)
      .filter(([, { yes, no }]) => yes.length > 0 && no.length > 0)
      .map(([measure, { yes, no }]) => [measure, [Number(areaUnderCurve(yes, no).toFixed(2)), yes.length + no.length]]),
  );
}
