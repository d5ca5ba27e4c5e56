import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { statesOf } from '../../src/core/journal/entry.ts';
import { readEntry } from '../../src/core/journal/entry-file.ts';
import { migrate } from '../../src/core/journal/migrate.ts';

test.each(['0.1.0', '0.2.0'])('the snapshots of %s keep what their store needs to restore them', (release) => {
  const folder = join(import.meta.dirname, '../stored', release, 'journal');
  const entries = readdirSync(folder).flatMap((name) => readEntry(join(folder, name)) ?? []);
  const items = entries.flatMap((entry) => [...statesOf(entry)]).filter(({ state }) => state.item);
  expect(items.length).toBeGreaterThan(5);
  for (const { state } of items) expect(state).toHaveProperty('storeData');
});

test("so does the series inside an old snapshot of EventKit's", () => {
  const { before } = migrate({ before: { native: { pattern: 'p', whole: { native: { alarms: [] } } } } });
  expect(before).toEqual({ storeData: { pattern: 'p', whole: { storeData: { alarms: [] } } } });
});
