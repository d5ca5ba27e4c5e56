/** A message's text, divided into what its sender wrote and the messages that it quotes. */
import { quoteHeaderAt } from './headers.ts';

export interface Section {
  isQuoted: boolean;
  /** The lines that introduce a quoted message, and the text in them that names its sender. */
  header: string[];
  sender?: string;
  isGuessed?: boolean;
  lines: string[];
}

const QUOTE_MARKS = /^[>\s]*/;
const DIRECTION_MARKS = /[\u200e\u200f\u061c]/g;
/** What programs add for a link or a picture when they turn HTML into text, each in its own way. */
const ADDED = /[<(](?:https?|mailto|tel):[^\s<>(]*[>)]|\[(?:cid|image)\b[^\]\n]{0,200}\]/gi;
/** Spacing, quote marks, bullets, emphasis and table lines. A minus before a number is no bullet. */
const LAYOUT = /^[>\s]*[-•·]\s|[\s<>*_|]/g;

/** A line without what changes each time that it is quoted. */
export function comparable(line: string): string {
  return line.replace(ADDED, '').replace(LAYOUT, '').replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
}

/**
 * A header begins a quoted section. Text marked with `>` is quoted as far as the marks go. After a header, text without
 * marks is quoted to the end, as Outlook has it.
 */
export function sectionsOf(body: string): Section[] {
  const lines = body.split('\n');
  const bare = lines.map((line) => line.replace(DIRECTION_MARKS, '').replace(QUOTE_MARKS, '').trimEnd());
  let section: Section = { isQuoted: false, header: [], lines: [] };
  const sections = [section];
  let [isMarked, isInUnmarkedQuote, hasText] = [false, false, false];
  function begin(next: Omit<Section, 'lines'>): void {
    section = { ...next, lines: [] };
    sections.push(section);
  }
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? '';
    const header = quoteHeaderAt(bare, at);
    if (header) {
      begin({
        isQuoted: true,
        header: lines.slice(at, header.end),
        sender: header.sender,
        isGuessed: header.isGuessed,
      });
      [at, hasText] = [header.end - 1, false];
      continue;
    }
    if (line !== '') {
      const hasMark = line.startsWith('>');
      if (!hasText && section.isQuoted) isInUnmarkedQuote ||= !hasMark;
      else if (hasMark !== isMarked && !isInUnmarkedQuote) begin({ isQuoted: hasMark, header: [] });
      [isMarked, hasText] = [hasMark, true];
    }
    section.lines.push(line);
  }
  return sections;
}
