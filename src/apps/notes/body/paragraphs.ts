/** Making paragraphs, and what can be told of them, whether they come from the database, HTML or Markdown. */
import { type Paragraph, STYLE, type StyledSpan } from './document.ts';

/** A line break inside a paragraph, which Control-Return types. */
export const SOFT_RETURN = '\u2028';

export function newSpan(text: string, style: Partial<StyledSpan> = {}): StyledSpan {
  return { isBold: false, isItalic: false, isStruck: false, isHighlighted: false, ...style, text };
}

export function newParagraph(spans: StyledSpan[] = [], style: Partial<Paragraph> = {}): Paragraph {
  return { indent: 0, isAligned: false, isTicked: false, isQuote: false, ...style, spans };
}

export function textOf({ spans }: Pick<Paragraph, 'spans'>): string {
  return spans.map(({ text }) => text).join('');
}

export function isBlank(paragraph: Paragraph): boolean {
  return textOf(paragraph).trim() === '';
}

/** The Title style counts as a heading. */
export function isHeading({ style }: Paragraph): boolean {
  return style === STYLE.title || style === STYLE.heading || style === STYLE.subheading;
}

export function isListItem({ style = 0 }: Paragraph): boolean {
  return style >= STYLE.bulleted;
}

/** A paragraph's spans, cut at each soft return. */
export function linesOf(spans: StyledSpan[]): StyledSpan[][] {
  const lines: StyledSpan[][] = [[]];
  for (const span of spans) {
    for (const [index, text] of span.text.split(SOFT_RETURN).entries()) {
      if (index > 0) lines.push([]);
      if (text) lines.at(-1)?.push({ ...span, text });
    }
  }
  return lines;
}

/** Works out the numbers that Notes shows, which are not in the text. Give it every paragraph, in order. */
export class ListNumbers {
  /** The last number given at each depth of the current list. */
  readonly #last: (number | undefined)[] = [];

  next({ style, startNumber = 1 }: Paragraph, depth: number): number | undefined {
    const previous = this.#last[depth];
    const number = style === STYLE.numbered ? (previous === undefined ? startNumber : previous + 1) : undefined;
    this.#last.length = depth;
    this.#last.push(number);
    return number;
  }
}
