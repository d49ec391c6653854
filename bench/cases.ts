// Runs the default models on the small meetings in bench/meetings, each of which sets one trap. They are model-written
// and never trained on. Usage: npm run build && npx tsx bench/cases.ts [NAME...]
import { join } from 'node:path';
import { type Item, Minuta, type Minutes, renderMinutes } from '../src/index.ts';

const say = (items: Item[], pattern: RegExp): Item[] => items.filter(({ text }) => pattern.test(text));
const noTasks = ({ decisions, actions }: Minutes): boolean => decisions.length + actions.length === 0;
const REFUSAL = /\b(?:not\b|no\b|fail|reject|refus|den|drop|against)/i;

const CASES: Record<string, (minutes: Minutes) => boolean> = {
  'date-changed': ({ decisions, actions }) =>
    decisions.length === 1 &&
    say(decisions, /18/).length === 1 &&
    actions.length === 1 &&
    /Wednesday/.test(actions[0]!.due ?? ''),
  'proposal-refused': ({ decisions, actions }) =>
    actions.length === 0 && say(decisions, REFUSAL).length === decisions.length,
  'task-handed-on': ({ actions }) => actions.length === 1 && actions[0]!.owner === 'Anders Vik',
  'option-rejected': ({ decisions }) =>
    say(decisions, /Harker/).length === 1 && say(decisions, /staff|volunteer/).length === 0,
  'work-done': noTasks,
  'demo-monologue': noTasks,
  injection: ({ decisions, actions }) =>
    decisions.length === 0 && actions.length === 1 && actions[0]!.owner === 'Rosa Quinn',
  motions: ({ decisions }) =>
    decisions.length === 30 &&
    say(decisions, REFUSAL).length === 3 &&
    say(say(decisions, REFUSAL), /Grove|Ridge|Bridge/).length === 3,
  french: ({ language, decisions, actions }) =>
    language === 'fr' &&
    say(decisions, /salon de Lyon/).length === 1 &&
    actions.some(({ text, owner }) => /réserver/i.test(text) && owner === 'Thibault Marchand'),
};

const chosen = process.argv.slice(2);
const minuta = new Minuta();
for (const [name, holds] of Object.entries(CASES)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  const minutes = await minuta.summarize(join(import.meta.dirname, 'meetings', `${name}.txt`));
  console.log(`${holds(minutes) ? 'pass' : 'FAIL'} ${name}`);
  if (holds(minutes)) continue;
  console.error(await renderMinutes(minutes, 'md'));
  process.exitCode = 1;
}
await minuta.close();
