/** Tags in a reminder's notes: `[#name]` as we write them, and `#name` as people type them. */
import { findChecklist, START_MARKER } from './checklist.ts';
import { noteLines, splice, type TextRange } from './lines.ts';

interface Mention extends TextRange {
  name: string;
  isBracketed: boolean;
}

const BARE = /(?<!\S)#([\p{L}\p{M}\p{N}_-]+)/gu;

export function tagName(text: string): string {
  return text.replace(/^#/, '').trim().toLowerCase().normalize('NFC');
}

/** Searches by position rather than by pattern, so that thousands of unclosed `[#` still take linear time. */
function bracketed(notes: string): Mention[] {
  const mentions: Mention[] = [];
  for (const { text, start: offset } of notes.includes('[#') ? noteLines(notes) : []) {
    for (let start = text.indexOf('[#'); start >= 0; ) {
      const close = text.indexOf(']', start);
      if (close < 0) break;
      const name = tagName(text.slice(start + 1, close));
      if (name) mentions.push({ name, start: offset + start, end: offset + close + 1, isBracketed: true });
      start = text.indexOf('[#', close);
    }
  }
  return mentions;
}

function mentionsIn(notes: string): Mention[] {
  if (!notes.includes('#')) return [];
  const mentions = bracketed(notes);
  const masked = splice(
    notes,
    mentions.map((mention) => ({ ...mention, text: ']'.repeat(mention.end - mention.start) })),
  );
  for (const { 0: whole, 1: name = '', index } of masked.matchAll(BARE)) {
    if (!/^\d+$/.test(name))
      mentions.push({ name: tagName(name), start: index, end: index + whole.length, isBracketed: false });
  }
  return mentions;
}

export function readTags(notes: string): string[] {
  return [...new Set(mentionsIn(notes).map(({ name }) => name))];
}

/** The first line, if it holds bracketed tags and nothing else. */
function findTagLine(notes: string): TextRange | undefined {
  const first = /^[^\r\n]*/.exec(notes)?.[0] ?? '';
  const mentions = bracketed(first);
  const rest = splice(
    first,
    mentions.map((mention) => ({ ...mention, text: '' })),
  );
  return mentions.length > 0 && rest.trim() === '' ? { start: 0, end: mentions.at(-1)?.end ?? 0 } : undefined;
}

function startsWithBlock(notes: string): boolean {
  return notes.startsWith(`${START_MARKER}\n`) || notes.startsWith('URLs:\n');
}

export function addTags(notes: string, names: string[]): string {
  const present = new Set(readTags(notes));
  const written = [...new Set(names)]
    .filter((name) => !present.has(name))
    .map((name) => `[#${name}]`)
    .join(' ');
  if (written === '') return notes;
  const line = findTagLine(notes);
  if (line) return splice(notes, [{ start: line.end, end: line.end, text: ` ${written}` }]);
  return notes === '' ? written : `${written}\n${startsWithBlock(notes) ? '\n' : ''}${notes}`;
}

/**
 * A hashtag in a sentence, `[#123](a link)` or a tag in a subtask's title is part of the text. It loses only its `#`,
 * and with `sparesText` not even that.
 */
export function removeTags(notes: string, names: string[], sparesText = false): string {
  const checklist = findChecklist(notes);
  const removed = mentionsIn(notes)
    .filter(({ name }) => names.includes(name))
    .sort((a, b) => a.start - b.start);
  const tagLineEnd = findTagLine(notes)?.end ?? 0;
  const edits: (TextRange & { text: string })[] = [];
  for (const { start, end, isBracketed } of removed) {
    const previous = edits.at(-1);
    const isAlone = !/\S/.test(`${notes[start - 1] ?? ''}${notes[end] ?? ''}`) || end <= tagLineEnd;
    const keepsWord = !isBracketed || !isAlone || (checklist && start > checklist.start && end < checklist.end);
    if (keepsWord && sparesText) continue;
    if (keepsWord) edits.push({ start, end, text: notes.slice(start, end).replaceAll('#', '') });
    else if (previous?.text === '' && /^ ?$/.test(notes.slice(previous.end, start))) previous.end = end;
    else edits.push({ start, end, text: '' });
  }
  for (const gap of edits.filter(({ text }) => text === '')) {
    if (notes[gap.end] === ' ' && /\s/.test(notes[gap.start - 1] ?? ' ')) gap.end++;
    else if (notes[gap.start - 1] === ' ' && /\s/.test(notes[gap.end] ?? ' ')) gap.start--;
  }
  const result = splice(notes, edits);
  const emptied = findTagLine(notes) && /^[ \t]*(\r?\n|$)/.exec(result);
  if (!emptied) return result;
  const rest = result.slice(emptied[0].length);
  return rest.startsWith('\n') && startsWithBlock(rest.slice(1)) ? rest.slice(1) : rest;
}

/** Tags that are part of the text stay, since `#include` and `#ff0000` cannot be told from them. */
export function setTags(notes: string, names: string[]): string {
  return addTags(
    removeTags(
      notes,
      readTags(notes).filter((name) => !names.includes(name)),
      true,
    ),
    names,
  );
}
