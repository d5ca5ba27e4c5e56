/** Reminders.app does not show a reminder's URL, so it is also kept in a `URLs:` block in the notes. */
import { appendBlock, type NoteLine, noteLines, removeBlock, splice, type TextRange } from './lines.ts';

const HEADING = 'URLs:';

interface LinkBlock extends TextRange {
  entries: NoteLine[];
}

export function findLinkBlocks(notes: string): LinkBlock[] {
  const blocks: LinkBlock[] = [];
  let open: LinkBlock | undefined;
  for (const line of notes.includes(HEADING) ? noteLines(notes) : []) {
    if (open && /^- \w[\w+.-]*:\S+$/.test(line.text)) {
      if (open.entries.push(line) === 1) blocks.push(open);
      open.end = line.end;
    } else {
      open = line.text === HEADING ? { start: line.start, end: line.end, entries: [] } : undefined;
    }
  }
  return blocks;
}

/** Other links in a block are the user's, and stay. */
export function replaceLink(notes: string, previous: string | undefined, next: string | undefined): string {
  const blocks = findLinkBlocks(notes);
  const entryFor = (url: string | undefined): NoteLine | undefined =>
    blocks.flatMap(({ entries }) => entries).find(({ text }) => url !== undefined && text === `- ${url}`);
  const stale = previous === next ? undefined : entryFor(previous);
  const isMissing = next !== undefined && !entryFor(next);
  if (stale && isMissing) return splice(notes, [{ ...stale, text: `- ${next}` }]);
  if (stale) {
    const block = blocks.find(({ entries }) => entries.includes(stale));
    if (block?.entries.length === 1) return removeBlock(notes, block);
    return splice(notes, [
      { start: stale.start - (notes[stale.start - 2] === '\r' ? 2 : 1), end: stale.end, text: '' },
    ]);
  }
  if (!isMissing) return notes;
  const end = blocks.at(-1)?.end;
  return end === undefined
    ? appendBlock(notes, `${HEADING}\n- ${next}`)
    : splice(notes, [{ start: end, end, text: `\n- ${next}` }]);
}
