/** A draft is the text of a write as Notes' paragraphs, cut down to what the script or the shortcut can write. */
import type { Paragraph, StyledSpan } from '../body/document.ts';
import { newParagraph, newSpan } from '../body/paragraphs.ts';

export interface DraftParagraph extends Paragraph {
  /** A table's rows of cells. The paragraph's own text is then the one character that stands for an attachment. */
  table?: StyledSpan[][][];
}

/** What a way of writing can make. `formatting` is bold, italics, links and lists. */
export type Writable = Partial<Record<'formatting' | 'headings' | 'tables' | 'checklists' | 'ticks', boolean>>;

export const SCRIPT_WRITES: Writable = { formatting: true };

/** What becomes of each kind of Markdown that cannot be written. */
const SUBSTITUTES = {
  formatting: 'Markdown marks stay as they were typed',
  headings: 'headings become large bold text',
  tables: 'a table stays as it was typed',
  unevenTables: 'a table with more cells in a row than in its first stays as it was typed',
  checklists: 'the boxes of a checklist become text',
  ticks: 'a ticked item is unticked, with [x] before its text',
  items: 'lines are added below the checklist, and not as items of it',
  itemStyles: 'checklist items lose their nesting and formatting',
  numbers: 'a list that does not start at 1 keeps its numbers as text',
  smallHeadings: 'headings below ### become ###',
  quotes: 'a quote stays as it was typed',
  code: 'code becomes plain text',
  pictures: 'a picture becomes its address',
  links: 'a link that is not to the web, mail, a phone or a note stays as it was typed',
  rules: 'a rule stays as it was typed',
  html: 'HTML stays as it was typed',
} as const;

export type Unwritable = keyof typeof SUBSTITUTES;

export interface Draft {
  paragraphs: DraftParagraph[];
  unwritable: Set<Unwritable>;
}

export interface WrittenText {
  text: string;
  format?: 'plain' | 'markdown';
}

export function plainParagraphs(text: string): Paragraph[] {
  return text.split('\n').map((line) => newParagraph(line ? [newSpan(line)] : []));
}

/** `last` is the paragraph that the text will follow. */
export async function draftOf({ text, format }: WrittenText, writable: Writable, last?: Paragraph): Promise<Draft> {
  if (format !== 'markdown') return { paragraphs: plainParagraphs(text), unwritable: new Set() };
  return (await import('./from-markdown.ts')).draftOfMarkdown(text, writable, last);
}

/** Whether the draft lacks something that the shortcut can write, once its self-test has passed. */
export function needsShortcut({ unwritable }: Draft): boolean {
  return (['formatting', 'headings', 'tables', 'checklists', 'ticks', 'items'] as const).some((kind) =>
    unwritable.has(kind),
  );
}

/** `advice` says why the shortcut does not do more, and is given only if that matters. */
export function warningsAbout(draft: Draft, advice: string): string[] {
  if (draft.unwritable.size === 0) return [];
  const substitutes = Array.from(draft.unwritable, (kind) => SUBSTITUTES[kind]).join('; ');
  return [`Not all of this can be written as it was given: ${substitutes}.${needsShortcut(draft) ? ` ${advice}` : ''}`];
}
