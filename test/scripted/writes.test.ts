import { describe, expect, test } from 'vitest';
import { slowTest } from '../support/extent.ts';
import { shortId } from '../support/ids.ts';
import { onMac } from '../support/osascript.ts';
import { serve } from '../support/product.ts';
import { scriptedMac } from '../support/scripted.ts';

const [TASKS, EVENTS] = ['reminders_tasks', 'calendar_events'];
const TIMES = { start: '2027-03-10T14:00Z', end: '2027-03-10T15:00Z', zone: 'America/New_York' };
const DENTIST = { action: 'create', title: 'Dentist', startDate: '2027-03-10T09:00', endDate: '2027-03-10T10:00' };
const DUE = Date.parse('2027-03-10T14:00Z');

async function start(args) {
  const mac = scriptedMac();
  const server = await serve({ env: mac.env, args });
  const undo = ({ changeId }) => server.call('history', { action: 'undo', id: changeId });
  return {
    ...mac,
    server,
    undo,
    undoFailed: (text) => undo({ changeId: /change (\S+) in history/.exec(text)[1] }),
    events: () => server.all(EVENTS, { startDate: '2027-03-01', endDate: '2027-03-31' }),
  };
}

describe.skipIf(onMac)('reminders', () => {
  test('a timed reminder alerts at its time, wherever it goes, and a dated one does not', async () => {
    const { server, reminders, undo } = await start();
    const alerts = () =>
      reminders
        .all(`SELECT CAST(t.ZDATECOMPONENTSDATA AS TEXT) AS json FROM ZREMCDOBJECT a JOIN ZREMCDOBJECT t ON t.Z_PK = a.ZTRIGGER
              JOIN ZREMCDREMINDER r ON r.Z_PK = a.ZREMINDER WHERE a.ZMARKEDFORDELETION IS NOT 1 AND r.ZMARKEDFORDELETION = 0`)
        .map(({ json }) => `${JSON.parse(json).day} ${JSON.parse(json).hour}`);
    const { id } = await server.one(TASKS, {
      action: 'create',
      title: 'Call',
      dueDate: '2027-03-10T16:00',
      tags: ['work'],
      subtasks: ['Dial'],
    });
    expect(alerts()).toEqual(['10 16']);
    expect(await server.one(TASKS, { action: 'update', id, dueDate: '2027-03-11T09:00' })).toMatchObject({
      id,
      alarms: [{ relativeOffset: 0 }],
    });
    expect(alerts()).toEqual(['11 9']);
    const dated = await server.call(TASKS, { action: 'update', id, dueDate: '2027-03-12', isAllDay: true });
    expect([alerts(), dated.warnings]).toEqual([[], [expect.stringContaining('new id')]]);
    expect(await server.all(TASKS, {})).toMatchObject([
      { dueDate: '2027-03-12', tags: ['work'], subtasks: [{ title: 'Dial' }] },
    ]);
    await undo(dated);
    expect(alerts()).toEqual(['11 9']);
  });

  slowTest(
    'a change that needs a copy is refused if the copy would lose something, and so is its undo, as was said',
    async () => {
      const { server, reminders, list, osascript } = await start();
      reminders.addList('Later');
      const plain = reminders.addReminder(list, 'Plain');
      const gifts = [
        [(id) => reminders.addRule(id), 'repeat rule'],
        [(id) => reminders.addPlaceAlert(id), 'alarms'],
        [(id) => reminders.addPart(id, 'ZREMINDER2', { ZFILENAME: 'a.pdf' }), 'attachments'],
        [(id) => reminders.addTag(id, 'Home'), 'tags'],
      ];
      let id;
      for (const [give, word] of gifts) {
        id = reminders.addReminder(list, word);
        give(id);
        expect(await server.refusal(TASKS, { action: 'update', ids: [plain, id], targetList: 'Later' })).toMatch(
          new RegExp(`^unsupported: Item 2: .*would lose .*${word}`),
        );
        expect((await server.call(TASKS, { action: 'delete', id, dryRun: true })).warnings[0]).toMatch(
          new RegExp(`back without .*${word}`),
        );
      }
      expect(osascript.runs()).toEqual([]);
      const { changeId, warnings } = await server.call(TASKS, { action: 'update', id, dueDate: '2027-03-10' });
      expect(warnings).toEqual([expect.stringContaining('cannot be undone')]);
      expect(await server.refusal('history', { action: 'undo', id: changeId })).toMatch(
        /^unsupported: .*remove a due date/,
      );
    },
  );

  test('completing one that repeats names the next date, and is undone', async () => {
    const { server, reminders, list, undo } = await start();
    const id = reminders.addReminder(list, 'Bins', { due: DUE, zone: 'America/New_York', alerts: [DUE] });
    reminders.addRule(id);
    const before = await server.all(TASKS, { showCompleted: true });
    expect(await server.all(TASKS, { filterRecurring: true })).toMatchObject([{ id: shortId(id), isRecurring: true }]);
    const change = await server.call(TASKS, { action: 'update', id, completed: true });
    expect(change.records).toMatchObject([
      { completedOccurrence: { dueDate: before[0].dueDate }, nextDueDate: expect.stringContaining('03-17') },
    ]);
    await undo(change);
    expect(await server.all(TASKS, { showCompleted: true })).toEqual(before);
  });

  slowTest('a move that cannot delete the original names both, and a denial changes nothing', async () => {
    const { server, reminders, list, osascript } = await start();
    reminders.addList('Later');
    const id = reminders.addReminder(list, 'Milk');
    osascript.disturb('reminders', { on: 'command delete', number: -10000 });
    const text = await server.refusal(TASKS, { action: 'update', id, targetList: 'Later' });
    const both = await server.all(TASKS, {});
    expect(both.map((each) => text.includes(each.id))).toEqual([true, true]);
    osascript.deny('reminders');
    expect(await server.refusal(TASKS, { action: 'update', id, title: 'Oat milk' })).toMatch(
      /^permission_denied: .*Automation/,
    );
    expect(await server.all(TASKS, {})).toEqual(both);
  });
});

