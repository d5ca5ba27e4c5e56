/** The part of a reminder's notes that is neither tags, checklist nor links. */
import { findChecklist } from './checklist.ts';
import { appendBlock, type TextRange } from './lines.ts';
import { findLinkBlocks } from './links.ts';
import { addTags, readTags } from './tags.ts';

function blocksIn(notes: string): TextRange[] {
  const checklist = findChecklist(notes);
  const links = findLinkBlocks(notes).filter(
    ({ start }) => !checklist || start < checklist.start || start > checklist.end,
  );
  return [...(checklist ? [checklist] : []), ...links].sort((a, b) => a.start - b.start);
}

/** New text, with the checklist and links that the old notes had, and their tags unless others are given. */
export function replaceProse(notes: string, text: string, tags = readTags(notes)): string {
  const blocks = blocksIn(notes).map(({ start, end }) => notes.slice(start, end));
  return addTags(blocks.filter((block) => !text.includes(block)).reduce(appendBlock, text), tags);
}

/** Adds a line after the text, ahead of the checklist and links that close the notes. */
export function appendProse(notes: string, text: string): string {
  let end = notes.length;
  for (const block of blocksIn(notes).reverse()) {
    if (notes.slice(block.end, end).trim() !== '') break;
    end = block.start;
  }
  if (end === 0) return notes === '' ? text : `${text}\n\n${notes}`;
  if (end === notes.length) return `${notes}${notes.endsWith('\n') ? '' : '\n'}${text}`;
  let last = end;
  while (notes[last - 1] === '\n' || notes[last - 1] === '\r') last--;
  return `${notes.slice(0, last)}${last > 0 ? '\n' : ''}${text}${notes.slice(last)}`;
}
