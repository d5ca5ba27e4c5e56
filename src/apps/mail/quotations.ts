/** Leaving out of a thread what its messages repeat of each other. */

/** Text without spacing and quotation marks, which change each time it is quoted. */
export function withoutQuoteMarks(text: string): string {
  return text.replace(/[\s>]+/g, '');
}

/** Cuts the paragraphs of a closing quotation, from the last one back, for as long as `isKnown` has them. */
export async function withoutKnownQuotation(
  body: string,
  isKnown: (paragraph: string) => Promise<boolean>,
): Promise<string> {
  const lines = body.split('\n');
  const ownLines = lines.findLastIndex((line) => line !== '' && !line.startsWith('>')) + 1;
  const depthOf = (index: number): number => /^[> ]*/.exec(lines[index] ?? '')?.[0].replaceAll(' ', '').length ?? 0;
  let kept = lines.length;
  for (let start = kept - 1; start >= ownLines && ownLines > 0; start--) {
    if (start > ownLines && withoutQuoteMarks(lines[start] ?? '') && depthOf(start) === depthOf(start - 1)) continue;
    const paragraph = withoutQuoteMarks(lines.slice(start, kept).join(''));
    if (paragraph && !(await isKnown(paragraph))) break;
    kept = start;
  }
  return lines.slice(0, kept).join('\n').trimEnd();
}
