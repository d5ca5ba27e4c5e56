/** The checklist that a reminder keeps in its notes, in the format of mcp-server-apple-events. */
import { appendBlock, type NoteLine, noteLines, removeBlock, splice, type TextRange } from './lines.ts';

export const START_MARKER = '---SUBTASKS---';
const END_MARKER = '---END SUBTASKS---';
const ITEM_HEAD = /^\[([ x])\]\s*\{([0-9a-f]+)\}\s*(?=\S)/;

export interface Subtask {
  id: string;
  title: string;
  isCompleted: boolean;
}

interface Item extends Subtask {
  line: NoteLine;
  titleStart: number;
}

interface Block extends TextRange {
  /** The lines between the markers, items or not. */
  inner: NoteLine[];
  items: Item[];
}

function itemOn(line: NoteLine): Item[] {
  const [head, mark, id] = ITEM_HEAD.exec(line.text) ?? [];
  if (!head || !id) return [];
  return [
    {
      id,
      title: line.text.slice(head.length).trimEnd(),
      isCompleted: mark === 'x',
      line,
      titleStart: line.start + head.length,
    },
  ];
}

/** The first complete block. Markers with nothing between them, or without their partner, are ordinary text. */
export function findChecklist(notes: string): Block | undefined {
  if (!notes.includes(END_MARKER)) return undefined;
  const lines = noteLines(notes);
  let opened = -1;
  for (const [index, line] of lines.entries()) {
    if (line.text === START_MARKER) opened = index;
    if (opened < 0 || line.text !== END_MARKER) continue;
    const inner = lines.slice(opened + 1, index);
    if (inner.length > 0)
      return { start: lines[opened]?.start ?? 0, end: line.end, inner, items: inner.flatMap(itemOn) };
    opened = -1;
  }
  return undefined;
}

export function readSubtasks(notes: string): Subtask[] {
  return findChecklist(notes)?.items.map(({ id, title, isCompleted }) => ({ id, title, isCompleted })) ?? [];
}

export function addSubtasks(notes: string, subtasks: Subtask[]): string {
  if (subtasks.length === 0) return notes;
  const lines = subtasks.map(({ id, title, isCompleted }) => `[${isCompleted ? 'x' : ' '}] {${id}} ${title}`);
  const last = findChecklist(notes)?.inner.at(-1);
  if (!last) return appendBlock(notes, [START_MARKER, ...lines, END_MARKER].join('\n'));
  const lineEnd = notes.slice(last.end, last.next);
  return splice(notes, [{ start: last.next, end: last.next, text: lines.join(lineEnd) + lineEnd }]);
}

export function editSubtask(notes: string, id: string, { title, isCompleted }: Partial<Subtask>): string {
  const item = findChecklist(notes)?.items.find((each) => each.id === id);
  if (!item) return notes;
  return splice(notes, [
    { start: item.line.start + 1, end: item.line.start + 2, text: (isCompleted ?? item.isCompleted) ? 'x' : ' ' },
    { start: item.titleStart, end: item.titleStart + item.title.length, text: title ?? item.title },
  ]);
}

export function untickSubtasks(notes: string): string {
  const marks = findChecklist(notes)?.items.map(({ line }) => ({
    start: line.start + 1,
    end: line.start + 2,
    text: ' ',
  }));
  return splice(notes, marks ?? []);
}

/** The markers are removed with the last item, unless someone has written other lines between them. */
export function removeSubtask(notes: string, id: string): string {
  const block = findChecklist(notes);
  const item = block?.items.find((each) => each.id === id);
  if (!block || !item) return notes;
  if (block.inner.every((line) => line === item.line || line.text.trim() === '')) return removeBlock(notes, block);
  return splice(notes, [{ start: item.line.start, end: item.line.next, text: '' }]);
}

/** `order` holds each item's id once. Lines that are not items stay where they are. */
export function reorderSubtasks(notes: string, order: string[]): string {
  const items = findChecklist(notes)?.items ?? [];
  const waiting = [...items];
  const texts = order.map(
    (id) =>
      waiting.splice(
        waiting.findIndex((item) => item.id === id),
        1,
      )[0]?.line.text,
  );
  return splice(
    notes,
    items.map(({ line }, index) => ({ ...line, text: texts[index] ?? line.text })),
  );
}
