/** Comparing the styles that were sent with those that Notes saved, once the words are known to agree. */
import { type Paragraph, STYLE, type StyledSpan } from './document.ts';
import { isListItem, ListNumbers } from './paragraphs.ts';

interface Look {
  paragraph: Paragraph;
  number?: number;
  span: StyledSpan;
}

/** Notes may choose dashes or bullets for a list, so the two count as one. */
const KINDS: Record<number, string> = {
  [STYLE.title]: 'titles',
  [STYLE.heading]: 'headings',
  [STYLE.subheading]: 'subheadings',
  [STYLE.bulleted]: 'lists',
  [STYLE.dashed]: 'lists',
  [STYLE.numbered]: 'numbered lists',
  [STYLE.checklist]: 'checklists',
};

const kindOf = ({ style = -1 }: Paragraph): string => KINDS[style] ?? 'plain lines';

/** One entry for each character that is not a space, as Notes is free with spaces and blank lines. */
function looksOf(paragraphs: Paragraph[]): Look[] {
  const numbers = new ListNumbers();
  return paragraphs.flatMap((paragraph) => {
    const number = numbers.next(paragraph, Math.min(paragraph.indent, paragraphs.length));
    return paragraph.spans.flatMap((span) =>
      new Array<Look>(span.text.replace(/\s+/g, '').normalize().length).fill({ paragraph, number, span }),
    );
  });
}

function lossesBetween(sent: Look, saved: Look): (string | false)[] {
  if (kindOf(sent.paragraph) !== kindOf(saved.paragraph)) return [kindOf(sent.paragraph)];
  return [
    sent.number !== saved.number && 'the numbers of a list',
    isListItem(sent.paragraph) && sent.paragraph.indent !== saved.paragraph.indent && 'the depth of a list',
    sent.paragraph.isTicked !== saved.paragraph.isTicked && 'ticks',
    // Notes drops bold inside a link.
    sent.span.isBold && !saved.span.isBold && !sent.span.link && 'bold',
    sent.span.isItalic && !saved.span.isItalic && 'italics',
    sent.span.isStruck && !saved.span.isStruck && 'strikethrough',
    Boolean(sent.span.link) && !saved.span.link && 'links',
  ];
}

/** Names the styles of `sent` that are missing from the same text at the start or the end of `saved`. */
export function lostStyles(sent: Paragraph[], saved: Paragraph[], at: 'start' | 'end' = 'start'): string[] {
  const [wanted, found] = [looksOf(sent), looksOf(saved)];
  const offset = at === 'start' ? 0 : found.length - wanted.length;
  const losses = new Set<string | false>();
  for (const [index, look] of wanted.entries()) {
    const savedLook = found[offset + index];
    const isRepeat = look === wanted[index - 1] && savedLook === found[offset + index - 1];
    if (savedLook && !isRepeat) for (const loss of lossesBetween(look, savedLook)) losses.add(loss);
  }
  return [...losses].filter((loss) => loss !== false);
}
