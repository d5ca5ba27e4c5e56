/** A body as Markdown, one line for each paragraph and each soft return. */
import { type Paragraph, paragraphsOf, STYLE, type StyledSpan } from './document.ts';
import { isBlank, ListNumbers, linesOf, SOFT_RETURN } from './paragraphs.ts';
import { MAX_BYTES, tooLarge } from './protobuf.ts';
import type { NoteTable } from './table.ts';

export type Embedded =
  | { kind: 'tag' | 'text' | 'file'; name: string }
  | { kind: 'link'; name: string; url: string }
  | { kind: 'table'; table: NoteTable };

type Place = 'cell' | 'heading' | 'code';
type Lookup = (identifier: string) => Embedded;

const HEADINGS: Record<number, string> = { [STYLE.title]: '# ', [STYLE.heading]: '## ', [STYLE.subheading]: '### ' };
const DEEPEST_INDENT = 12;
const INLINE_MARKUP =
  /[*`]|\\(?=[!-/:-@[-`{-~]|$)|~(?=~)|<(?=[a-z/!?])|\](?=[(:])|&(?=#?\w{1,32};)|(?<![\p{L}\p{N}])_/giu;
const BLOCK_MARKUP = /^(\s*(?:[-+] +)?)(#{1,6}(?: |$)|>|\||\[[ x]\])/i;

/** Escapes only what would otherwise read as markup, so that ordinary prose stays as it was typed. */
function escaped(text: string): string {
  return text.replace(INLINE_MARKUP, '\\$&');
}

function escapedStart(line: string): string {
  return line.replace(BLOCK_MARKUP, '$1\\$2');
}

export function plainAsMarkdown(text: string): string {
  return text.replaceAll(SOFT_RETURN, '\n').replace(/.+/g, (line) => escapedStart(escaped(line)));
}

function linked(label: string, url: string): string {
  const target = url.replace(/[\s<>\\]/g, encodeURIComponent);
  return `[${label.replace(/\\.|[[\]]/g, (sign) => (sign.length > 1 ? sign : `\\${sign}`))}](${/[()]/.test(target) ? `<${target}>` : target})`;
}

function looksAlike(a: StyledSpan, b: StyledSpan): boolean {
  const isText = !a.attachment && !b.attachment;
  return isText && a.isBold === b.isBold && a.isItalic === b.isItalic && a.isStruck === b.isStruck && a.link === b.link;
}

function merged(spans: StyledSpan[]): StyledSpan[] {
  const result: StyledSpan[] = [];
  for (const span of spans) {
    const last = result.at(-1);
    if (last && looksAlike(last, span)) last.text += span.text;
    else result.push({ ...span });
  }
  return result;
}

function styled({ text, isBold, isItalic, isStruck, link }: StyledSpan, isHeading: boolean): string {
  const core = text.trim();
  if (core === '') return text;
  let result = escaped(core);
  if (link) result = core === link && /^https?:[^\s<>]*$/.test(link) ? `<${link}>` : linked(result, link);
  if (isBold && !isHeading) result = `**${result}**`;
  if (isItalic) result = `*${result}*`;
  if (isStruck) result = `~~${result}~~`;
  // Markdown ignores emphasis that starts or ends with a space.
  return text.slice(0, text.length - text.trimStart().length) + result + text.slice(text.trimEnd().length);
}

class MarkdownWriter {
  readonly #lookup: Lookup;
  /** One link or table can be used many times over, so the output is counted. */
  #charactersLeft = 2 * MAX_BYTES;
  #numbers = new ListNumbers();

  constructor(lookup: Lookup) {
    this.#lookup = lookup;
  }

  #counted(text: string): string {
    this.#charactersLeft -= text.length + 32;
    if (this.#charactersLeft < 0) throw tooLarge();
    return text;
  }

  #table(table: NoteTable): string {
    const rows = table.map((row) =>
      row.map((cell) => {
        const lines = (cell ? paragraphsOf(cell) : []).flatMap(({ spans }) => this.#lines(spans, 'cell'));
        return this.#counted(lines.join('<br>').replaceAll('|', '\\|'));
      }),
    );
    rows.splice(1, 0, rows[0]?.map(() => '---') ?? []);
    return rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  }

  #embedded(identifier: string, isInCell: boolean): string {
    const item = this.#lookup(identifier);
    if (item.kind === 'table') return isInCell ? '[table]' : `\n${this.#table(item.table)}\n`;
    const name = escaped(item.name.replace(/\s+/g, ' '));
    if (item.kind === 'link') return linked(name, item.url);
    return item.kind === 'file' ? `[attachment: ${name}]` : name;
  }

  #inline(spans: StyledSpan[], place?: Place): string {
    const pieces = merged(spans).map((span, index) => {
      if (span.attachment) return this.#counted(this.#embedded(span.attachment, place === 'cell'));
      if (place === 'code') return this.#counted(span.link ? `${span.text} <${span.link}>` : span.text);
      const text = styled(span, place === 'heading');
      return this.#counted(index === 0 && !place ? escapedStart(text) : text);
    });
    return this.#counted(pieces.join('').replace(/^\n|\n$/g, ''));
  }

  #lines(spans: StyledSpan[], place?: Place): string[] {
    return linesOf(spans).map((line) => this.#inline(line, place));
  }

  #marker(paragraph: Paragraph): string {
    const { style = -1, indent, isTicked } = paragraph;
    const depth = Math.min(indent, DEEPEST_INDENT);
    const number = this.#numbers.next(paragraph, depth);
    if (style < STYLE.bulleted) return HEADINGS[style] ?? '';
    const box = style === STYLE.checklist ? `[${isTicked ? 'x' : ' '}] ` : '';
    return '    '.repeat(depth) + (number === undefined ? `- ${box}` : `${number}. `);
  }

  /** Neighbouring monospaced paragraphs share one fence, longer than any run of backticks inside. */
  #code(paragraphs: Paragraph[]): string[] {
    this.#numbers = new ListNumbers();
    const lines = paragraphs.flatMap(({ spans }) => this.#lines(spans, 'code'));
    const longest = (lines.join('\n').match(/`{3,}/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
    const fence = '`'.repeat(longest + 1);
    return lines.some(Boolean) ? [fence, ...lines, fence] : lines;
  }

  /** A heading cannot hold a line break, so each of its lines gets the mark. An item's later lines are indented. */
  #prose(paragraph: Paragraph): string[] {
    const marker = this.#marker(paragraph);
    if (marker.startsWith('#'))
      return this.#lines(paragraph.spans, 'heading').map((text) => (text.trim() ? marker + text : ''));
    if (marker === '' && isBlank(paragraph)) return [''];
    const hanging = ' '.repeat(marker.replace(/\[.\] $/, '').length);
    return this.#lines(paragraph.spans).map((text, index) => (index === 0 ? marker + text : text && hanging + text));
  }

  write(paragraphs: Paragraph[]): string {
    const blocks: string[][] = [];
    let code: Paragraph[] = [];
    for (const [index, paragraph] of paragraphs.entries()) {
      const next = paragraphs[index + 1];
      if (paragraph.style === STYLE.monospaced) {
        code.push(paragraph);
        if (next?.style === STYLE.monospaced && next.isQuote === paragraph.isQuote) continue;
      }
      const lines = code.length > 0 ? this.#code(code) : this.#prose(paragraph);
      blocks.push(paragraph.isQuote ? lines.map((line) => `> ${line}`.trimEnd()) : lines);
      code = [];
    }
    return blocks.flat().join('\n').replace(/^\n+/, '').trimEnd();
  }
}

/** Throws `UnreadableNote`. */
export function asMarkdown(paragraphs: Paragraph[], lookup: Lookup): string {
  return new MarkdownWriter(lookup).write(paragraphs);
}
