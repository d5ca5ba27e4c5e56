import { quote } from '../core/errors.ts';
import { counted } from '../core/plural.ts';

const SUBTASKS_NAMED = 3;

/** Names subtasks for a message, as in `2 subtasks ("Tent", "Stove")`. */
export function subtasksText(subtasks: { title: string }[]): string {
  const named = subtasks.slice(0, SUBTASKS_NAMED).map(({ title }) => quote(title));
  const more = subtasks.length > named.length ? ', …' : '';
  return `${counted(subtasks.length, 'subtask')} (${named.join(', ')}${more})`;
}
