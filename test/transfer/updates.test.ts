import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { calendar, vevent, vtodo } from '../ical/support.ts';
import { environment, launch, runCli, serve } from '../support/product.ts';
import { can, isLive, STORES } from '../support/stores.ts';
import { exported, TOOL } from './support.ts';

const alarm = (trigger) => ['BEGIN:VALARM', 'ACTION:DISPLAY', `TRIGGER:${trigger}`, 'END:VALARM'];
const times = (day, hour = '10') => [`DTSTART;TZID=America/New_York:202703${day}T${hour}0000`, 'DURATION:PT1H'];
const slot = (day) => `RECURRENCE-ID:202703${day}T150000Z`;
const PEOPLE = ['ORGANIZER:mailto:host@example.com', 'ATTENDEE:mailto:me@example.com'];
const DAILY = 'RRULE:FREQ=DAILY;COUNT=4';

for (const store of isLive ? [] : STORES) {
  describe.skipIf(store.skip)(store.name, () => {
    let server;
    let count = 0;
    beforeAll(async () => {
      server = await launch({ env: await store.open() });
    });
    afterAll(() => server.close());

    /** Each case has a UID and a title of its own, as all share one calendar. */
    function sender(through = server) {
      const name = `Case${++count}x`;
      const records = () =>
        server.all(TOOL, { search: name, startDate: '2027-03-01', endDate: '2027-03-31', detail: true });
      const file = (method, sequence, ...lines) =>
        calendar(`METHOD:${method}`, vevent(`UID:${name}`, `SEQUENCE:${sequence}`, lines.flat(2)));
      const send = (ics) => through.call(TOOL, { action: 'import', ics });
      return {
        name,
        records,
        file,
        send,
        request: (sequence, ...lines) => send(file('REQUEST', sequence, `SUMMARY:${name}`, PEOPLE, ...lines)),
        cancel: (sequence, ...lines) => send(file('CANCEL', sequence, PEOPLE, ...lines)),
        starts: async () => (await records()).map(({ startDate }) => startDate.slice(8, 13)),
      };
    }
    const undo = ({ changeId }) => server.call('history', { action: 'undo', id: changeId });

    test("a higher SEQUENCE moves the event, keeps the user's own changes, and can be undone", async () => {
      const { request, records, starts } = sender();
      const first = ['LOCATION:Hall', times(10), alarm('-PT15M')];
      const [{ id }] = (await request(0, first)).records;
      const alarms = (...offsets) =>
        can(store, 'alarms') && { alarms: offsets.map((relativeOffset) => ({ relativeOffset })) };
      await server.call(TOOL, { action: 'update', id, note: 'Mine', ...alarms(-3600, -900) });
      const second = ['LOCATION:Annex', times(12), alarm('-PT5M')];
      const update = await request(2, second);
      expect(update.records).toMatchObject([{ id, result: 'updated' }]);
      const [moved, ...others] = await records();
      moved.alarms?.sort((a, b) => a.relativeOffset - b.relativeOffset);
      expect([moved, others]).toMatchObject([{ id, location: 'Annex', notes: 'Mine', ...alarms(-3600, -300) }, []]);
      expect(await request(1, times(11))).toMatchObject({ total: 0, warnings: [expect.stringContaining('Older')] });
      expect(await starts()).toEqual(['12T10']);
      await undo(update);
      expect(await starts()).toEqual(['10T10']);
      await request(2, second);
      expect(await starts()).toEqual(['12T10']);
    });

    test('a cancellation never creates, deletes what was imported, and outlasts an older file', async () => {
      const { request, cancel, starts } = sender();
      expect((await cancel(1, times(10))).warnings.join()).toContain('nothing was deleted');
      await request(1, times(10));
      expect((await cancel(0, 'DTSTAMP:19700101T000000Z')).total).toBe(0);
      const cancelled = await cancel(2);
      expect([cancelled.records, await starts()]).toMatchObject([[{ result: 'cancelled' }], []]);
      expect([(await request(1, times(10))).total, await starts()]).toEqual([0, []]);
      await undo(cancelled);
      await request(2, times(11));
      expect(await starts()).toEqual(['11T10']);
    });

    test('single occurrences are moved and cancelled, and then the whole series is replaced', async () => {
      const { request, cancel, starts } = sender();
      await request(0, times('08'), DAILY);
      await request(1, slot('09'), times('09', 14));
      expect((await request(0, slot('09'), times('09', 16))).total).toBe(0);
      const cancelled = await cancel(1, slot(10));
      expect(await starts()).toEqual(['08T10', '09T14', '11T10']);
      expect((await request(0, times('08'), DAILY)).total).toBe(0);
      await undo(cancelled);
      const before = await starts();
      expect(before).toEqual(['08T10', '09T14', '10T10', '11T10']);
      const replaced = await request(2, times(15, 11), 'RRULE:FREQ=WEEKLY;COUNT=2');
      expect([replaced.records, await starts()]).toMatchObject([[{ result: 'updated' }], ['15T11', '22T11']]);
      await undo(replaced);
      expect(await starts()).toEqual(before);
      await cancel(3, 'STATUS:CANCELLED');
      expect(await starts()).toEqual([]);
    });

    test.skipIf(!can(store, 'occurrenceWrites'))(
      'a series that only changes its room keeps its exceptions',
      async () => {
        const { request, cancel, records, starts } = sender();
        await request(0, times('08'), DAILY, 'LOCATION:Hall');
        await cancel(1, slot('08'));
        await request(2, times('08'), DAILY, 'LOCATION:Annex');
        await cancel(3, slot(11).replace(':', ';RANGE=THISANDFUTURE:'));
        expect(await starts()).toEqual(['09T10', '10T10']);
        expect(await records()).toMatchObject([{ location: 'Annex' }, { location: 'Annex' }]);
        await request(4, times('08'), DAILY, 'STATUS:CANCELLED');
        expect((await records()).filter(({ status }) => status !== 'canceled')).toEqual([]);
      },
    );

    // Radicale refuses an occurrence without its series.
    test.skipIf(store.name === 'radicale')('invitations to two single occurrences are both kept', async () => {
      const { request, cancel, starts } = sender();
      await request(1, slot('09'), times('09'));
      await request(0, slot(11), times(11));
      expect(await starts()).toEqual(['09T10', '11T10']);
      await cancel(2, slot('09'));
      expect(await starts()).toEqual(['11T10']);
    });

    test('a UID that is reused for another title and date gives both events, once', async () => {
      const { name, file, send, starts } = sender();
      const terms = [
        file('PUBLISH', 0, `SUMMARY:${name} art`, times(10)),
        file('PUBLISH', 0, `SUMMARY:${name} gym`, times(20)),
      ];
      for (const ics of [...terms, ...terms]) await send(ics);
      expect(await starts()).toEqual(['10T10', '20T10']);
    });

    test('a file changes no event that the user made, and none that has attendees', async () => {
      const { name, request, cancel, send, starts } = sender();
      const { id } = await server.one(TOOL, { action: 'create', title: name, startDate: '2027-03-02 09:00' });
      const own = (await exported(server, { id }))
        .replace(/^SEQUENCE.*\r\n/m, '')
        .replace('SUMMARY', 'SEQUENCE:9\r\n$&');
      for (const method of ['CANCEL', 'REQUEST'])
        expect((await send(own.replace('VERSION', `METHOD:${method}\r\n$&`))).total).toBe(0);
      await request(0, times(10));
      const [, { storeId, id: imported }] = await server.all(TOOL, { search: name, detail: true });
      await store.addAttendee(server.env, storeId ?? imported, 'guest@example.com');
      for (const reply of [await request(1, times(12)), await cancel(2)])
        expect(reply).toMatchObject({ total: 0, warnings: [expect.stringContaining('has attendees')] });
      expect(await starts()).toEqual(['02T09', '10T10']);
    });
  });
}

