import type { ItemKind } from '../core/types.ts';
import type { Pen } from '../decode/pen.ts';
import type { Script } from '../decode/scripts.ts';
import type { Draft, DraftItem, Excerpt, Line } from './writer.ts';

/** An item is written from the probability `worthWriting` up. It is low for tasks, which are weighed again against the speech. A doubted problem is seldom one. */
type Section = { kind: ItemKind; heading: string; most: number; worthWriting: number };

const SECTIONS: readonly Section[] = [
  { kind: 'decision', heading: 'Decisions', most: 24, worthWriting: 0.2 },
  { kind: 'action', heading: 'Actions', most: 24, worthWriting: 0.2 },
  { kind: 'problem', heading: 'Problems', most: 2, worthWriting: 0.65 },
];
/** They close the form in the examples and in training. In use, notes are asked for apart. */
const NOTES = { kind: 'note', heading: 'Notes' };

export const NONE = [' None', ' none', ' Nothing', ' Aucun', ' Ningun', ' Keine', ' Nessun', ' Nenhum'];
const NOBODY = 'nobody named';
const NO_DEADLINE = 'no deadline';
const TOKENS = { title: 16, item: 64, due: 16 };

/** A name must not break the line or the fields that it stands in. */
export const asField = (name: string): string =>
  name
    .replace(/[\s|]+/g, ' ')
    .trim()
    .slice(0, 80);

/** Who takes a task on, and by when. */
export type Taking = Pick<Line, 'owner' | 'ownerChance' | 'due'>;

export const filledTaking = ({ owner, due }: Taking): string =>
  ` | ${owner ? asField(owner) : NOBODY} | ${due ?? NO_DEADLINE}`;

/** The form as the writer should fill it, for the examples in its prompt and for training. */
export function filledForm({ title, items }: { title: string; items: readonly Line[] }): string {
  const line = (item: Line): string => item.text + (item.kind === 'action' ? filledTaking(item) : '');
  const sections = [...SECTIONS, NOTES].map(({ kind, heading }) => {
    const lines = items.filter((item) => item.kind === kind).map(line);
    return `${heading}:\n${(lines.length > 0 ? lines : ['None']).map((text) => `- ${text}`).join('\n')}`;
  });
  return `${FORM_OPENING} ${title}\n${sections.join('\n')}\n`;
}

/** What the token after `written` does: names the topic, settles if there is an item, an owner or a deadline, or words one. */
export function roleAfter(written: string): 'title' | 'choice' | 'wording' {
  if (!written.includes('\n')) return 'title';
  return /(?::\n-|\n(?:Task|Decision):|\n- (?!None\n).*\n| \|)$/.test(written) ? 'choice' : 'wording';
}

/** The form starts with this, which switches the writer's adapter on. */
export const FORM_OPENING = 'Topic:';

export function* fillTitle(pen: Pen): Script<string> {
  yield* pen.write(FORM_OPENING);
  return (yield* pen.sentence(TOKENS.title, { barred: NONE })).text;
}

/** Steers the writer through the same form, as far as its notes. */
export function* fillForm(pen: Pen, { owners, only }: Pick<Excerpt, 'owners' | 'only'>): Script<Draft> {
  const title = yield* fillTitle(pen);
  const items: DraftItem[] = [];
  let lineBreak = '\n';
  for (const { kind, heading, most, worthWriting } of SECTIONS) {
    yield* pen.write(`${lineBreak}${heading}:\n-`);
    const confidence = 1 - pen.chance(...NONE);
    // A vote that was called is a decision, whatever the writer thinks.
    if (kind === only) {
      items.push({ ...(yield* fillItem(pen, kind, owners)), confidence });
      break;
    }
    const isWritten = confidence >= worthWriting;
    const fill = (): Script<Line> => fillItem(pen, kind, owners);
    if (isWritten) items.push(...(yield* fillList(pen, { most, worthWriting }, fill, confidence)));
    lineBreak = isWritten ? '' : ' None\n';
  }
  return { title, items: items.filter(({ text }) => text) };
}

function* fillList(
  pen: Pen,
  { most, worthWriting }: Pick<Section, 'most' | 'worthWriting'>,
  fill: () => Script<Line>,
  first: number,
): Script<DraftItem[]> {
  const items: DraftItem[] = [];
  for (let confidence = first; ; yield* pen.write('-')) {
    const item = yield* fill();
    yield* pen.write('\n');
    if (items.some(({ text }) => text === item.text)) return items;
    items.push({ ...item, confidence });
    confidence = pen.chance('-');
    if (items.length === most || confidence < worthWriting) return items;
  }
}

function* fillItem(pen: Pen, kind: ItemKind, owners: readonly string[]): Script<Line> {
  const { text, complete, sureness } = yield* pen.sentence(TOKENS.item, { barred: NONE });
  const item = { kind, text, sureness, ...(!complete && { unfinished: true }) };
  return kind === 'action' ? { ...item, ...(yield* fillTaking(pen, owners)) } : item;
}

export function* fillTaking(pen: Pen, owners: readonly string[]): Script<Taking> {
  yield* pen.write(' |');
  const { index, chance } = yield* pen.choose([...owners.map(asField), NOBODY].map((name) => ` ${name} |`));
  const { text: due } = yield* pen.sentence(TOKENS.due);
  return {
    owner: owners[index] ?? null,
    ownerChance: chance,
    due: due === '' || due.toLowerCase().startsWith(NO_DEADLINE) ? null : due,
  };
}
