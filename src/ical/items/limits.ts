/** Limits for one event or to-do, so that an item from anyone costs a bounded amount to read. */
import { type Component, componentsOf, isComponent } from '../format/component.ts';
import { ENTRY_LINES, UNPARSED } from '../format/oversized.ts';
import { overLimit } from '../format/unreadable.ts';
import type { Recurrence } from '../time/rule.ts';
import { mostInstances, timesPerDay } from '../time/rule-size.ts';
import type { IcalItem } from './item.ts';

const FIELD_BYTES = 2 * 2 ** 20;
const MOST = {
  lines: 100_000,
  'edited occurrences': 5_000,
  'repeat rules': 10,
  'added and deleted dates': 20_000,
  'time zones': 50,
};

interface Size {
  lines: number;
  rules: Set<string>;
  dates: number;
  zones: Set<string>;
}

function commasIn(text: string): number {
  let count = 0;
  for (let at = text.indexOf(','); at >= 0; at = text.indexOf(',', at + 1)) count++;
  return count;
}

function measure(component: Component, size: Size): void {
  size.lines += component.children.length;
  for (const node of component.children) {
    if (isComponent(node)) {
      measure(node, size);
      continue;
    }
    const { name, raw } = node;
    if (name === UNPARSED) throw overLimit(ENTRY_LINES, 'lines');
    // An attachment may be a whole file, and is only ever copied.
    if (raw.length > FIELD_BYTES && name !== 'ATTACH') throw overLimit(2, 'MiB for one field');
    if (name === 'RRULE' || name === 'EXRULE') {
      if (raw.length > 4_000) throw overLimit(4_000, 'characters for a repeat rule');
      size.rules.add(raw);
    }
    if (name === 'RDATE' || name === 'EXDATE') size.dates += 1 + commasIn(raw);
    const zone = raw[name.length] === ';' && /;TZID=[^:;]*/i.exec(raw)?.[0];
    if (zone) size.zones.add(zone);
  }
}

/** Throws `Unreadable`, with the limit as its reason, for an item that is over one. */
export function checkLimits({ components }: IcalItem): void {
  const size: Size = { lines: 0, rules: new Set(), dates: 0, zones: new Set() };
  let rules = 0;
  for (const component of components) {
    measure(component, size);
    rules = Math.max(rules, size.rules.size);
    size.rules.clear();
  }
  const counts: typeof MOST = {
    lines: size.lines,
    'edited occurrences': components.length - 1,
    'repeat rules': rules,
    'added and deleted dates': size.dates,
    'time zones': size.zones.size,
  };
  for (const what of Object.keys(MOST) as (keyof typeof MOST)[])
    if (counts[what] > MOST[what]) throw overLimit(MOST[what], what);
}

const IMPORTED_ALARMS = 100;

/** A file's item must also not flood the user with alerts. */
export function checkImportLimits(item: IcalItem): void {
  checkLimits(item);
  if (item.components.some((component) => componentsOf(component, 'VALARM').length > IMPORTED_ALARMS))
    throw overLimit(IMPORTED_ALARMS, 'alarms');
}

/** Refuses a file's series that would bury a calendar. One that ends within 1,000 occurrences may be of any density. */
export function checkDensity(rules: Recurrence[]): void {
  const perDay = rules.reduce((sum, rule) => sum + timesPerDay(rule), 0);
  if (perDay > 100 && mostInstances(rules, Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY) > 1_000)
    throw overLimit(100, 'occurrences a day');
}
