/** Which `name:value` in a search is an operator, and what to use where an app does not have it. */
import { type AppError, invalidInput, quote } from '../errors.ts';

export interface Operators {
  /** The operators that the app understands, which become fields of the query. */
  fields?: readonly string[];
  /** The arguments to use in place of other operators, as in `{ in: 'mailbox' }`. Dates and titles need no entry. */
  instead?: Record<string, string>;
}

const DATES = {
  startDate: ['after', 'since', 'newer', 'newer_than'],
  endDate: ['before', 'until', 'older', 'older_than'],
  'startDate and endDate': ['date', 'on', 'received', 'sent'],
};
/** These are operators in any case and with any value. */
const WELL_KNOWN = new Set([...Object.values(DATES).flat(), 'from', 'to', 'cc', 'bcc', 'subject', 'has', 'is', 'in']);
const NOT_OPERATORS = new Set(['mailto', 'tel', 'sms', 'urn', 'doi', 'isbn', 'geo', 'message', 're', 'fw', 'fwd']);

/** "Note:call", "localhost:3000", "std::map" and "https://example.com" are text. */
export function isOperator(name: string, value: string, { fields = [], instead = {} }: Operators): boolean {
  const lower = name.toLowerCase();
  if (/^(:|\/\/)/.test(value)) return false;
  if (WELL_KNOWN.has(lower) || fields.includes(lower) || Object.hasOwn(instead, lower)) return true;
  return name === lower && !NOT_OPERATORS.has(name) && !/^\d+(\/|$)/.test(value);
}

export function unknownOperator(name: string, { fields = [], instead = {} }: Operators): AppError {
  const argument = Object.hasOwn(instead, name)
    ? instead[name]
    : Object.entries(DATES).find(([, names]) => names.includes(name))?.[0];
  const known = fields.length > 0 ? ` The operators are ${fields.map((field) => `${field}:`).join(', ')}.` : '';
  const advice = argument
    ? ` Use ${argument} instead.`
    : `${known} Give the words alone, and filter by the other arguments.`;
  return invalidInput(
    'search',
    `${quote(`${name}:`)} is not an operator here.${advice} To look for that very text, put it in double quotes.`,
  );
}
