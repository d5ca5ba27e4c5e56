/** Append-only files of JSON lines. Each ends with `crc`, the CRC-32 of its text before that field. */
import { closeSync, fsyncSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { systemCode } from '../errors.ts';
import { syncOwed } from '../files.ts';

const CRC = ',"crc":';

/** Each line starts with its line break, so that a torn one cannot swallow the next. */
export function appendLine(path: string, value: object, durable: boolean): void {
  // A line that survives a power cut must not speak of changes that do not.
  if (durable) syncOwed();
  const text = JSON.stringify(value).slice(0, -1);
  const descriptor = openSync(path, 'a', 0o600);
  try {
    writeFileSync(descriptor, `\n${text}${CRC}${crc32(text)}}`);
    if (durable) fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Torn and damaged lines are passed over, so that an undo never restores rubbish, and a missing file has no lines. */
export function readLines<Line>(path: string): Line[] {
  let text: string;
  try {
    text = readFileSync(path, 'utf8');
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return [];
    throw error;
  }
  return text.split('\n').flatMap((line) => {
    const [own, rest] = [line.slice(0, line.lastIndexOf(CRC)), line.slice(line.lastIndexOf(CRC))];
    return rest.startsWith(`${CRC}${crc32(own)}}`) ? [JSON.parse(`${own}}`) as Line] : [];
  });
}
