import { createHash } from 'node:crypto';
import { isObject } from './json.ts';

function sortKeys(_name: string, value: unknown): unknown {
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** JSON that is the same for the same value, whatever the order of its keys. */
export function canonical(value: unknown): string {
  return JSON.stringify(value, sortKeys) ?? '';
}

export function digest(value: unknown): string {
  return createHash('sha256').update(canonical(value)).digest('hex');
}

/** Each value once, compared by content. */
export function distinct<Value>(values: Value[]): Value[];
export function distinct<Value>(values: Value[] | undefined): Value[] | undefined;
export function distinct<Value>(values: Value[] | undefined): Value[] | undefined {
  return values && [...new Map(values.map((value) => [canonical(value), value])).values()];
}

/** The names of the fields whose values differ between two records. */
export function differingFields<Fields extends object>(a: Fields, b: Fields): (keyof Fields & string)[] {
  const names = new Set([...Object.keys(a), ...Object.keys(b)] as (keyof Fields & string)[]);
  return [...names].filter((name) => canonical(a[name]) !== canonical(b[name]));
}
