/** Append-only files of JSON lines, which survive being cut off in the middle of one. */
import { closeSync, fsyncSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { systemCode } from '../errors.ts';

/** Each line starts with its line break, so that a torn one cannot swallow the next. */
export function appendLine(path: string, value: unknown, durable: boolean): void {
  const descriptor = openSync(path, 'a', 0o600);
  try {
    writeFileSync(descriptor, `\n${JSON.stringify(value)}`);
    if (durable) fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Torn lines are passed over, and a missing file has no lines. */
export function readLines<Line>(path: string): Line[] {
  let text: string;
  try {
    text = readFileSync(path, 'utf8');
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return [];
    throw error;
  }
  return text.split('\n').flatMap((line) => {
    try {
      return line.startsWith('{') ? [JSON.parse(line) as Line] : [];
    } catch {
      return [];
    }
  });
}
