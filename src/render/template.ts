import { Liquid, LiquidError } from 'liquidjs';
import { InputError } from '../core/errors.ts';
import type { Item, Minutes } from '../core/types.ts';
import { escapeMarkdownStart } from './markdown-escape.ts';
import type { TemplateFormat } from './options.ts';
import { type Outline, outlineOf } from './outline.ts';
import { escapeHtml } from './plain.ts';

const ESCAPES: Record<TemplateFormat, (text: string) => string> = {
  // A template may put a value at the start of a line or in a table's cell.
  md: (text) => escapeMarkdownStart(text).replace(/(?<!^\\)\|/g, '\\|'),
  txt: (text) => text,
  html: escapeHtml,
};

export function renderTemplate(template: string, outline: Outline, format: TemplateFormat): string {
  const liquid = new Liquid({
    // With an empty set of templates, `include`, `render` and `layout` never reach the file system.
    templates: Object.create(null),
    ownPropertyOnly: true,
    strictVariables: true,
    strictFilters: true,
    renderLimit: 10_000,
    memoryLimit: 1e8,
    timezoneOffset: 0,
    locale: outline.phrases.locale,
    outputEscape: (value: unknown) => ESCAPES[format](String(value ?? '')),
  });
  try {
    return liquid.parseAndRenderSync(template, outline);
  } catch (error) {
    if (error instanceof LiquidError) throw new InputError(`The template has a mistake: ${error.message}.`);
    throw error;
  }
}

/** Tries a template on minutes with something in every section, to find its mistakes before a model runs. */
export function checkTemplate(template: string, format: TemplateFormat): void {
  const item: Item = { id: 'item', text: 'Text.', citations: [0], origin: 'quote' };
  const date = '2000-01-01';
  const minutes: Minutes = {
    version: 1,
    transcript: { title: 'Title', date, utterances: [{ speaker: 'Speaker', start: 0, end: 60, text: 'Text.' }] },
    warnings: [],
    summary: [item],
    decisions: [item],
    actions: [{ ...item, owner: 'Speaker', due: 'today', dueDate: date, done: false }],
    problems: [item],
    topics: [{ title: 'Topic', notes: [item] }],
    dropped: 1,
  };
  renderTemplate(template, outlineOf(minutes, {}), format);
}
