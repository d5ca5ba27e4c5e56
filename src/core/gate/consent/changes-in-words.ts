/** A step's old and new values, for a person to read. */
import { differingFields } from '../../digest.ts';
import { weekdayName } from '../../time/moment.ts';
import type { Step } from '../plan.ts';

type Quote = (text: string) => string;

const MOMENT = /^(\d{4}-\d\d-\d\d)(?:T(\d\d:\d\d):\d\d[+-]\d\d:\d\d)?$/;
/** Fields that a person is not shown: ids, and those that only restate another field. */
const OMITTED_FIELD = /^id$|Id$|ISO$|^(creationDate|lastModifiedDate|occurrenceDate|subtaskProgress|alarmType)$/;

function nameInWords(name: string): string {
  return name
    .replace(/^is(?=[A-Z])|Date$|Rules$/, '')
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
}

function alarmInWords(seconds: number): string {
  return seconds === 0 ? 'on time' : `${Math.abs(seconds) / 60} minutes ${seconds < 0 ? 'before' : 'after'}`;
}

function inWords(name: string, value: unknown, quote: Quote): string {
  if (value === undefined) return 'none';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'string') {
    const [, day, clock] = (name.endsWith('Date') && MOMENT.exec(value)) || [];
    return day ? `${weekdayName(day)} ${day}${clock ? ` at ${clock}` : ''}` : quote(value);
  }
  if (Array.isArray(value)) return value.map((each) => inWords(name, each, quote)).join(', ');
  if (typeof value !== 'object' || value === null) return String(value);
  if ('relativeOffset' in value) return alarmInWords(Number(value.relativeOffset));
  const parts = Object.entries(value).filter(([inner, each]) => each !== undefined && !OMITTED_FIELD.test(inner));
  return `(${parts.map(([inner, each]) => `${nameInWords(inner)} ${inWords(inner, each, quote)}`).join(', ')})`;
}

/** One line for each field that the step sets or changes. Stored and given text goes through `quote`. */
export function changesInWords({ before, after }: Step, quote: Quote): string[] {
  if (!after) return [];
  const names = before ? differingFields(before, after) : Object.keys(after).filter((name) => after[name]);
  return names
    .filter((name) => !OMITTED_FIELD.test(name))
    .map((name) => {
      const from = before ? `from ${inWords(name, before[name], quote)} to ` : '';
      return `${nameInWords(name)}: ${from}${inWords(name, after[name], quote)}`;
    });
}
