import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ICAL from 'ical.js';
import { describe, expect, test } from 'vitest';
import { cli } from '../caldav/support.ts';
import { environment, serve, tempFolder } from '../support/product.ts';
import { can, given, isLive, provide, STORES } from '../support/stores.ts';
import { exported, OCCURRENCES, occurrences, SAMPLE, TOOL } from './support.ts';

const IMPORT = { action: 'import', ics: SAMPLE };

for (const store of isLive ? [] : STORES) {
  describe.skipIf(store.skip)(store.name, () => {
    test('an import can be previewed, makes no duplicates, and is one change', async () => {
      const server = await serve({ env: await store.open() });
      expect(await server.call(TOOL, { ...IMPORT, dryRun: true })).toMatchObject({ dryRun: true, total: 3 });
      expect(await occurrences(server)).toEqual([]);
      const { changeId, warnings } = await server.call(TOOL, IMPORT);
      expect(warnings.join()).toMatch(/reminders import.*"Milk".*nobody is invited: "Call"/);
      expect(/cannot hold CATEGORIES/.test(warnings.join())).toBe(['eventkit', 'scripted'].includes(store.name));
      expect(warnings.join()).not.toContain('did not keep');
      expect(await occurrences(server)).toEqual(OCCURRENCES);
      expect(JSON.stringify(await server.all(TOOL, { startDate: '2027-03-15' }))).not.toContain('example.com');

      const again = await server.call(TOOL, IMPORT);
      expect([again.total, again.warnings.join()]).toEqual([0, expect.stringContaining('Already there')]);
      expect(again.changeId).toBeUndefined();
      expect(await occurrences(server)).toEqual(OCCURRENCES);
      await server.call('history', { action: 'undo', id: changeId });
      expect(await occurrences(server)).toEqual([]);
    });

    test('an export gives the same occurrences in another calendar, and another parser reads it', async () => {
      const server = await serve({ env: await store.open() });
      await server.call(TOOL, IMPORT);
      await provide(store, server, 'calendar_calendars', 'Copy');
      const ics = await exported(server, { startDate: '2027-03-01', endDate: '2027-04-30' });
      expect(await exported(server, {})).toBe(ics);
      const zone = new ICAL.Component(ICAL.parse(ics)).getTimeZoneByID('Europe/Paris');
      expect(Boolean(zone)).toBe(can(store, 'zones'));
      for (const _ of [1, 2]) await server.call(TOOL, { action: 'import', ics, targetCalendar: 'Copy' });
      expect(await occurrences(server, { filterCalendar: 'Copy' })).toEqual(OCCURRENCES);
      const [run, race] = await server.all(TOOL, {
        filterCalendar: 'Copy',
        startDate: '2027-03-20',
        endDate: '2027-04-04',
      });
      expect(run).toMatchObject({
        notes: 'Shoes\nWater',
        ...given(store, 'alarms', { alarms: [{ relativeOffset: -600 }] }),
      });
      expect([race.notes, race.alarms]).toEqual([undefined, undefined]);
      expect((await exported(server, { id: run.id })).match(/^SUMMARY:.*/gm)).toEqual([
        'SUMMARY:Run\\, café',
        ...(can(store, 'occurrenceWrites') ? ['SUMMARY:Race'] : []),
      ]);
    });

    test('an export holds no hidden field or calendar, and private mode never imports', async () => {
      const open = await serve({ env: await store.open() });
      await open.call(TOOL, IMPORT);
      await provide(store, open, 'calendar_calendars', 'Diary');
      await open.call(TOOL, { action: 'create', title: 'Secret', startDate: '2027-03-10', targetCalendar: 'Diary' });
      const settings = { APPLE_EVENTS_APPS: 'calendar', CALENDAR_CALENDARS: 'Calendar', CALENDAR_ALLOW_DETAILS: '1' };
      const server = await serve({ env: { ...open.env, ...settings }, args: ['--private'] });
      const [plain, detailed] = [await exported(server, {}), await exported(server, { detail: true })];
      expect(plain).toContain('SUMMARY:Trip');
      expect(plain).not.toMatch(/Shoes|Oslo/);
      expect(detailed).toMatch(/Shoes/);
      expect(plain + detailed).not.toMatch(/Secret|example\.com|Sport|^CREATED|^DTSTAMP:2/m);
      expect(await server.refusal(TOOL, IMPORT)).toMatch(/^forbidden: .*private mode/);
    });

    test.skipIf(store.eventsOnly)('the command line takes and writes files, to-dos included', async () => {
      const [env, elsewhere] = [environment(await store.open()), environment()];
      const [source, copy] = ['in.ics', 'out.ics'].map((name) => join(tempFolder(), name));
      writeFileSync(source, SAMPLE);
      for (const _ of [1, 2]) expect((await cli(['reminders', 'import', source], env)).exitCode).toBe(0);
      expect((await cli(['reminders', 'export', '--output', copy], env)).stdout).toBe(`Wrote 2 reminders to ${copy}.`);
      expect([statSync(copy).mode & 0o777, readFileSync(copy, 'utf8').slice(0, 15)]).toEqual([
        0o600,
        'BEGIN:VCALENDAR',
      ]);
      await cli(['reminders', 'import', copy], elsewhere);
      const { stdout } = await cli(['reminders', 'read', '--show-completed', '--sort', 'title', '--json'], elsewhere);
      expect(JSON.parse(stdout).records).toMatchObject([
        { title: 'Milk', dueDate: '2027-03-10', priority: 1, notes: 'Oat', isCompleted: false },
        { title: 'Tax', isCompleted: true },
      ]);
    });
  });
}
