/** What a scenario of the self-test is, and what it can do. */
import { canonical } from '../../../core/digest.ts';
import { AppError } from '../../../core/errors.ts';
import type { ResultRecord } from '../../../core/results/envelope.ts';
import type { Feature } from '../../../stores/store.ts';

/** Tool calls on the throwaway list or calendar. Each scenario sees only the items that it made. */
export interface Sandbox {
  /** The name of a second throwaway list or calendar, to move items to. */
  other: string;
  create(fields: ResultRecord): Promise<ResultRecord>;
  /** `item` is a record that a call gave. If it is an occurrence, that one is meant. */
  update(item: ResultRecord | undefined, fields: ResultRecord): Promise<ResultRecord>;
  delete(item: ResultRecord | undefined, fields?: ResultRecord): Promise<void>;
  /** Takes back the latest write that has not been taken back. */
  undo(): Promise<void>;
  /** Every item or occurrence in full, read afresh and in order. */
  read(): Promise<ResultRecord[]>;
}

export interface Scenario {
  name: string;
  /** The scenario is left out on a store that lacks one of these. */
  needs?: Feature[];
  /** Only Shortcuts can make a subtask, so the scenario runs only where `setup native-tags` turned nesting on. */
  nests?: true;
  run(sandbox: Sandbox): Promise<void>;
}

/**
 * A date counted from the first Saturday of next March, so that five weeks cross a clock change in most zones that have
 * one.
 */
export function day(offset: number, time?: string): string {
  const year = new Date().getUTCFullYear() + 1;
  const saturday = 7 - new Date(Date.UTC(year, 2, 1)).getUTCDay();
  const date = new Date(Date.UTC(year, 2, saturday + offset)).toISOString().slice(0, 10);
  return time ? `${date}T${time}` : date;
}

/** Cuts a time to its minute, and an alarm to its offset. */
function comparable(field: string, value: unknown): unknown {
  if (field === 'alarms' && Array.isArray(value)) return value.map((alarm) => alarm.relativeOffset);
  return field.endsWith('Date') && typeof value === 'string' ? value.slice(0, 16) : value;
}

/** Reads the store, and throws unless it holds these items, as far as their fields are given. */
export async function expectItems(sandbox: Sandbox, when: string, expected: ResultRecord[]): Promise<ResultRecord[]> {
  const items = await sandbox.read();
  const found = items.map((item, index) => {
    const fields = Object.keys(expected[index] ?? expected[0] ?? { title: '' });
    return Object.fromEntries(fields.map((field) => [field, comparable(field, item[field])]));
  });
  if (canonical(found) === canonical(expected)) return items;
  throw new AppError('not_saved', `After ${when}, expected ${canonical(expected)} but read ${canonical(found)}.`);
}
