/** Stops each kind of import, and its undo, at each write to the store or to the import record. Later files must still act once. */
import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { calendar, vevent, vtodo } from '../ical/support.ts';
import { launch } from '../support/product.ts';
import { STORES } from '../support/stores.ts';
import { launchFaulty } from './faulty-server.ts';
import { visibleState } from './state.ts';

const [EVENTS, TASKS] = ['calendar_events', 'reminders_tasks'];
const lines = (uid, sequence, note) => [`UID:${uid}`, `SUMMARY:${uid}`, `SEQUENCE:${sequence}`, `DESCRIPTION:${note}`];
const times = (day) => [`DTSTART:202705${day}T140000Z`, `DTEND:202705${day}T150000Z`];
const singles = (sequence, note) =>
  calendar(...['Fair', 'Gala'].map((uid) => vevent(lines(uid, sequence, note), times('01'))));
const toDos = (sequence, note) => calendar(...['Paint', 'Sand'].map((uid) => vtodo(lines(uid, sequence, note))));
const series = (sequence, note, gap = 10) =>
  calendar(
    vevent(lines('Choir', sequence, note), times('03'), 'RRULE:FREQ=WEEKLY;COUNT=4', `EXDATE:202705${gap}T140000Z`),
  );
const cancelling = (ics) => ics.replace('VERSION', 'METHOD:CANCEL\r\nVERSION');

/** The tool, the files imported before, the one that is stopped, and a later one. Going back to a note shows a stale mark. */
const STORIES = {
  'new events': [EVENTS, [], singles(0, 'a'), singles(1, 'b')],
  'new to-dos': [TASKS, [], toDos(0, 'a'), toDos(1, 'b')],
  'a new series': [EVENTS, [], series(0, 'a'), series(1, 'b')],
  'updated events': [EVENTS, [singles(0, 'a')], singles(1, 'b'), singles(2, 'a')],
  'updated to-dos': [TASKS, [toDos(0, 'a')], toDos(1, 'b'), toDos(2, 'a')],
  'a rescheduled series': [EVENTS, [series(0, 'a')], series(1, 'b', 17), series(2, 'a')],
  'cancelled events': [EVENTS, [singles(0, 'a')], cancelling(singles(1, 'a')), singles(2, 'b')],
};

for (const store of STORES.filter(({ name }) => name === 'local' || name === 'eventkit')) {
  describe.skipIf(store.skip)(store.name, () => {
    let server, faulty;
    beforeAll(async () => {
      server = await launch({ env: await store.open() });
      await server.all('calendar_calendars', {});
      faulty = await launchFaulty({ env: server.env, countsImportRecord: true });
    });
    afterAll(() => Promise.all([server?.close(), faulty?.close()]));

    /** Gives the function that brings the store, the record and the journal back to what they are now. */
    function checkpoint(name) {
      const { EVENTKIT_STANDIN_DATA: data, APPLE_EVENTS_HOME: home } = server.env;
      const paths = [data ?? join(home, 'store'), join(home, 'imports')];
      const copy = (from, to) => existsSync(from) && cpSync(from, to, { recursive: true });
      for (const path of paths) copy(path, `${path}.${name}`);
      return () => {
        for (const path of [...paths, join(home, 'journal')]) rmSync(path, { recursive: true, force: true });
        for (const path of paths) copy(`${path}.${name}`, path);
      };
    }

    test.each(Object.keys(STORIES))('%s', async (name) => {
      const [tool, earlier, file, later] = STORIES[name];
      const importing = (ics) => [tool, { action: 'import', ics }];
      const undoing = ({ changeId }) => ['history', { action: 'undo', id: changeId }];
      const stateAfter = async (ics) => {
        await server.call(...importing(ics));
        return visibleState(server, tool.split('_')[0]);
      };
      const clear = checkpoint(`before ${name}`);
      try {
        for (const ics of earlier) await server.call(...importing(ics));
        const reset = checkpoint(name);
        const write = await faulty.counted(...importing(file));
        const done = await visibleState(server, tool.split('_')[0]);
        const takeBack = await faulty.counted(...undoing(write));
        const updated = await stateAfter(later);
        expect(updated).not.toEqual(done);

        for (const isUndo of [false, true]) {
          for (let at = 1; at <= (isUndo ? takeBack : write).writes; at++) {
            for (const repeats of [true, false]) {
              const story = JSON.stringify({ isUndo, at, repeats });
              reset();
              const call = isUndo ? undoing(await server.call(...importing(file))) : importing(file);
              await faulty.stopped({ at, when: 'after', how: 'halt' }, ...call);
              expect(faulty.hasStruck(), story).toBe(true);
              if (repeats && isUndo) await server.call(...call);
              if (repeats) expect(await stateAfter(file), story).toEqual(done);
              // An older file must change nothing, and a cancelled item must stay away.
              if (repeats && earlier[0]) expect(await stateAfter(earlier[0]), story).toEqual(done);
              expect(await stateAfter(later), story).toEqual(updated);
            }
          }
        }
      } finally {
        clear();
      }
    });

    test('250 events whose import was killed are each updated once', async () => {
      const many = (sequence) =>
        calendar(
          ...Array.from({ length: 250 }, (_, index) =>
            vevent(lines(`E${index}`, sequence, sequence), times(`1${index % 10}`)),
          ),
        );
      const killed = await launchFaulty({ env: server.env });
      await killed.stopped({ at: 2, when: 'after', how: 'kill' }, EVENTS, { action: 'import', ics: many(0) });
      expect(killed.hasStruck()).toBe(true);
      const later = await launch({ env: server.env });
      for (const sequence of [0, 1]) await later.call(EVENTS, { action: 'import', ics: many(sequence) });
      const all = await later.all(EVENTS, { startDate: '2027-05', limit: 200 });
      await later.close();
      expect(all.map(({ notes }) => notes)).toEqual(Array(250).fill('1'));
    });
  });
}
