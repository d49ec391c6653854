import type { ItemKind } from '../core/types.ts';
import type { Pen } from '../decode/pen.ts';
import type { Script } from '../decode/scripts.ts';
import type { Draft, DraftItem, Excerpt } from './writer.ts';

/** Notes come last, so that they take up what the other sections left. */
const SECTIONS: readonly { kind: ItemKind; heading: string; most: number }[] = [
  { kind: 'decision', heading: 'Decisions', most: 24 },
  { kind: 'action', heading: 'Actions', most: 24 },
  { kind: 'problem', heading: 'Problems', most: 2 },
  { kind: 'note', heading: 'Notes', most: Infinity },
];

/** An item is written from this probability up. It is low for tasks, which are weighed again against the speech. */
const WORTH_WRITING: Record<ItemKind, number> = { decision: 0.2, action: 0.2, problem: 0.3, note: 0.2 };

const NONE = [' None', ' none', ' Nothing', ' Aucun', ' Ningun', ' Keine', ' Nessun', ' Nenhum'];
const NOBODY = 'nobody named';
const NO_DEADLINE = 'no deadline';
const TOKENS = { title: 16, item: 64, due: 16 };

/** A name must not break the line or the fields that it stands in. */
export const asField = (name: string): string =>
  name
    .replace(/[\s|]+/g, ' ')
    .trim()
    .slice(0, 80);

/** The form as the writer should fill it, for the examples in its prompt and for training. */
export function filledForm({
  title,
  items,
}: {
  title: string;
  items: readonly Omit<DraftItem, 'confidence'>[];
}): string {
  const line = ({ kind, text, owner, due }: Omit<DraftItem, 'confidence'>): string =>
    kind === 'action' ? `${text} | ${owner ? asField(owner) : NOBODY} | ${due ?? NO_DEADLINE}` : text;
  const sections = SECTIONS.map(({ kind, heading }) => {
    const lines = items.filter((item) => item.kind === kind).map(line);
    return `${heading}:\n${(lines.length > 0 ? lines : ['None']).map((text) => `- ${text}`).join('\n')}`;
  });
  return `${FORM_OPENING} ${title}\n${sections.join('\n')}\n`;
}

/** The form starts with this, which switches the writer's adapter on. */
export const FORM_OPENING = 'Topic:';

/** Steers the writer through the same form. */
export function* fillForm(pen: Pen, excerpt: Pick<Excerpt, 'owners' | 'notes' | 'only'>): Script<Draft> {
  yield* pen.write(FORM_OPENING);
  const { text: title } = yield* pen.sentence(TOKENS.title);
  const items: DraftItem[] = [];
  let lineBreak = '\n';
  for (const { kind, heading, most } of SECTIONS) {
    const limit = excerpt.only ? 1 : kind === 'note' ? excerpt.notes : most;
    yield* pen.write(`${lineBreak}${heading}:\n-`);
    let confidence = 1 - pen.chance(...NONE);
    // A vote that was called is a decision, whatever the writer thinks.
    const isWanted = excerpt.only === 'decision' || confidence >= WORTH_WRITING[kind];
    if (excerpt.only === kind && !isWanted) break;
    if (!isWanted || (excerpt.only && excerpt.only !== kind)) {
      lineBreak = ' None\n';
      continue;
    }
    lineBreak = '';
    for (let count = 1; ; count++) {
      const item = yield* fillItem(pen, kind, excerpt.owners);
      const isRepeat = items.some((earlier) => earlier.kind === kind && earlier.text === item.text);
      if (!isRepeat && item.text) items.push({ ...item, confidence });
      if ((kind === 'note' || excerpt.only) && count === limit) return { title, items };
      yield* pen.write('\n');
      confidence = pen.chance('-');
      if (isRepeat || count === limit || confidence < WORTH_WRITING[kind]) break;
      yield* pen.write('-');
    }
  }
  return { title, items };
}

function* fillItem(pen: Pen, kind: ItemKind, owners: readonly string[]): Script<Omit<DraftItem, 'confidence'>> {
  const { text, complete } = yield* pen.sentence(TOKENS.item, NONE);
  const item = { kind, text, ...(!complete && { unfinished: true }) };
  if (kind !== 'action') return item;
  yield* pen.write(' |');
  const owner = owners[yield* pen.choose([...owners.map(asField), NOBODY].map((name) => ` ${name} |`))] ?? null;
  const { text: due } = yield* pen.sentence(TOKENS.due);
  return { ...item, owner, due: due === '' || due.toLowerCase().startsWith(NO_DEADLINE) ? null : due };
}
