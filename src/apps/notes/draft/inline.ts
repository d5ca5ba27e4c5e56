/** Writing a line's spans with nested marks, for HTML and for Markdown. */
import type { StyledSpan } from '../body/document.ts';

/** From the outside in. */
const STYLES = ['link', 'isStruck', 'isBold', 'isItalic'] as const;

export type InlineMarkup = Record<(typeof STYLES)[number], (inner: string, span: StyledSpan) => string> & {
  text(text: string): string;
};

/** Neighbours that share a style share one pair of marks. */
export function markedUp(spans: StyledSpan[], markup: InlineMarkup, depth = 0): string {
  const style = STYLES[depth];
  if (!style) return markup.text(spans.map(({ text }) => text).join(''));
  const groups: [StyledSpan, ...StyledSpan[]][] = [];
  for (const span of spans) {
    const group = groups.at(-1);
    if (group && group[0][style] === span[style]) group.push(span);
    else groups.push([span]);
  }
  return groups
    .map((group) => {
      const inner = markedUp(group, markup, depth + 1);
      return group[0][style] ? markup[style](inner, group[0]) : inner;
    })
    .join('');
}
