/** Prepares the ZIP archive of an Office file for the converter, which holds all of it in memory many times over. */
import { unzipSync, zipSync } from 'fflate';
import { type Parts, showAsWordDoes } from './word.ts';

const MAX_UNPACKED_BYTES = 64 * 2 ** 20;
/** What is left for the converter, which takes about ten times as much memory. */
const MAX_CONVERTED_BYTES = 24 * 2 ** 20;
/** The rows kept of a workbook's sheets, together: about 80,000 cells, for which the converter takes 200 MiB. */
const MAX_SHEET_BYTES = 3 * 2 ** 20;
const HOLDS_NO_TEXT = /(^|\/)(media|embeddings|fonts|pivotCache|Pictures)\/|calcChain\.xml$/;
const MAIN_PART = /^(word\/document|xl\/worksheets\/|xl\/sharedStrings|ppt\/slides\/)[^/]*\.xml$/;
const SHEET = /^xl\/worksheets\/[^/]+\.xml$/;

function unpack(archive: Uint8Array): Parts {
  let total = 0;
  const parts = unzipSync(archive, {
    // No part is inflated past the size that it declares.
    filter({ name, size, originalSize }) {
      if (HOLDS_NO_TEXT.test(name)) return false;
      total += Math.max(size, originalSize);
      if (total > MAX_UNPACKED_BYTES) throw new RangeError('Too complex');
      return true;
    },
  });
  return new Map(
    Object.entries(parts).map(([name, part]) => [name, Buffer.from(part.buffer, part.byteOffset, part.length)]),
  );
}

/** Small sheets stay whole, and the large ones share what is left. Returns whether any lost rows. */
function cutLongSheets(parts: Parts): boolean {
  const sheets = [...parts].filter(([name]) => SHEET.test(name)).sort(([, a], [, b]) => a.length - b.length);
  let [left, isCut] = [MAX_SHEET_BYTES, false];
  for (const [index, [name, sheet]] of sheets.entries()) {
    const share = Math.floor(left / (sheets.length - index));
    const firstDropped = sheet.indexOf('<row ', share);
    left -= Math.min(sheet.length, share);
    if (firstDropped < 0) continue;
    parts.set(name, Buffer.concat([sheet.subarray(0, firstDropped), Buffer.from('</sheetData></worksheet>')]));
    isCut = true;
  }
  return isCut;
}

/** Throws a RangeError for an archive that would inflate past the limit, before it is inflated. */
export function prepareArchive(archive: Uint8Array): { bytes: Uint8Array; isCut: boolean } {
  const parts = unpack(archive);
  // The converter would take the start of a part that breaks off for all of it.
  for (const [name, part] of parts)
    if (MAIN_PART.test(name) && !/<\/[\w:]+>[\s\0]*$|\/>\s*$/.test(part.subarray(-200).toString()))
      throw new Error('Torn');
  const isCut = cutLongSheets(parts);
  const size = [...parts.values()].reduce((sum, part) => sum + part.length, 0);
  if (size > MAX_CONVERTED_BYTES) throw new RangeError('Too complex');
  showAsWordDoes(parts);
  return { bytes: zipSync(Object.fromEntries(parts), { level: 0 }), isCut };
}
