import { expect, test } from 'vitest';
import { credulous, drafting, spotting } from '../../test/scripted.ts';
import { readTranscript } from '../transcript/read.ts';
import { writeMinutes } from './minutes.ts';
import { minutesSettings } from './options.ts';

/** The task that the writer makes of Bo's remark, with what it proposes for it. */
async function taskOf(remark, proposal) {
  const { transcript } = await readTranscript({
    text: `Ana: The price list is out of date.\nBo: ${remark}\nAna: Good.`,
  });
  const item = { kind: 'action', text: 'Update the price list.', confidence: 0.95, sureness: -0.2, ...proposal };
  const draft = drafting(({ only }) => ({ title: 'Prices', items: only ? [item] : [] }));
  const models = { writer: async () => ({ draft }), checker: credulous, spotter: spotting({ action: /update|write/ }) };
  const { actions } = await writeMinutes(transcript, minutesSettings({}), models);
  expect(actions).toHaveLength(1);
  return actions[0];
}

test.each([
  ["We'll update the price list.", 'Bo', 0.95, 'Bo'],
  ["We'll update the price list.", 'Bo', 0.8, null],
  ["We'll update the price list.", 'Ana', 0.99, null],
  ['Somebody will update the price list.', 'Bo', 0.99, null],
  ["I'll update the price list.", 'Bo', 0.8, 'Bo'],
  ["I'll update the price list.", 'Bo', 0.5, 'Bo'],
  ["I'll update the price list.", 'Ana', 0.5, 'Bo'],
  ["Can you see to that? Yeah, I'll update the price list.", 'Ana', 0.5, null],
  ['You will need to update the price list, because we sell the new range.', 'Bo', 0.99, null],
  ["The price list needs an update. I'll write it down.", 'Bo', 0.99, null],
  ['We need to update the price list.', 'Bo', 0.99, null],
  ["I'll assign this to Priya and she can update the price list.", null, 0.9, null],
  ["I'll ask Priya for the figures, and then I update the price list.", 'Bo', 0.9, 'Bo'],
  ["I'll update the price list, as Ana said.", 'Ana', 0.9, 'Bo'],
  ["Can you see to that? Yeah, I'll update the price list.", 'Ana', 0.9, null],
])('"%s", given to %s at %d, is owned by %s', async (remark, owner, ownerChance, named) => {
  expect((await taskOf(remark, { owner, ownerChance })).owner).toBe(named);
});

test.each([
  ["I'll update the price list before the big autumn trade fair.", 'before the big autumn trade fair', true],
  ["I'll update the price list for the end of Q2.", 'end of Q2', true],
  ["I'll update the price list soon.", 'soon', false],
  ["I'll update the price list.", 'end of Q2', false],
  ["I'll update the price list, but not for the end of Q2.", 'end of Q2', false],
])('"%s" with the proposed deadline "%s" keeps it: %s', async (remark, due, isKept) => {
  expect((await taskOf(remark, { owner: 'Bo', ownerChance: 1, due })).due).toBe(isKept ? due : null);
});

test('a time in the remark is no deadline where the adapter saw none', async () => {
  const remark = "I'll update the price list, and we meet again in two weeks.";
  expect((await taskOf(remark, { owner: 'Bo', ownerChance: 1, due: null })).due).toBeNull();
});

test('a "Yeah" long after a request does not take the task on', async () => {
  const ownerAfter = async (talk) => {
    const text = `Ana: Can you update the price list? ${talk}\nBo: Yeah.\nAna: Next.\nCy: Hello.`;
    const draft = drafting(({ only }) => ({
      title: 'Prices',
      items: only ? [{ kind: 'action', text: 'Update the price list.', confidence: 0.99, sureness: -0.2 }] : [],
    }));
    const models = { writer: async () => ({ draft }), checker: credulous, spotter: spotting() };
    return (await writeMinutes((await readTranscript({ text })).transcript, minutesSettings({}), models)).actions[0]
      .owner;
  };
  expect(await ownerAfter('')).toBe('Bo');
  expect(await ownerAfter('The fair was busy this year, and the stand looked good to us all. '.repeat(2))).toBeNull();
});

test.each([
  ["I'll update the price list by January fifteenth.", 'Update the price list.', 'by January fifteenth'],
  ["I'll update the price list for the January fifteenth fair.", 'Update the price list by January 15th.', null],
])('a deadline within the wording is set apart if it was said as one: %s', async (remark, text, due) => {
  const proposal = { text: 'Update the price list by January 15th.', owner: 'Bo', ownerChance: 1, due: null };
  expect(await taskOf(remark, proposal)).toMatchObject({ text, due });
});

test.each([
  ["I'll update the price list.", 'Bo'],
  ["We'll update the price list.", null],
])('where the look at a whole passage names the wrong person, "%s" is owned by %s', async (remark, owner) => {
  const text = `Ana: The price list is out of date.\nBo: ${remark}\nAna: Good.`;
  const item = { kind: 'action', confidence: 0.99, sureness: -0.2, ownerChance: 0.99 };
  const draft = drafting(({ only }) => ({
    title: 'Prices',
    items: [
      only
        ? { ...item, text: 'Update the price list.', owner: 'Bo' }
        : { ...item, text: 'Update the price list that is out of date.', owner: 'Ana' },
    ],
  }));
  const models = { writer: async () => ({ draft }), checker: credulous, spotter: spotting({ action: /update/ }) };
  const { actions } = await writeMinutes((await readTranscript({ text })).transcript, minutesSettings({}), models);
  expect(actions).toMatchObject([{ text: 'Update the price list.', owner }]);
});

test.each([
  ["I'll update the price list, hopefully by Friday.", 'by Friday', 'hopefully by Friday'],
  ["I'll update the price list next month or so.", 'next month', 'next month or so'],
  ["Maybe it is wrong, so I'll update the price list by Friday.", 'by Friday', 'by Friday'],
])('the deadline of "%s" keeps its own hedge', async (remark, due, said) => {
  expect((await taskOf(remark, { owner: 'Bo', ownerChance: 1, due })).due).toBe(said);
});
