/** How Contacts spells labels, dates and phone numbers, and when two spellings mean the same. */
import { fold } from '../../core/names.ts';
import { CORE_DATA_EPOCH } from '../../macos/sqlite.ts';
import { type Labelled, type ListField, NO_YEAR } from './model.ts';

const SHORTEST_PART = 3;
export const SHORTEST_LOCAL_NUMBER = 7;

export function withPlainLabel({ value, label }: Labelled): Labelled {
  return { value, label: label?.replace(/^_\$!<(.*)>!\$_$/, (_all, name: string) => name.toLowerCase()) || undefined };
}

/** The day of a birthday or other date, which Contacts stores at noon UTC. */
export function dayAt(seconds: number | null | undefined): string {
  const date = new Date(((seconds ?? Number.NaN) + CORE_DATA_EPOCH) * 1000);
  return Number.isNaN(date.getTime()) ? '' : date.toISOString().slice(0, 10).replace(NO_YEAR, '--');
}

/** A number's digits, without any extension, the `(0)` of international notation, or leading zeros. */
export function digitsOf(phone: string): string {
  const [number = ''] = phone.normalize('NFKC').split(/[,;#]|(?<=\d[\s.)]?)\s?(?:ext|x)/i);
  const western = number.replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => String(digit.charCodeAt(0) & 15));
  return western.replace(/\(0\)|\D/g, '').replace(/^0+/, '');
}

/** Whether the text is a phone number or part of one. In "1041 -1042" the minus excludes. */
export function isPhoneQuery(text: string): boolean {
  const isNumber = /^(tel:)?[\p{Nd}\p{Pd}\p{Cf}\s+()./]+((ext\.?|[x,;#])\s*\d+)?$/iu.test(
    text.normalize('NFKC').trim(),
  );
  return isNumber && !/(^|\s)-\d/.test(text) && digitsOf(text).length >= SHORTEST_PART;
}

/** A name's sort key, kept short because it travels in a cursor. */
export function sortable(name: string): string {
  return fold(name.slice(0, 40));
}

/** Stricter than a search: numbers that differ in country code or extension are two numbers. */
export function isSameValue(field: ListField, a: string, b: string): boolean {
  if (field !== 'phones') return field === 'emails' ? a.trim().toLowerCase() === b.trim().toLowerCase() : a === b;
  const spelled = (phone: string): string =>
    phone
      .toLowerCase()
      .replace(/\(0\)|[^\p{L}\p{Nd},;]/gu, '')
      .replace(/^0+/, '');
  const [short = '', long = ''] = [a, b].sort((x, y) => spelled(x).length - spelled(y).length);
  const [tail, whole] = [spelled(short), spelled(long)];
  const addsCountry = /^\s*(\+|00)/.test(long) && !/^\s*(\+|00)/.test(short) && whole.length - tail.length <= 3;
  return tail === whole || (addsCountry && tail.length >= SHORTEST_LOCAL_NUMBER && whole.endsWith(tail));
}
