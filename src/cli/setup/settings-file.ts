/** Editing settings.env line by line. */
import { jsonEscaping } from '../../core/json.ts';
import { ASSIGNMENT, type Variables } from '../../core/settings/variables.ts';
import { type FileEdit, readUserFile } from './files.ts';

const HEADER = '# What assistants and the command line may see and change. See docs/reference/configuration.md.\n';
const PLAIN_NAME = /^(?!\s)[^,"'#[\p{Cc}\u2028\u2029]+(?<!\s)$/u;

/**
 * A list of names, with commas where that reads back the same, and otherwise as JSON in which nothing can start a
 * comment.
 */
export function listText(names: string[]): string {
  if (names.length > 0 && names.every((name) => PLAIN_NAME.test(name))) return names.join(', ');
  return jsonEscaping(names, /[#\u2028\u2029]/g);
}

/** Keeps the line's indent, `export` and comment. */
function withValue(line: string, changes: Variables): { name?: string; line: string } {
  const assignment = line.trim();
  const [, name = '', double, single, bare = ''] = ASSIGNMENT.exec(assignment) ?? [];
  const value = changes[name];
  if (value === undefined) return { line };
  const start = /^[^=]*=\s*/.exec(assignment)?.[0] ?? '';
  const quoted = double ?? single;
  const comment = assignment.slice(start.length + (quoted === undefined ? bare.length : quoted.length + 2));
  return { name, line: line.replace(assignment, () => start + value + comment) };
}

export function editSettings(path: string, changes: Variables): FileEdit {
  const before = readUserFile(path);
  if (Object.keys(changes).length === 0) return { path, before, after: before ?? '' };
  const lines = (before ?? HEADER).split(/(?<=\n|\r(?!\n))/).map((line) => withValue(line, changes));
  const kept = lines.map(({ line }) => line).join('');
  const end = /\r\n|\r|\n/.exec(kept)?.[0] ?? '\n';
  const added = Object.entries(changes)
    .filter(([name]) => !lines.some((line) => line.name === name))
    .map(([name, value]) => `${name}=${value}${end}`)
    .join('');
  return { path, before, after: kept + (added && /[^\r\n]$/.test(kept) ? end : '') + added };
}
