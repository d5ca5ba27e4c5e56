/** Notes are edited by position, so that every character outside an edit stays as it was. */

export interface TextRange {
  start: number;
  end: number;
}

export interface NoteLine extends TextRange {
  /** The line without its line break. `end` leaves that out too. */
  text: string;
  /** Where the next line starts. */
  next: number;
}

export function noteLines(notes: string): NoteLine[] {
  const lines: NoteLine[] = [];
  for (let start = 0; start <= notes.length; ) {
    const feed = notes.indexOf('\n', start);
    const stop = feed < 0 ? notes.length : feed;
    const end = stop - Number(stop > start && notes[stop - 1] === '\r');
    lines.push({ start, end, text: notes.slice(start, end), next: feed < 0 ? end : feed + 1 });
    start = feed < 0 ? notes.length + 1 : feed + 1;
  }
  return lines;
}

/** Applies `edits`, which must be in order and not overlap. */
export function splice(notes: string, edits: (TextRange & { text: string })[]): string {
  let result = '';
  let position = 0;
  for (const { start, end, text } of edits) {
    result += notes.slice(position, start) + text;
    position = end;
  }
  return result + notes.slice(position);
}

export function appendBlock(notes: string, block: string): string {
  return notes === '' ? block : `${notes}\n\n${block}`;
}

/** The reverse of `appendBlock`: takes the blank line that set the block apart too, but never joins two lines. */
export function removeBlock(notes: string, { start, end }: TextRange): string {
  const before = notes.slice(0, start);
  const after = notes.slice(end);
  if (before === '') return after.replace(/^(\r?\n){1,2}/, '');
  const separator = /(\r?\n){1,2}$/.exec(before.slice(-4))?.[0] ?? '';
  return before.slice(0, before.length - separator.length) + after;
}
