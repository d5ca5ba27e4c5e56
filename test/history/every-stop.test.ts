/** Stops every write action, and every undo, at each of its writes to the store in turn. */
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launch } from '../support/product.ts';
import { STORES } from '../support/stores.ts';
import { launchFaulty } from './faulty-server.ts';
import { visibleState } from './state.ts';

const [TASKS, SUBTASKS, LISTS] = ['reminders_tasks', 'reminders_subtasks', 'reminders_lists'];
const [EVENTS, CALENDARS] = ['calendar_events', 'calendar_calendars'];
const args = ['--allow=delete-lists'];
const weekly = { frequency: 'weekly', occurrenceCount: 5 };
const file = (...lines) => ['BEGIN:VCALENDAR', 'VERSION:2.0', ...lines.flat(), 'END:VCALENDAR', ''].join('\r\n');
const item = (type, uid, ...lines) => [`BEGIN:${type}`, `UID:${uid}`, `SUMMARY:${uid}`, ...lines, `END:${type}`];
const times = (day) => [`DTSTART:202705${day}T140000Z`, `DTEND:202705${day}T150000Z`];
const TO_DOS = file(item('VTODO', 'Paint'), item('VTODO', 'Sand'));
const MEETINGS = file(
  item('VEVENT', 'Fair', ...times('01')),
  item('VEVENT', 'Choir', ...times('03'), 'RRULE:FREQ=WEEKLY;COUNT=3', 'EXDATE:20270517T140000Z'),
);

/** Each write, given the ids of the items that `fill` makes. */
const REMINDER_WRITES = {
  create: () => [TASKS, { action: 'create', items: [{ title: 'Milk' }, { title: 'Milk', dueDate: '2027-03-09' }] }],
  update: ({ Mow }) => [TASKS, { action: 'update', id: Mow, title: 'Rake', note: 'Leaves' }],
  'complete several, of which one repeats': ({ Bins, Mow }) => [
    TASKS,
    { action: 'update', ids: [Bins, Mow], completed: true },
  ],
  'move one occurrence': ({ Bins }) => [
    TASKS,
    { action: 'update', id: Bins, span: 'this-occurrence', dueDate: '2027-03-11T19:00' },
  ],
  'move and rename': ({ Mow }) => [TASKS, { action: 'update', id: Mow, targetList: 'Reminders', title: 'Rake' }],
  copy: ({ Bins, Mow }) => [TASKS, { action: 'copy', ids: [Bins, Mow], targetList: 'Reminders' }],
  delete: ({ Bins, Mow }) => [TASKS, { action: 'delete', ids: [Bins, Mow] }],
  import: () => [TASKS, { action: 'import', ics: TO_DOS }],
  'create a subtask': ({ Mow }) => [SUBTASKS, { action: 'create', reminderId: Mow, title: 'Oil' }],
  'update a subtask': ({ Mow, Front }) => [
    SUBTASKS,
    { action: 'update', reminderId: Mow, subtaskId: Front, title: 'Side' },
  ],
  'toggle a subtask': ({ Mow, Front }) => [SUBTASKS, { action: 'toggle', reminderId: Mow, subtaskId: Front }],
  'reorder subtasks': ({ Mow, Front, Back }) => [
    SUBTASKS,
    { action: 'reorder', reminderId: Mow, order: [Back, Front] },
  ],
  'delete a subtask': ({ Mow, Front }) => [SUBTASKS, { action: 'delete', reminderId: Mow, subtaskId: Front }],
  'create a list': () => [LISTS, { action: 'create', name: 'Shop', color: '#112233' }],
  'update a list': () => [LISTS, { action: 'update', name: 'Home', newName: 'House', color: '#000000' }],
  'delete a list': () => [LISTS, { action: 'delete', name: 'Home' }],
};
const update = (id, input) => [EVENTS, { action: 'update', id, ...input }];
const LATER = { occurrenceDate: '2027-03-13', span: 'future-events' };
const EVENT_WRITES = {
  'create an event': () => [EVENTS, { action: 'create', title: 'Swim', startDate: '2027-03-08', recurrence: weekly }],
  'update an occurrence': ({ Run }) => update(Run, { occurrenceDate: '2027-03-13', startDate: '2027-03-14T07:00' }),
  'split a series': ({ Run }) => update(Run, { ...LATER, title: 'Walk', startDate: '2027-03-13T11:00' }),
  'shift a series': ({ Run }) => update(Run, { span: 'all-events', startDate: '2027-03-07T09:00' }),
  'move a series': ({ Run }) => update(Run, { span: 'all-events', targetCalendar: 'Calendar', title: 'Jog' }),
  'delete an occurrence': ({ Run }) => [EVENTS, { action: 'delete', id: Run, occurrenceDate: '2027-03-13' }],
  'skip a stretch': ({ Run }) => [
    EVENTS,
    { action: 'delete', id: Run, startDate: '2027-03-12', endDate: '2027-03-21' },
  ],
  'copy a series': ({ Run }) => [EVENTS, { action: 'copy', id: Run, span: 'all-events', shift: '10w' }],
  'end a series': ({ Run }) => [EVENTS, { action: 'delete', id: Run, ...LATER }],
  'delete a series': ({ Run }) => [EVENTS, { action: 'delete', id: Run, span: 'all-events' }],
  'import events': () => [EVENTS, { action: 'import', ics: MEETINGS }],
  'import a revision': () => [
    EVENTS,
    { action: 'import', ics: file(item('VEVENT', 'Gala', ...times('22'), 'SEQUENCE:1')) },
  ],
  'create a calendar': () => [CALENDARS, { action: 'create', name: 'Club', color: '#112233' }],
  'update a calendar': () => [CALENDARS, { action: 'update', name: 'Sport', newName: 'Gym', color: '#000000' }],
  'delete a calendar': () => [CALENDARS, { action: 'delete', name: 'Sport' }],
};
const WRITES = { ...REMINDER_WRITES, ...EVENT_WRITES };

