/** The text that a person would see in an HTML message. Nothing is fetched or run. */
import { DomHandler, ElementType, Parser } from 'htmlparser2';
import { type ComputedStyle, computeStyle, DEFAULT_STYLE } from './computed-style.ts';
import { Lines } from './lines.ts';
import { type HtmlElement, type HtmlNode, stylesOf } from './styles.ts';
import { type Cell, tableLines } from './table.ts';

/** The limit on a page without its inline pictures. Senders keep to a tenth of it, since Gmail cuts a message there. */
const LONGEST_PAGE = 1_000_000;
const DEEPEST = 500;
const MAX_ELEMENTS = 50_000;
const LONGEST_DESCRIPTION = 80;
const PARAGRAPHS = /^(p|h[1-6]|blockquote|pre|hr|table)$/;
const BLOCKS =
  /^(div|ul|ol|li|tr|d[ltd]|address|article|aside|body|center|figure|footer|form|header|main|nav|section)$/;

function parse(html: string): { nodes: HtmlNode[]; elements: HtmlElement[] } {
  const elements: HtmlElement[] = [];
  const handler = new (class extends DomHandler {
    override onopentag(name: string, attributes: Record<string, string>): void {
      super.onopentag(name, attributes);
      const element = this.tagStack.at(-1);
      if (element && 'attribs' in element) elements.push(element);
      if (this.tagStack.length > DEEPEST || elements.length > MAX_ELEMENTS) throw new RangeError('Too complex');
    }
  })();
  new Parser(handler).end(html);
  return { nodes: handler.root.children, elements };
}

function isWebLink(href = ''): boolean {
  return /^https?:\/\//i.test(href) && URL.canParse(href);
}

/** Returns undefined for a picture too small to see, such as a tracker. */
function descriptionOf({ attribs }: HtmlElement): string | undefined {
  const isTiny =
    [attribs.width, attribs.height].some((length) => (integerIn(length) ?? 2) < 2) ||
    /(^|[;\s])(max-)?(width|height)\s*:\s*[01](px)?\s*(;|!|$)/i.test(attribs.style ?? '');
  if (isTiny) return undefined;
  const text = (attribs.alt || attribs.title || '').replace(/\s+/g, ' ').trim();
  return text
    ? `image: ${[...text.slice(0, 2 * LONGEST_DESCRIPTION)].slice(0, LONGEST_DESCRIPTION).join('')}`
    : 'image';
}

function linkAfter(text: string, href = ''): string {
  const shown = text.trim();
  if (!shown || !isWebLink(href)) return '';
  const target = new URL(href).href;
  const bare = (link: string): string => link.replace(/^https?:\/\/|\/$/g, '');
  if (bare(shown) === bare(target) || shown === href) return '';
  return ` (${target})`;
}

function integerIn(text = ''): number | undefined {
  return /^\s*[+-]?\d/.test(text) ? Number.parseInt(text, 10) : undefined;
}

function numberingOf({ attribs, children }: HtmlElement): ComputedStyle['list'] {
  const isReversed = 'reversed' in attribs;
  const first = isReversed ? children.filter((child) => 'name' in child && child.name === 'li').length : 1;
  return { next: integerIn(attribs.start) ?? first, step: isReversed ? -1 : 1 };
}

function markerOf({ attribs }: HtmlElement, list: ComputedStyle['list']): string {
  if (!list) return '- ';
  const number = integerIn(attribs.value) ?? list.next;
  list.next = number + list.step;
  return `${number}. `;
}

/** Throws if the page is too complex to tell what it hides. */
export function htmlText(html: string): string {
  const page = html.replace(/(data:image\/[\w+]{1,20};base64,)[\w+/=]+(?=["')])/g, '$1');
  if (page.length > LONGEST_PAGE) throw new RangeError('Too complex');
  // A page has a body that its styles can name, even if it leaves the tag out.
  const { nodes, elements } = parse(/<body\b/i.test(page) ? page : `<html><body>${page}`);
  const styleOf = stylesOf(elements);
  let out = new Lines();
  /** The rows of the innermost table that is open. */
  let rows: Cell[][] | undefined;
  let tablesSeen = 0;
  /** Describes the first picture in the link that is open. */
  let picture: string | undefined;

  function writeText(text: string, style: ComputedStyle): void {
    if (!style.keepsLines) {
      out.write(text.replace(/[\r\n\f]/g, ' '), style);
      return;
    }
    for (const [index, line] of text.split('\n').entries()) {
      if (index > 0) out.break();
      out.write(line.replaceAll(' ', '\xa0'), style);
    }
  }

  function writeTable({ children }: HtmlElement, style: ComputedStyle): void {
    const outer = rows;
    const own: Cell[][] = [[]];
    rows = own;
    tablesSeen++;
    walk(children, style);
    rows = outer;
    out.append(tableLines(own));
  }

  function writeCell({ attribs, children }: HtmlElement, style: ComputedStyle, row: Cell[]): void {
    const [outer, tablesBefore] = [out, tablesSeen];
    const span = (text?: string): number => Math.max(integerIn(text) ?? 1, 1);
    out = new Lines();
    const cell = { lines: out.lines, columns: span(attribs.colspan), rows: span(attribs.rowspan), holdsTable: false };
    row.push(cell);
    walk(children, style);
    out.endBlock(false);
    cell.holdsTable = tablesSeen > tablesBefore;
    out = outer;
  }

  function writeElement(element: HtmlElement, style: ComputedStyle): void {
    const { name, attribs } = element;
    const isParagraph = PARAGRAPHS.test(name);
    const isBlock = isParagraph || BLOCKS.test(name);
    const isCell = name === 'td' || name === 'th';
    const row = isCell ? rows?.at(-1) : undefined;
    if (isBlock) out.endBlock(isParagraph && !out.marker);
    if (name === 'br') out.break();
    if (name === 'li') out.marker = markerOf(element, style.list);
    if (name === 'tr') rows?.push([]);
    if (isCell && !row) out.write(' ');
    if (name === 'blockquote') out.quoteDepth++;
    if (name === 'a') [out.recent, picture] = ['', undefined];
    if (name === 'img' && style.isVisible) picture ??= descriptionOf(element);
    if (name === 'ol' || name === 'ul') style.list = name === 'ol' ? numberingOf(element) : undefined;
    if (name === 'table') writeTable(element, style);
    else if (row) writeCell(element, style, row);
    else walk(element.children, style);
    if (name === 'a' && picture && !out.recent.trim() && isWebLink(attribs.href)) out.write(`[${picture}]`);
    if (name === 'a') out.write(linkAfter(out.recent, attribs.href));
    if (isBlock) out.endBlock(isParagraph);
    if (name === 'li') out.marker = '';
    if (name === 'blockquote') out.quoteDepth--;
  }

  function walk(children: HtmlNode[], inherited: ComputedStyle): void {
    for (const node of children) {
      if (node.type === ElementType.Text && inherited.showsText) writeText(node.data.replaceAll('\0', ''), inherited);
      if (node.type !== ElementType.Tag) continue;
      const style = computeStyle(node, styleOf(node), inherited);
      if (style) writeElement(node, style);
    }
  }

  walk(nodes, DEFAULT_STYLE);
  out.endBlock(false);
  return out.lines.join('\n');
}
