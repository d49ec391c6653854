import type { ItemKind } from '../core/types.ts';
import type { Pen } from '../decode/pen.ts';
import type { Script } from '../decode/scripts.ts';
import type { Draft, DraftItem, Excerpt, Outcome } from './writer.ts';

/** An item is written from the probability `worthWriting` up. It is low for tasks, which are weighed again against the speech. */
type Section = { kind: ItemKind; heading: string; most: number; worthWriting: number };

const STEERED: readonly Section[] = [
  { kind: 'decision', heading: 'Decisions', most: 24, worthWriting: 0.2 },
  { kind: 'action', heading: 'Actions', most: 24, worthWriting: 0.2 },
  { kind: 'problem', heading: 'Problems', most: 2, worthWriting: 0.3 },
];

/** The writer learns a form that ends with notes, where it can put what is no task. Asked for apart, they come out truer. */
const SECTIONS = [...STEERED, { kind: 'note', heading: 'Notes' }];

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

/** The form between its opening and its notes, with the heading that ends the last list: all that is ever steered. */
export const steeredPart = (form: string): string =>
  form.slice(FORM_OPENING.length, form.indexOf('\nNotes:') + '\nNotes'.length);

/** What the token after `written` does: names the topic, settles if there is an item, an owner or a deadline, or words one. */
export function roleAfter(written: string): 'title' | 'choice' | 'wording' {
  if (!written.includes('\n')) return 'title';
  return /(?::\n-|\n- (?!None\n).*\n| \|)$/.test(written) ? 'choice' : 'wording';
}

/** The form starts with this, which switches the writer's adapter on. */
export const FORM_OPENING = 'Topic:';

/** Steers the writer through the same form, as far as its notes. */
export function* fillForm(pen: Pen, { owners, only }: Pick<Excerpt, 'owners' | 'only'>): Script<Draft> {
  yield* pen.write(FORM_OPENING);
  const { text: title } = yield* pen.sentence(TOKENS.title, { barred: NONE });
  const items: DraftItem[] = [];
  let lineBreak = '\n';
  for (const { kind, heading, most, worthWriting } of STEERED) {
    yield* pen.write(`${lineBreak}${heading}:\n-`);
    const confidence = 1 - pen.chance(...NONE);
    // A vote that was called is a decision, whatever the writer thinks.
    if (kind === only) {
      items.push({ ...(yield* fillItem(pen, kind, owners)), confidence });
      break;
    }
    const isWritten = confidence >= worthWriting;
    if (isWritten) items.push(...(yield* fillList(pen, { kind, most, worthWriting }, owners, confidence)));
    lineBreak = isWritten ? '' : ' None\n';
  }
  return { title, items: items.filter(({ text }) => text) };
}

/** The writer's probability that the speech holds a decision, or a task. */
export function* chanceOf(pen: Pen, kind: Outcome): Script<number> {
  yield* pen.write(FORM_OPENING);
  yield* pen.sentence(TOKENS.title);
  yield* pen.write(kind === 'decision' ? '\nDecisions:\n-' : '\nDecisions:\n- None\nActions:\n-');
  return 1 - pen.chance(...NONE);
}

function* fillList(
  pen: Pen,
  { kind, most, worthWriting }: Omit<Section, 'heading'>,
  owners: readonly string[],
  first: number,
): Script<DraftItem[]> {
  const items: DraftItem[] = [];
  for (let confidence = first; ; yield* pen.write('-')) {
    const item = yield* fillItem(pen, kind, owners);
    yield* pen.write('\n');
    if (items.some(({ text }) => text === item.text)) return items;
    items.push({ ...item, confidence });
    confidence = pen.chance('-');
    if (items.length === most || confidence < worthWriting) return items;
  }
}

function* fillItem(pen: Pen, kind: ItemKind, owners: readonly string[]): Script<Omit<DraftItem, 'confidence'>> {
  const { text, complete, sureness } = yield* pen.sentence(TOKENS.item, { barred: NONE });
  const item = { kind, text, sureness, ...(!complete && { unfinished: true }) };
  if (kind !== 'action') return item;
  yield* pen.write(' |');
  const owner = owners[yield* pen.choose([...owners.map(asField), NOBODY].map((name) => ` ${name} |`))] ?? null;
  const { text: due } = yield* pen.sentence(TOKENS.due);
  return { ...item, owner, due: due === '' || due.toLowerCase().startsWith(NO_DEADLINE) ? null : due };
}
