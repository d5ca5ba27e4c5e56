/** The text that a person would see in an HTML message. Nothing is fetched or run. */
import { DomHandler, ElementType, Parser } from 'htmlparser2';
import { type Look, lookOf, PLAIN_LOOK } from './look.ts';
import { type Element, type Node, stylesOf } from './styles.ts';

/** Without its inline pictures. Senders keep to a tenth of this, since Gmail cuts a message there. */
const LONGEST_PAGE = 1_000_000;
const MOST_LINES = 50_000;
const DEEPEST = 500;
const MOST_ELEMENTS = 50_000;
/** Longer links are nearly always trackers, and would crowd out the text. */
const LONGEST_LINK = 300;
const PARAGRAPHS = /^(p|h[1-6]|blockquote|pre|hr|table)$/;
const BLOCKS =
  /^(div|ul|ol|li|tr|d[ltd]|address|article|aside|body|center|figure|footer|form|header|main|nav|section)$/;

function parse(html: string): { nodes: Node[]; elements: Element[] } {
  const elements: Element[] = [];
  const handler = new (class extends DomHandler {
    override onopentag(name: string, attributes: Record<string, string>): void {
      super.onopentag(name, attributes);
      elements.push(this.tagStack.at(-1) as Element);
      if (this.tagStack.length > DEEPEST || elements.length > MOST_ELEMENTS) throw new RangeError('Too complex');
    }
  })();
  new Parser(handler).end(html);
  return { nodes: handler.root.children, elements };
}

/** Collapses white space as a browser does, and marks quoted lines. */
class Lines {
  readonly lines: string[] = [];
  quoteDepth = 0;
  /** The start of what was written since it was last emptied. */
  recent = '';
  isAtStart = true;
  /** A bullet or number, which waits for the first text of its item. */
  marker = '';
  #line = '';
  #lastHadText = false;

  write(text: string): void {
    if (text.trim()) {
      this.#line += this.marker;
      this.marker = '';
      this.isAtStart = false;
    }
    this.#line += text;
    if (this.recent.length < 2 * LONGEST_LINK) this.recent += text;
  }

  break(): void {
    if (this.lines.length > MOST_LINES) throw new RangeError('Too complex');
    const line = this.#line
      .replace(/[ \t]+/g, ' ')
      .replace(/^ /, '')
      .replaceAll('\xa0', ' ');
    // One empty line at a time is enough.
    if (!this.isAtStart || this.#lastHadText)
      this.lines.push('> '.repeat(Math.min(this.quoteDepth, 10)) + line.trimEnd());
    this.#lastHadText = !this.isAtStart;
    this.#line = '';
    this.isAtStart = true;
  }

  endBlock(isParagraph: boolean): void {
    if (!this.isAtStart) this.break();
    this.#line = '';
    if (isParagraph && this.quoteDepth === 0) this.break();
  }
}

function linkAfter(text: string, href = ''): string {
  const shown = text.trim();
  if (!shown || !/^https?:\/\//i.test(href) || !URL.canParse(href)) return '';
  const { href: target, origin } = new URL(href);
  const bare = (link: string): string => link.replace(/^https?:\/\/|\/$/g, '');
  if (bare(shown) === bare(target) || shown === href) return '';
  return ` (${target.length > LONGEST_LINK ? `${origin}/…` : target})`;
}

/** Throws if the page is too complex to tell what it hides. */
export function htmlText(html: string): string {
  const page = html.replace(/(data:image\/[\w+]{1,20};base64,)[\w+/=]+(?=["')])/g, '$1');
  if (page.length > LONGEST_PAGE) throw new RangeError('Too complex');
  const { nodes, elements } = parse(page);
  const styleOf = stylesOf(elements);
  const out = new Lines();

  function writeText(text: string, { keepsLines }: Look): void {
    if (!keepsLines) {
      out.write(text.replace(/[\r\n\f]/g, ' '));
      return;
    }
    for (const [index, line] of text.split('\n').entries()) {
      if (index > 0) out.break();
      out.write(line.replaceAll(' ', '\xa0'));
    }
  }

  function writeElement(element: Element, look: Look): void {
    const { name, attribs, parent } = element;
    const isParagraph = PARAGRAPHS.test(name);
    const isBlock = isParagraph || BLOCKS.test(name);
    if (isBlock) out.endBlock(isParagraph && !out.marker);
    if (name === 'br') out.break();
    if (name === 'li')
      out.marker = parent && 'name' in parent && parent.name === 'ol' ? `${++look.list.count}. ` : '- ';
    if (name === 'td' || name === 'th') out.write(out.isAtStart ? '' : ' \0 ');
    if (name === 'blockquote') out.quoteDepth++;
    if (name === 'a') out.recent = '';
    walk(element.children, name === 'ol' ? { ...look, list: { count: 0 } } : look);
    if (name === 'a') out.write(linkAfter(out.recent, attribs.href));
    if (isBlock) out.endBlock(isParagraph);
    if (name === 'li') out.marker = '';
    if (name === 'blockquote') out.quoteDepth--;
  }

  function walk(children: Node[], inherited: Look): void {
    for (const node of children) {
      if (node.type === ElementType.Text && inherited.showsText) writeText(node.data.replaceAll('\0', ''), inherited);
      if (node.type !== ElementType.Tag) continue;
      const look = lookOf(node, styleOf(node), inherited);
      if (look) writeElement(node, look);
    }
  }

  walk(nodes, PLAIN_LOOK);
  out.endBlock(false);
  // Cells were parted by NUL, so that the empty ones which only lay a page out leave no mark.
  const cells = (line: string): string[] => line.split('\0').map((cell) => cell.trim());
  return out.lines.map((line) => (line.includes('\0') ? cells(line).filter(Boolean).join(' | ') : line)).join('\n');
}