/** Radicale is slow, and is here for what the other CalDAV server lacks: reminders and MOVE. */
const NAMES = {
  local: Object.keys(WRITES),
  eventkit: Object.keys(WRITES),
  'icloud-like': Object.keys(EVENT_WRITES),
  radicale: Object.keys(REMINDER_WRITES),
};

async function fill(server) {
  await server.call(LISTS, { action: 'create', name: 'Home', color: '#445566' });
  await server.call(CALENDARS, { action: 'create', name: 'Sport', color: '#445566' });
  const task = (input) => server.one(TASKS, { action: 'create', targetList: 'Home', detail: true, ...input });
  const bins = await task({ title: 'Bins', dueDate: '2027-03-10T19:00', recurrence: weekly });
  const mow = await task({ title: 'Mow', subtasks: ['Front', 'Back'] });
  const dates = { startDate: '2027-03-06T09:00', endDate: '2027-03-06T10:00', recurrence: weekly };
  const run = await server.one(EVENTS, { action: 'create', title: 'Run', targetCalendar: 'Sport', ...dates });
  await server.call(...update(run.id, { occurrenceDate: '2027-03-20', title: 'Race' }));
  await server.call(EVENTS, { action: 'delete', id: run.id, occurrenceDate: '2027-03-27' });
  await server.call(EVENTS, { action: 'import', ics: file(item('VEVENT', 'Gala', ...times('21'))) });
  return Object.fromEntries([bins, mow, ...mow.subtasks, run].map(({ title, id }) => [title, id]));
}

