/** Append-only files of JSON lines. Each ends with `crc`, the CRC-32 of its text before that field. */
import { closeSync, fsyncSync, openSync, readSync, statSync, writeFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { syncPendingFolders } from '../files.ts';

const CRC = ',"crc":';
const CHUNK_BYTES = 2 ** 20;

/** Each line starts with its line break, so that a half-written line cannot swallow the next. */
export function lineText(value: object): string {
  const text = JSON.stringify(value).slice(0, -1);
  return `\n${text}${CRC}${crc32(text)}}`;
}

export function appendLine(path: string, value: object, durable: boolean): void {
  // Pending store changes are synced first, so that a power cut never keeps a line and loses the change it records.
  if (durable) syncPendingFolders();
  const descriptor = openSync(path, 'a', 0o600);
  try {
    writeFileSync(descriptor, lineText(value));
    if (durable) fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function parseLine<Line>(text: string): Line | undefined {
  const end = text.lastIndexOf(CRC);
  const own = text.slice(0, end);
  return end > 0 && text.startsWith(`${CRC}${crc32(own)}}`, end) ? JSON.parse(`${own}}`) : undefined;
}

/** Where a line is in its file, in bytes. */
export interface ByteRange {
  from: number;
  to: number;
}

/**
 * Holds one line in memory at a time. Torn and damaged lines are passed over, so that an undo never restores rubbish,
 * and a missing file has no lines.
 */
export function* eachLine<Line>(path: string, { from = 0, to }: Partial<ByteRange> = {}): Generator<[Line, ByteRange]> {
  const end = to ?? statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  if (from >= end) return;
  const descriptor = openSync(path, 'r');
  try {
    let rest = Buffer.alloc(0);
    for (let position = from, isLast = false; !isLast; ) {
      const chunk = Buffer.allocUnsafe(Math.min(Math.max(CHUNK_BYTES, rest.length), end - position));
      const count = readSync(descriptor, chunk, 0, chunk.length, position);
      position += count;
      isLast = count === 0 || position >= end;
      rest = Buffer.concat([rest, chunk.subarray(0, count)]);
      const offset = position - rest.length;
      let start = 0;
      while (start < rest.length) {
        const lineBreak = rest.indexOf(10, start);
        if (lineBreak < 0 && !isLast) break;
        const stop = lineBreak < 0 ? rest.length : lineBreak;
        const line = parseLine<Line>(rest.toString('utf8', start, stop));
        if (line) yield [line, { from: offset + start, to: offset + stop }];
        start = stop + 1;
      }
      rest = rest.subarray(start);
    }
  } finally {
    closeSync(descriptor);
  }
}

export function readLines<Line>(path: string, range?: ByteRange): Line[] {
  return Array.from(eachLine<Line>(path, range), ([line]) => line);
}
