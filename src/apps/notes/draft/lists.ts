/** Fitting a draft's lists to what Notes takes. */
import { type Paragraph, STYLE } from '../body/document.ts';
import { isBlank, isListItem, ListNumbers, linesOf, newParagraph, newSpan, textOf } from '../body/paragraphs.ts';
import type { Draft, DraftParagraph, Writable, WrittenText } from './draft.ts';

/** Shortcuts takes an item as plain text, and cannot nest it. A link's address is kept, after its words. */
export function checklistItem({ spans, indent, isTicked }: Paragraph, { ticks }: Writable, draft: Draft): Paragraph {
  const isStyled = spans.some((span) => span.isBold || span.isItalic || span.isStruck || span.link);
  if (isStyled || indent > 0) draft.unwritable.add('itemStyles');
  if (isTicked && !ticks) draft.unwritable.add('ticks');
  const words = spans.map(({ text, link }, index) =>
    link && !link.endsWith(text) && link !== spans[index + 1]?.link ? `${text} (${link})` : text,
  );
  const text = (isTicked && !ticks ? '[x] ' : '') + words.join('').trim();
  return newParagraph([newSpan(text)], { style: STYLE.checklist, isTicked: isTicked && ticks === true });
}

/** A caller who has read the note may copy its marks into plain text, as in `- [ ] Milk`. */
const ITEM_MARKS = /^\s*(?:[-*+•]\s+)?(?:\[([ xX])\]\s+)?/;

/**
 * Makes items of the lines that are added to a checklist. In plain text that is every line. In Markdown it is the
 * lines and bullets before the first blank line, heading, table or numbered list, so that prose can still follow.
 */
export function continuingChecklist(draft: Draft, writable: Writable, format: WrittenText['format']): Draft {
  const paragraphs = draft.paragraphs.slice(
    Math.max(
      0,
      draft.paragraphs.findIndex((each) => !isBlank(each)),
    ),
  );
  const endsItems = (each: DraftParagraph): boolean =>
    isBlank(each) ||
    Boolean(each.table) ||
    ![undefined, STYLE.bulleted, STYLE.checklist].some((style) => style === each.style);
  const end = format === 'markdown' ? paragraphs.findIndex(endsItems) : -1;
  const lines = paragraphs.splice(0, end < 0 ? paragraphs.length : end);
  if (lines.length === 0) return draft;
  if (!writable.checklists) return { ...draft, unwritable: draft.unwritable.add('items') };
  const items = lines.flatMap((line) => {
    if (line.style === STYLE.checklist) return [line];
    if (line.style === STYLE.bulleted) return isBlank(line) ? [] : [checklistItem(line, writable, draft)];
    return linesOf(line.spans).flatMap((spans) => {
      const [first, ...rest] = spans;
      const [marks = '', box = ' '] = ITEM_MARKS.exec(first?.text ?? '') ?? [];
      const unmarked = first ? [{ ...first, text: first.text.slice(marks.length) }, ...rest] : [];
      if (textOf({ spans: unmarked }).trim() === '') return [];
      return [checklistItem(newParagraph(unmarked, { isTicked: box !== ' ' }), writable, draft)];
    });
  });
  return { ...draft, paragraphs: [...items, ...paragraphs] };
}

/**
 * Notes counts a list's items itself, and nothing shows that it can be told where to start. So an item that it would
 * give another number than its `startNumber` is written as text: `5. Bake` stays `5. Bake`, and does not become `1. Bake`.
 */
export function keepNumbers({ paragraphs, unwritable }: Draft, last?: Paragraph): Draft {
  const numbers = new ListNumbers();
  const kept: DraftParagraph[] = [];
  const add = (paragraph: DraftParagraph): number | undefined => {
    kept.push(paragraph);
    return numbers.next(paragraph, paragraph.indent);
  };
  for (const { startNumber, ...paragraph } of paragraphs) {
    const previous = kept.at(-1);
    // An item can be only one level deeper than the one above, which may have become text or a checklist item.
    const canNest = previous && isListItem(previous) && previous.style !== STYLE.checklist;
    const indent = Math.min(paragraph.indent, canNest ? previous.indent + 1 : 0);
    const above = previous ?? last;
    // Without a blank line, a new list would go on counting from the one above.
    if (startNumber === 1 && indent === 0 && above && isListItem(above)) add(newParagraph());
    if (add({ ...paragraph, indent }) === startNumber) continue;
    unwritable.add('numbers');
    kept.pop();
    add(newParagraph([newSpan(`${'    '.repeat(paragraph.indent)}${startNumber}. `), ...paragraph.spans]));
  }
  return { paragraphs: kept, unwritable };
}
