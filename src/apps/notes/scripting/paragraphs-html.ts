/** Paragraphs as the HTML that Notes takes, and the styles in the HTML that it gives. */
import { type Paragraph, STYLE } from '../body/document.ts';
import { isListItem, newParagraph, newSpan, SOFT_RETURN } from '../body/paragraphs.ts';
import { type InlineMarkup, markedUp } from '../draft/inline.ts';
import { decodeEntities, escapeHtml, keepingSpaces } from './html.ts';

const HEADING_TAGS: Record<number, string> = { [STYLE.title]: 'h1', [STYLE.heading]: 'h2', [STYLE.subheading]: 'h3' };

const HTML: InlineMarkup = {
  text: (text) => escapeHtml(text).replaceAll(SOFT_RETURN, '<br>'),
  link: (inner, { link = '' }) => `<a href="${escapeHtml(link)}">${inner}</a>`,
  isStruck: (inner) => `<strike>${inner}</strike>`,
  isBold: (inner) => `<b>${inner}</b>`,
  isItalic: (inner) => `<i>${inner}</i>`,
};

/** Only the tags named here are ever made, so nothing in the result can load or run. */
export function asHtml(paragraphs: Paragraph[]): string {
  const openLists: string[] = [];
  const closeTo = (depth: number): string => openLists.splice(depth).reduceRight((html, tag) => `${html}</${tag}>`, '');
  const lines = paragraphs.map((paragraph) => {
    const { style = -1, indent, spans } = paragraph;
    const inner = markedUp(spans, HTML);
    const heading = HEADING_TAGS[style];
    if (!isListItem(paragraph))
      return `${closeTo(0)}<div>${heading ? `<${heading}>${inner}</${heading}>` : inner || '<br>'}</div>`;
    const tag = style === STYLE.numbered ? 'ol' : 'ul';
    if (openLists[indent] === tag) return `${closeTo(indent + 1)}<li>${inner}</li>`;
    const closing = closeTo(indent);
    openLists.push(tag);
    return `${closing}<${tag}><li>${inner}</li>`;
  });
  return keepingSpaces(lines.join('') + closeTo(0));
}

/**
 * The lines of a body, with the styles that scripting both writes and shows. A heading counts as bold, which is what
 * a script makes of one. A nested item counts as an item of the outermost list, as Notes may not give its depth.
 */
export function paragraphsOfHtml(html: string): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  const open: string[] = [];
  const isInside = (tag: RegExp): boolean => open.some((each) => tag.test(each));
  let line: Paragraph | undefined;
  for (const [piece, closes, name] of html.matchAll(/<(\/?)(\w+)[^<>]*>|[^<\n]+/g)) {
    if (name === 'div' || name === 'li') {
      const list = open.find((tag) => /^<[uo]l/.test(tag));
      const style = list && (list.startsWith('<ol') ? STYLE.numbered : STYLE.bulleted);
      line = closes ? undefined : newParagraph([], style ? { style } : {});
      if (line) paragraphs.push(line);
    } else if (closes) open.pop();
    else if (name) open.push(...(name === 'br' ? [] : [piece]));
    else {
      const isBold = isInside(/^<(b|strong|h\d)\b|face="[^"]*Bold/);
      const [isItalic, isStruck] = [isInside(/^<(i|em)\b|face="[^"]*Italic/), isInside(/^<(strike|s)\b/)];
      const span = newSpan(decodeEntities(piece), { isBold, isItalic, isStruck });
      if (line) line.spans.push(span);
      else paragraphs.push(newParagraph([span]));
    }
  }
  return paragraphs;
}
