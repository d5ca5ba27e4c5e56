/** The names that a caller makes up for the date of a copy. `to` would otherwise be taken for an end. */
const DATE_NAMES = ['date', 'to', 'toDate', 'targetDate', 'newDate', 'newStartDate', 'newDueDate'];

export function datePointers(argument: string): Record<string, string> {
  return Object.fromEntries(DATE_NAMES.map((name) => [name, `Give the date of the copy as ${argument}.`]));
}
