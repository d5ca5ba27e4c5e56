/** A draft as the appends that the shortcut makes, in order. */
import { type Paragraph, STYLE, type StyledSpan } from '../body/document.ts';
import { isBlank, isHeading, isListItem, ListNumbers, SOFT_RETURN, textOf } from '../body/paragraphs.ts';
import type { DraftParagraph } from '../draft/draft.ts';
import { type InlineMarkup, markedUp } from '../draft/inline.ts';
import { type Block, NOTES_READS_MARKDOWN } from './workflow.ts';

const BLANK_LINE = '&nbsp;';
/** Signs that are markup anywhere, those that start a list, and those that make a link of a bare address. */
const MARKUP = /[\\`*_~[\]<>&|#!\u2028]|^[-+=]|[.)](?<=^\d+.)|@|:(?=\/\/)|\.(?<=www.)/g;

/** Shortcuts renders Markdown as HTML, and would load a picture. Every dialect takes a character reference as text. */
function escaped(text: string): string {
  return text
    .replace(MARKUP, (sign) => `&#${sign.charCodeAt(0)};`)
    .replaceAll('\t', '    ')
    .replace(/ {2,}/g, (spaces) => '&nbsp;'.repeat(spaces.length));
}

/** Markdown ignores emphasis that starts or ends with a space, so those stay outside the marks. */
function between(mark: string): (inner: string) => string {
  return (inner) => inner.replace(/\S(?:.*\S)?/s, (core) => mark + core + mark);
}

const MARKDOWN: InlineMarkup = {
  text: escaped,
  link: (inner, { link = '' }) =>
    `[${inner}](${link
      .replace(/[\s"<>\\|`]/g, encodeURIComponent)
      .replaceAll('(', '%28')
      .replaceAll(')', '%29')})`,
  isStruck: between('~~'),
  isBold: between('**'),
  isItalic: between('*'),
};

const inline = (spans: StyledSpan[]): string => markedUp(spans, MARKDOWN).trim();

/** Shortcuts takes a table only with three dashes in each cell of its second row. */
function tableMarkdown(table: StyledSpan[][][]): string {
  const rows = table.map((row) => row.map(inline));
  rows.splice(1, 0, rows[0]?.map(() => '---') ?? []);
  return rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function proseMarkdown(paragraphs: Paragraph[]): string {
  const numbers = new ListNumbers();
  const lines = paragraphs.map((paragraph, index) => {
    const { style = 0, indent, spans } = paragraph;
    const number = numbers.next(paragraph, indent);
    const text = inline(spans) || BLANK_LINE;
    if (!isListItem(paragraph)) return `\n${isHeading(paragraph) ? `${'#'.repeat(style + 1)} ` : ''}${text}`;
    const previous = paragraphs[index - 1];
    return `${previous && isListItem(previous) ? '' : '\n'}${'    '.repeat(indent)}${number ? `${number}.` : '-'} ${text}`;
  });
  return lines.join('\n').trim();
}

function isPlain({ style, spans }: Paragraph): boolean {
  return style === undefined && !spans.some((span) => span.isBold || span.isItalic || span.isStruck || span.link);
}

function proseBlock(paragraphs: Paragraph[]): Block[] {
  if (paragraphs.every(isBlank)) return [];
  if (!paragraphs.every(isPlain)) return [{ kind: 'markdown', text: proseMarkdown(paragraphs) }];
  return [{ kind: 'text', text: paragraphs.map(textOf).join('\n').replaceAll(SOFT_RETURN, '\n') }];
}

function itemBlock(item: Paragraph): Block {
  if (!item.isTicked) return { kind: 'item', text: textOf(item) };
  return { kind: 'tickedItem', text: NOTES_READS_MARKDOWN ? `- [x] ${escaped(textOf(item))}` : textOf(item) };
}

/** A blank line beside a heading or a table is only Markdown's way to part them. */
function withoutPartingLines(paragraphs: DraftParagraph[]): DraftParagraph[] {
  const standsApart = (each?: DraftParagraph): boolean => Boolean(each && (each.table || isHeading(each)));
  return paragraphs.filter(
    (each, index) =>
      !isBlank(each) || isListItem(each) || !(standsApart(paragraphs[index - 1]) || standsApart(paragraphs[index + 1])),
  );
}

/** `mayFollowList` is for the note's last line. A table is an append of its own, as it spoils a list that follows it. */
export function blocksOf(paragraphs: DraftParagraph[], mayFollowList = false): Block[] {
  const blocks: Block[] = [];
  const prose: Paragraph[] = [];
  let followsList = mayFollowList;
  for (const paragraph of withoutPartingLines(paragraphs)) {
    const { table, style } = paragraph;
    if (table || style === STYLE.checklist) blocks.push(...proseBlock(prose.splice(0)));
    // A table straight after a list turns the list's last item into a plain line.
    if (table) blocks.push({ kind: 'markdown', text: (followsList ? `${BLANK_LINE}\n\n` : '') + tableMarkdown(table) });
    else if (style === STYLE.checklist) blocks.push(itemBlock(paragraph));
    else prose.push(paragraph);
    if (!isBlank(paragraph) || isListItem(paragraph)) followsList = isListItem(paragraph);
  }
  return [...blocks, ...proseBlock(prose)];
}
