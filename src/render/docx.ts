import {
  BookmarkEnd,
  BookmarkStart,
  Document,
  ExternalHyperlink,
  Footer,
  InternalHyperlink,
  Packer,
  PageNumber,
  Paragraph,
  type ParagraphChild,
  Tab,
  Table,
  TableBorders,
  TableCell,
  TableRow,
  TextRun,
} from 'docx';
import { citationParts, type Line } from './citations.ts';
import { ACTION_COLUMNS, BULLETS, PAGE_MARGIN, RULE, stylesFor } from './docx-style.ts';
import type { Entry, Outline } from './outline.ts';

type Block = Paragraph | Table;

export async function renderDocx(outline: Outline): Promise<Uint8Array> {
  const { title, when, people, phrases, summary } = outline;
  const topics = outline.topics.flatMap((topic) => [
    new Paragraph({ text: topic.title, heading: 'Heading2' }),
    ...orElse(topic.notes.map(bullet), topic.empty),
  ]);
  const prose = summary.flatMap((entry) => [...sentence(entry), new TextRun(' ')]);
  const children = [
    new Paragraph({ text: title, heading: 'Title' }),
    ...(when ? [paragraph(styled(when, 'Quiet'))] : []),
    ...(people.list ? [paragraph(bold(`${people.heading}${phrases.colon} `), new TextRun(people.list))] : []),
    ...section(phrases.summary, summary.length > 0 ? [paragraph(...prose)] : [], phrases.noSummary),
    ...section(phrases.decisions, outline.decisions.map(bullet), phrases.noDecisions),
    ...section(phrases.actions, outline.actions.length > 0 ? [actionTable(outline)] : [], phrases.noActions),
    ...section(phrases.problems, outline.problems.map(bullet), phrases.noProblems),
    ...section(phrases.notes, topics, phrases.noNotes),
    ...outline.remarks.map((text) => new Paragraph({ text, style: 'Remark' })),
    ...appendix(outline),
  ];
  const pageNumber = new TextRun({ children: [PageNumber.CURRENT] });
  const margin = {
    top: PAGE_MARGIN,
    right: PAGE_MARGIN,
    bottom: PAGE_MARGIN,
    left: PAGE_MARGIN,
    footer: PAGE_MARGIN / 2,
  };
  const footer = new Footer({
    children: [new Paragraph({ children: [pageNumber], style: 'Remark', alignment: 'right' })],
  });
  return Packer.toBuffer(
    new Document({
      title,
      creator: 'minuta',
      lastModifiedBy: 'minuta',
      styles: stylesFor(phrases.locale),
      numbering: BULLETS,
      sections: [{ properties: { page: { margin } }, footers: { default: footer }, children }],
    }),
  );
}

const paragraph = (...children: ParagraphChild[]): Paragraph => new Paragraph({ children });
const styled = (text: string, style: string): TextRun => new TextRun({ text, style });
const bold = (text: string): TextRun => new TextRun({ text, bold: true });
const anchorOf = ({ number }: Line): string => `line_${number}`;

function orElse(blocks: Block[], whenEmpty: string): Block[] {
  return blocks.length > 0 ? blocks : [paragraph(styled(whenEmpty, 'Quiet'))];
}

function section(heading: string, blocks: Block[], whenEmpty: string): Block[] {
  return [new Paragraph({ text: heading, heading: 'Heading1' }), ...orElse(blocks, whenEmpty)];
}

function bullet(entry: Entry): Paragraph {
  return new Paragraph({ children: sentence(entry), numbering: { reference: 'bullets', level: 0 } });
}

function sentence({ text, mark, citations }: Entry): ParagraphChild[] {
  const source = citations.length > 0 ? [' (', ...citationParts(citations), ')'] : [];
  return [
    new TextRun(text),
    ...(mark ? [new TextRun(' '), styled(`[${mark}]`, 'Mark')] : []),
    ...source.map((part) => (typeof part === 'string' ? styled(part, 'Source') : citation(part))),
  ];
}

function citation(line: Line): ParagraphChild {
  const children = [styled(line.label, 'SourceLink')];
  return line.url
    ? new ExternalHyperlink({ link: line.url, children })
    : new InternalHyperlink({ anchor: anchorOf(line), children });
}

function actionTable({ actions, phrases }: Outline): Table {
  const row = (cells: ParagraphChild[][], tableHeader?: true): TableRow =>
    new TableRow({
      tableHeader,
      cantSplit: true,
      children: cells.map(
        (children, column) =>
          new TableCell({
            width: { size: ACTION_COLUMNS[column]!, type: 'dxa' },
            children: [new Paragraph({ children, keepNext: tableHeader })],
          }),
      ),
    });
  const headings = [phrases.action, phrases.owner, phrases.due].map((heading) => [styled(heading, 'Quiet')]);
  const rows = actions.map((action) => [
    [...(action.done ? [bold(`${phrases.done}${phrases.colon} `)] : []), ...sentence(action)],
    [action.owner ? bold(action.owner) : styled(phrases.noOwner, 'Quiet')],
    [new TextRun(action.deadline ?? '–')],
  ]);
  return new Table({
    layout: 'fixed',
    width: { size: ACTION_COLUMNS.reduce((sum, width) => sum + width), type: 'dxa' },
    columnWidths: ACTION_COLUMNS,
    margins: { top: 40, left: 0, right: 140 },
    borders: { ...TableBorders.NONE, insideHorizontal: RULE, bottom: RULE },
    rows: [row(headings, true), ...rows.map((cells) => row(cells))],
  });
}

function appendix({ speech, phrases }: Outline): Paragraph[] {
  if (speech.lines.length === 0) return [];
  const lines = speech.lines.map((line) => {
    const at = styled(line.at, line.url ? 'SourceLink' : 'Source');
    return new Paragraph({
      indent: { left: 900, hanging: 900 },
      tabStops: [{ type: 'left', position: 900 }],
      children: [
        new BookmarkStart(anchorOf(line), line.number),
        line.url ? new ExternalHyperlink({ link: line.url, children: [at] }) : at,
        new BookmarkEnd(line.number),
        new TextRun({ children: [new Tab()] }),
        ...(line.speaker ? [bold(`${line.speaker}${phrases.colon} `)] : []),
        new TextRun(line.text),
      ],
    });
  });
  return [new Paragraph({ text: speech.heading, heading: 'Heading1', pageBreakBefore: true }), ...lines];
}