describe.skipIf(onMac)('events', () => {
  slowTest('a script that fails half way says what was saved, and that is undone', async () => {
    const { server, osascript, undoFailed, events } = await start();
    const { id } = await server.one(EVENTS, DENTIST);
    const before = await events();
    osascript.disturb('calendar', { on: 'set event.location', number: -10000 });
    const update = await server.refusal(EVENTS, { action: 'update', id, title: 'Doctor', location: 'Clinic' });
    expect(update).toMatch(/^not_saved: .*Saved: title\. Not saved: location\. Calendar failed with error -10000/);
    await undoFailed(update);
    await undoFailed(await server.refusal(EVENTS, { ...DENTIST, location: 'Clinic' }));
    expect(await events()).toEqual(before);
  });

  slowTest('a write that Calendar ignores is no success', async () => {
    const { server, osascript } = await start();
    const { id } = await server.one(EVENTS, DENTIST);
    osascript.disturb('calendar', { on: 'command delete', ignored: true });
    expect(await server.refusal(EVENTS, { action: 'delete', id })).toMatch(/^not_saved: .*still there/);
  });

  slowTest.each([false, true])(
    'edits a whole series, but does not reschedule one with exceptions (no lookup by id: %s)',
    async (lacksById) => {
      const { server, calendars, calendar, osascript, undo, events } = await start();
      osascript.setState('calendar', { lacksById });
      const id = calendars.addEvent(calendar, 'Run', { ...TIMES, rule: 'FREQ=WEEKLY;BYDAY=WE;UNTIL=20270318T035959Z' });
      const schedule = async () => (await events()).map(({ title, startDate }) => `${title} ${startDate.slice(8, 16)}`);
      const whole = { action: 'update', id, span: 'all-events' };
      const change = await server.call(EVENTS, { ...whole, startDate: '2027-03-11T18:00' });
      expect(await schedule()).toEqual(['Run 11T18:00', 'Run 18T18:00']);
      await undo(change);
      calendars.except(id, '2027-03-17T13:00Z', { ...TIMES, title: 'Race', start: '2027-03-10T14:30Z' });
      expect(await server.refusal(EVENTS, { ...whole, startDate: '2027-03-10T08:00' })).toMatch(
        /^unsupported: .*edited occurrences/,
      );
      await server.call(EVENTS, { ...whole, title: 'Jog' });
      expect(await schedule()).toEqual(['Jog 10T09:00', 'Race 10T09:30']);
    },
  );

  test('a new series is announced as final, and no delete is ever sent for it', async () => {
    const { server, osascript } = await start();
    const input = { ...DENTIST, recurrence: { frequency: 'daily', occurrenceCount: 2 } };
    expect((await server.call(EVENTS, { ...input, dryRun: true })).warnings.join()).toContain('cannot be undone');
    const { changeId } = await server.call(EVENTS, input);
    expect(await server.refusal('history', { action: 'undo', id: changeId })).toMatch(
      /^unsupported: .*cannot delete a series/,
    );
    expect(osascript.events('calendar')).not.toContain('command delete');
  });

  test('an imported series comes as single events, so that it can be undone', async () => {
    const { server, undo, events } = await start();
    const lines = [
      'BEGIN:VCALENDAR',
      'BEGIN:VEVENT',
      'UID:a',
      'SUMMARY:Swim',
      'DTSTART;VALUE=DATE:20270311',
      'RRULE:FREQ=DAILY;COUNT=2',
      'END:VEVENT',
      'END:VCALENDAR',
    ];
    const change = await server.call(EVENTS, { action: 'import', ics: lines.join('\n') });
    expect((await events()).map(({ startDate }) => startDate)).toEqual(['2027-03-11', '2027-03-12']);
    await undo(change);
    expect(await events()).toEqual([]);
  });

  slowTest(
    'moves a plain event, and refuses a move that would lose fields or a calendar whose name is not unique',
    async () => {
      const { server, calendars, calendar, undo, events } = await start();
      const twin = ['Work', 'Twin', 'Twin'].map((name) => calendars.addCalendar(name))[2];
      const id = calendars.addEvent(calendar, 'Talk', { ...TIMES, description: 'Slides' });
      const moved = await server.call(EVENTS, { action: 'update', id, targetCalendar: 'Work' });
      expect(await events()).toMatchObject([{ calendar: 'Work', notes: 'Slides' }]);
      await undo(moved);
      expect(await events()).toMatchObject([{ calendar: 'Calendar', notes: 'Slides' }]);
      const rich = calendars.addEvent(calendar, 'Flight', {
        ...TIMES,
        zone: 'Asia/Tokyo',
        travel_time: 600,
        place: { title: 'Gate', latitude: 35, longitude: 139 },
      });
      expect(await server.refusal(EVENTS, { action: 'update', id: rich, targetCalendar: 'Work' })).toContain(
        'lose its travel time, its coordinates, its time zone',
      );
      expect(
        (await server.call(EVENTS, { action: 'update', id: rich, location: 'Lounge', dryRun: true })).warnings.join(),
      ).toContain('coordinates back');
      expect(await server.refusal(EVENTS, { ...DENTIST, targetCalendar: twin, dryRun: true })).toMatch(
        /^unsupported: .*more than one/,
      );
      expect(await server.refusal(EVENTS, DENTIST)).toContain('targetCalendar: is required');
    },
  );

  test('invites, with consent', async () => {
    const { server, osascript } = await start(['--allow=invites']);
    const { storeId: id } = await server.one(EVENTS, { ...DENTIST, detail: true });
    await server.call(EVENTS, { action: 'update', id, attendees: ['ana@example.com'] });
    expect(osascript.state('calendar').sent).toEqual([{ uid: id, email: 'ana@example.com' }]);
  });
});
