/** The text of a Word, Excel, PowerPoint, OpenDocument or RTF file, with each row of a table on a line. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatFromBytes, formatFromPath, initSync, toMarkdownBytes } from '@firecrawl/anydoc-wasm';
import { tidied } from '../text.ts';
import { prepareArchive } from './office-archive.ts';
import type { DocumentAnswer, DocumentRequest } from './types.ts';

initSync({ module: readFileSync(join(import.meta.dirname, 'anydoc.wasm')) });

/** Drops what only Markdown needs, so that a table reads as one in a message does, and `**bo**ld` is one word. */
function plainText(markdown: string): string {
  return markdown
    .replace(/^\|(?: (?:---)? \|)+\n/gm, '')
    .replace(/^\| (.*) \|$/gm, (_row, cells: string) =>
      cells
        .replaceAll('<br>', '; ')
        .replace(/(?<![ |])[ |]+$/, '')
        .trimStart(),
    )
    .replace(/\\([!-/:-@[-`{}~]|$)|\*+/gm, '$1');
}

export function readOffice({ name, bytes, mostCharacters }: DocumentRequest): DocumentAnswer {
  try {
    const isArchive = bytes[0] === 0x50 && bytes[1] === 0x4b;
    const file = isArchive ? prepareArchive(bytes) : { bytes, isCut: false };
    const format = formatFromBytes(file.bytes) ?? formatFromPath(name);
    if (!format) return { problem: 'unsupported' };
    const markdown = toMarkdownBytes(file.bytes, format);
    const text = tidied(plainText(markdown.slice(0, mostCharacters)));
    if (markdown.length > mostCharacters) return { type: format, text, cut: 'Only the start of the file was read.' };
    return { type: format, text, cut: file.isCut ? 'Only the first rows of the longest sheets were read.' : undefined };
  } catch (error) {
    // The converter cannot be used again after it has trapped, so that ends the worker.
    if (error instanceof Error && error.name === 'RuntimeError') throw error;
    const { code } = error as { code?: unknown };
    if (code === 'encrypted') return { problem: 'password' };
    return { problem: error instanceof RangeError || code === 'resourceLimit' ? 'complex' : 'damaged' };
  }
}