test('a cancellation is a delete for policy', async () => {
  const server = await serve({ env: { CALENDAR_ALLOW_DELETE: '0' } });
  const file = (method) => ({ action: 'import', ics: calendar(`METHOD:${method}`, vevent('UID:a', times(10))) });
  await server.call(TOOL, file('REQUEST'));
  expect(await server.refusal(TOOL, file('CANCEL'))).toMatch(/^forbidden: .*CALENDAR_ALLOW_DELETE/);
  const joined = file('REQUEST').ics.replace('UID:a', 'UID:b') + file('CANCEL').ics.replace('UID:a', 'UID:b');
  expect((await server.call(TOOL, { action: 'import', ics: joined })).total).toBe(0);
});

test('a to-do is updated and cancelled by later processes', () => {
  const env = environment();
  const run = (input, ...args) => JSON.parse(runCli(['reminders', ...args, '--json'], env, { input }).stdout).records;
  const send = (method, ...lines) =>
    run(calendar(`METHOD:${method}`, vtodo('UID:tax', 'SUMMARY:Tax', lines)), 'import', '-');
  const [{ id }] = send('PUBLISH', 'DUE;VALUE=DATE:20270310');
  run('', 'update', '--id', id, '--note', 'Mine');
  send('PUBLISH', 'SEQUENCE:1', 'DUE;VALUE=DATE:20270312');
  expect(run('', 'read')).toMatchObject([{ id, dueDate: '2027-03-12', notes: 'Mine' }]);
  send('CANCEL', 'SEQUENCE:2');
  expect(run('', 'read')).toEqual([]);
});