for (const store of STORES.filter(({ name }) => name in NAMES)) {
  describe.skipIf(store.skip)(store.name, () => {
    let server, faulty, ids, reset;
    let keys = 0;
    beforeAll(async () => {
      server = await launch({ env: await store.open(), args });
      ids = await fill(server);
      faulty = await launchFaulty({ env: server.env, args });
      // An undo gives new ids on EventKit, so there each round starts from a copy.
      const { EVENTKIT_STANDIN_DATA: data, APPLE_EVENTS_HOME: home } = server.env;
      const kept = data ? [data, join(home, 'imports')] : [];
      for (const path of kept) cpSync(path, `${path}.first`, { recursive: true });
      reset = () => {
        for (const path of [...kept, join(home, 'journal')]) rmSync(path, { recursive: true, force: true });
        for (const path of kept) cpSync(`${path}.first`, path, { recursive: true });
      };
    });
    afterAll(() => Promise.all([server?.close(), faulty?.close()]));

    async function atEveryWrite({ writes }, faults, round) {
      expect(writes).toBeGreaterThan(0);
      for (let at = 1; at <= writes; at++) {
        for (const fault of faults) {
          reset();
          await round({ at, ...fault }, JSON.stringify({ at, ...fault }));
          expect(faulty.hasStruck()).toBe(true);
        }
      }
    }

    test.each(NAMES[store.name])('%s', async (name) => {
      const [tool, input] = WRITES[name](ids);
      // A preview of a later revision shows whether the import record still knows the event that `fill` imported.
      const revision = {
        action: 'import',
        ics: file(item('VEVENT', 'Gala', ...times('22'), 'SEQUENCE:1')),
        dryRun: true,
      };
      const state = async () => ({
        ...(await visibleState(server, tool.split('_')[0])),
        ...(input.action === 'import' && {
          imports: (await server.call(EVENTS, revision)).records.map(({ action }) => action),
        }),
      });
      const undo = (id) => ['history', { action: 'undo', id }];
      const halts = ['before', 'after'].map((when) => ({ when, how: 'halt' }));
      reset();
      const first = await state();
      const write = await faulty.counted(tool, input);
      const done = await state();
      const counts = (each) => Object.values(each).map(({ length }) => length);
      expect(done).not.toEqual(first);
      const takeBack = await faulty.counted(...undo(write.changeId));

      await atEveryWrite(write, [...halts, { when: 'before', how: 'refuse' }], async (fault, story) => {
        const call = [tool, { ...input, idempotencyKey: `key ${keys++}` }];
        await faulty.stopped(fault, ...call);
        if (!(await server.raw(...call)).isError) expect(counts(await state()), story).toEqual(counts(done));
        for (const { id, outcome } of await server.all('history', {})) {
          const { isError, content } = await server.raw(...undo(id));
          expect(isError, `${story} ${content[0].text}`).toBe(outcome === 'failed');
        }
        expect(await state(), story).toEqual(first);
      });

      await atEveryWrite(takeBack, halts, async (fault, story) => {
        const call = undo((await server.call(tool, input)).changeId);
        await faulty.stopped(fault, ...call);
        const { isError, content } = await server.raw(...call);
        expect(isError, `undo ${story} ${content[0].text}`).toBe(false);
        expect(await state(), `undo ${story}`).toEqual(first);
      });
    });

    test('an undo of several changes', async () => {
      const names = ['create a list', 'update', 'move and rename', 'delete'];
      names.push('delete an occurrence', 'move a series', 'shift a series');
      const changes = async () => {
        const made = [];
        let now = ids;
        for (const name of names.filter((each) => NAMES[store.name].includes(each))) {
          const { changeId, records } = await server.call(...WRITES[name](now));
          made.push(changeId);
          if (name === 'move a series') now = { ...now, Run: records[0].id };
        }
        return ['history', { action: 'undo', ids: made }];
      };
      reset();
      const first = await visibleState(server);
      const halts = ['before', 'after'].map((when) => ({ when, how: 'halt' }));
      await atEveryWrite(await faulty.counted(...(await changes())), halts, async (fault, story) => {
        const call = await changes();
        await faulty.stopped(fault, ...call);
        const { isError, content } = await server.raw(...call);
        expect(isError, `${story} ${content[0].text}`).toBe(false);
        expect(await visibleState(server), story).toEqual(first);
      });
    });

    test.runIf(store.name === 'local')('these are all the write actions', () => {
      const offered = server.tools
        .filter(({ name }) => /^(reminders|calendar)_(?!read)/.test(name))
        .flatMap(({ name, inputSchema }) => inputSchema.properties.action.enum.map((action) => `${name} ${action}`));
      const covered = Object.values(WRITES).map((write) => `${write(ids)[0]} ${write(ids)[1].action}`);
      expect(offered.filter((action) => !covered.includes(action))).toEqual([]);
    });
  });
}
