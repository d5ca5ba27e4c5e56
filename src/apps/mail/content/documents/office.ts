/** The text of a Word, Excel, PowerPoint, OpenDocument or RTF file, with each row of a table on a line. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatFromBytes, formatFromPath, initSync, toDocument, toMarkdownBytes } from '@firecrawl/anydoc-wasm';
import { tidied } from '../text.ts';
import { prepareArchive } from './office-archive.ts';
import { documentText, workbookText } from './office-text.ts';
import type { DocumentAnswer, DocumentRequest } from './types.ts';

initSync({ module: readFileSync(join(import.meta.dirname, 'anydoc.wasm')) });

export function readOffice({ name, bytes, mostCharacters }: DocumentRequest): DocumentAnswer {
  try {
    const isArchive = bytes[0] === 0x50 && bytes[1] === 0x4b;
    const file = isArchive ? prepareArchive(bytes) : { bytes, isCut: false };
    const format = formatFromBytes(file.bytes) ?? formatFromPath(name);
    if (!format) return { problem: 'unsupported' };
    // The model of a workbook has several objects for each cell, and takes too much memory.
    const isWorkbook = format === 'xlsx' || format === 'ods';
    const whole = isWorkbook
      ? workbookText(toMarkdownBytes(file.bytes, format))
      : documentText(toDocument(file.bytes, format));
    const text = tidied(whole.slice(0, mostCharacters));
    if (whole.length > mostCharacters) return { type: format, text, cut: 'Only the start of the file was read.' };
    return { type: format, text, cut: file.isCut ? 'Only the first rows of the longest sheets were read.' : undefined };
  } catch (error) {
    // The converter cannot be used again after it has trapped, so that ends the worker.
    if (error instanceof Error && error.name === 'RuntimeError') throw error;
    const { code } = error as { code?: unknown };
    if (code === 'encrypted') return { problem: 'password' };
    return { problem: error instanceof RangeError || code === 'resourceLimit' ? 'complex' : 'damaged' };
  }
}
