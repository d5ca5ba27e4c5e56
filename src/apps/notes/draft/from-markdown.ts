/** Markdown as a draft. Only text, its styles and plain links come out, so nothing in it can load or run. */
import { DomUtils, parseDocument } from 'htmlparser2';
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { type Paragraph, STYLE, type StyledSpan } from '../body/document.ts';
import { newParagraph, newSpan, SOFT_RETURN, textOf } from '../body/paragraphs.ts';
import { type Draft, plainParagraphs, type Unwritable, type Writable } from './draft.ts';
import { checklistItem, keepNumbers } from './lists.ts';

const LINK = /^(https?|mailto|tel|message|notes):/i;
const EMPHASIS = { strong: 'isBold', em: 'isItalic', del: 'isStruck' } as const;
const HEADINGS = [STYLE.title, STYLE.heading, STYLE.subheading];
const AS_TYPED: Record<string, Unwritable> = {
  table: 'tables',
  blockquote: 'quotes',
  code: 'code',
  hr: 'rules',
  html: 'html',
  heading: 'headings',
};

/** As in `&amp;` and `&copy;`. */
function withNamedCharacters(text: string): string {
  return text.replace(/&[a-z]\w{1,30};/gi, (name) => DomUtils.textContent(parseDocument(name)));
}

/** Markdown drops the cells that a row has beyond those of the first. */
function hasSpareCells({ raw, header }: Tokens.Table): boolean {
  const cellsOf = (row: string): string[] => row.trim().replace(/\\./g, 'x').replace(/^\|/, '').split('|');
  return raw.split('\n').some((row) => cellsOf(row).slice(header.length).join('').trim() !== '');
}

class MarkdownReader {
  readonly draft: Draft = { paragraphs: [], unwritable: new Set() };
  readonly #writable: Writable;
  readonly #markdown: string;

  constructor(markdown: string, writable: Writable) {
    this.#markdown = markdown.toLowerCase();
    this.#writable = writable;
  }

  /** A line such as `[1]: https://example.com` is left out only if a link takes its address from it. */
  #isLinkSource(token: MarkedToken): boolean {
    return token.type === 'def' && LINK.test(token.href) && this.#markdown.split(`[${token.tag}]`).length > 2;
  }

  /** The text of a token that cannot be written as what it is. */
  #asTyped(token: MarkedToken): string {
    const kind = AS_TYPED[token.type];
    if (kind) this.draft.unwritable.add(kind);
    return token.type === 'code' ? token.text : token.raw.trimEnd();
  }

  #spans(tokens: Token[] = [], style: Partial<StyledSpan> = {}): StyledSpan[] {
    const plain = (text: string): StyledSpan[] => [newSpan(text.replaceAll('\n', SOFT_RETURN), style)];
    return (tokens as MarkedToken[]).flatMap((token): StyledSpan[] => {
      switch (token.type) {
        case 'strong':
        case 'em':
        case 'del':
          // Single tildes are more often a range, as in 5~10 or 20~30.
          if (/^~[^~]/.test(token.raw)) return [...plain('~'), ...this.#spans(token.tokens, style), ...plain('~')];
          return this.#spans(token.tokens, { ...style, [EMPHASIS[token.type]]: true });
        // A picture would be fetched, so it becomes a link to itself.
        case 'image':
        case 'link': {
          const isSafe = LINK.test(token.href);
          if (token.type === 'image' || !isSafe) this.draft.unwritable.add(isSafe ? 'pictures' : 'links');
          if (!isSafe) return plain(token.raw);
          const linked = { ...style, link: token.href };
          return token.text ? this.#spans(token.tokens, linked) : [newSpan(token.href, linked)];
        }
        case 'checkbox':
          return [];
        case 'br':
          return plain('\n');
        case 'text':
        case 'paragraph':
          return token.tokens ? this.#spans(token.tokens, style) : plain(withNamedCharacters(token.text));
        case 'codespan':
          this.draft.unwritable.add('code');
          return plain(token.text);
        case 'escape':
          return plain(token.text);
        default:
          // A read shows a line break in a table's cell as <br>.
          return plain(/^<br ?\/?>$/i.test(token.raw) ? '\n' : this.#asTyped(token));
      }
    });
  }

  #item(spans: StyledSpan[], { task, checked = false }: Tokens.ListItem, style: Partial<Paragraph>): Paragraph {
    if (!task) return newParagraph(spans, style);
    const isEmpty = textOf({ spans }).trim() === '';
    if (this.#writable.checklists && !isEmpty)
      return checklistItem(
        newParagraph(spans, { indent: style.indent, isTicked: checked }),
        this.#writable,
        this.draft,
      );
    this.draft.unwritable.add('checklists');
    return newParagraph([newSpan(checked ? '[x] ' : '[ ] '), ...spans], style);
  }

  #list({ ordered, start, items }: Tokens.List, indent: number): void {
    const { paragraphs } = this.draft;
    for (const [index, item] of items.entries()) {
      const style = ordered ? { style: STYLE.numbered, startNumber: Number(start) + index } : { style: STYLE.bulleted };
      const parts = (item.tokens as MarkedToken[]).filter(
        (part) => !['space', 'checkbox'].includes(part.type) && !this.#isLinkSource(part),
      );
      const own = parts[0]?.type === 'list' ? [] : parts.splice(0, 1);
      paragraphs.push(this.#item(this.#spans(own), item, { ...style, indent }));
      for (const part of parts) {
        if (part.type === 'list') this.#list(part, indent + 1);
        else paragraphs.at(-1)?.spans.push(newSpan(SOFT_RETURN), ...this.#spans([part]));
      }
    }
  }

  add(token: MarkedToken): void {
    const { paragraphs, unwritable } = this.draft;
    const { formatting, headings, tables, checklists } = this.#writable;
    if (formatting && this.#isLinkSource(token)) return;
    if (token.type === 'space') {
      if (token.raw.split('\n').length > 2) paragraphs.push(newParagraph());
    } else if (token.type === 'list' && (formatting || (checklists && token.items.every(({ task }) => task)))) {
      this.#list(token, 0);
    } else if (!formatting) {
      unwritable.add('formatting');
      paragraphs.push(...plainParagraphs(token.raw.trimEnd()));
    } else if (token.type === 'paragraph') {
      paragraphs.push(newParagraph(this.#spans(token.tokens)));
    } else if (token.type === 'heading') {
      if (!headings) unwritable.add('headings');
      if (token.depth > HEADINGS.length) unwritable.add('smallHeadings');
      paragraphs.push(
        newParagraph(this.#spans(token.tokens), { style: HEADINGS[token.depth - 1] ?? STYLE.subheading }),
      );
    } else if (token.type === 'table' && tables && hasSpareCells(token)) {
      unwritable.add('unevenTables');
      paragraphs.push(...plainParagraphs(token.raw.trimEnd()));
    } else if (token.type === 'table' && tables) {
      const table = [token.header, ...token.rows].map((row) => row.map(({ tokens }) => this.#spans(tokens)));
      paragraphs.push({ ...newParagraph([newSpan('\ufffc')]), table });
    } else paragraphs.push(...plainParagraphs(this.#asTyped(token)));
  }
}

/** `last` is the paragraph that the text will follow. */
export function draftOfMarkdown(markdown: string, writable: Writable, last?: Paragraph): Draft {
  const reader = new MarkdownReader(markdown, writable);
  for (const token of new Lexer({ gfm: true, breaks: true }).lex(markdown)) reader.add(token as MarkedToken);
  return keepNumbers(reader.draft, last);
}
