/**
 * Folded text as its UTF-8 bytes, one to a character. A single curly quote would otherwise make a whole note a
 * two-byte string, which is twice the size and several times slower to fold. A match in bytes is a match in text.
 */
import { fold } from '../../../core/names.ts';

const LOWER = Uint8Array.from({ length: 256 }, (_, byte) => (byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte));
const SHORT_RUN = 8;
const RUNS_KEPT = 10_000;

const foldedRuns = new Map<string, string>();

function foldRun(run: string): string {
  const folded = foldedRuns.get(run) ?? Buffer.from(fold(Buffer.from(run, 'latin1').toString())).toString('latin1');
  if (run.length <= SHORT_RUN && foldedRuns.size < RUNS_KEPT) foldedRuns.set(run, folded);
  return folded;
}

function lowerAscii(bytes: Uint8Array): void {
  for (let index = 0; index < bytes.length; index++) bytes[index] = LOWER[bytes[index] ?? 0] ?? 0;
}

/** Overwrites `text` if it is given as bytes. */
export function searchForm(text: string | Uint8Array): string {
  const bytes = typeof text === 'string' ? Buffer.from(text) : Buffer.from(text.buffer, text.byteOffset, text.length);
  lowerAscii(bytes);
  return bytes.toString('latin1').replace(/[\x80-\xff]+/g, foldRun);
}
