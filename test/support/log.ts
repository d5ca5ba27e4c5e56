import { existsSync, readFileSync } from 'node:fs';

/** The entries of a stand-in's log. It may be writing one just now, so only lines that have ended count. */
export function readLog(path) {
  if (!existsSync(path)) return [];
  return readFileSync(path, 'utf8').split('\n').slice(0, -1).map(JSON.parse);
}
