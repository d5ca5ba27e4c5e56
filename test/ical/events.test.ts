import { describe, expect, it } from 'vitest';
import { agenda, at, between, calendar, NEW_YORK, ownStore, useZone, vdir, vevent } from './support.ts';

const collectionId = 'default-calendar';
const WEEKLY = { frequency: 'weekly', interval: 1 };
/** The clocks go forward on 14 March. */
const march = (day, time = '09:00') =>
  at(`2027-03-${String(day).padStart(2, '0')}T${time}${day < 14 ? '-05:00' : '-04:00'}`);
const hour = (day, from = 9) => {
  const start = march(day, `${String(from).padStart(2, '0')}:00`);
  return { start, end: start + 3_600_000 };
};

async function saturdays(rule = { count: 4 }, fields = {}) {
  const store = ownStore();
  const rules = [{ ...WEEKLY, ...rule }];
  const { id } = await store.events.create({
    collectionId,
    title: 'Run',
    ...hour(6),
    timeZone: NEW_YORK,
    rules,
    ...fields,
  });
  return {
    ...store,
    id,
    on: (day) => ({ id, occurrence: march(day) }),
    file: () => store.read(`${collectionId}/${id}.ics`),
  };
}

describe('one occurrence', () => {
  it('changes alone, and keeps its handle', async () => {
    const { events, on, file } = await saturdays();
    const { event } = await events.update(on(20), { title: 'Race', ...hour(21, 11) });
    expect(event).toMatchObject({ ...on(20), ...hour(21, 11), isDetached: true, timeZone: NEW_YORK });
    expect(await agenda(events)).toEqual(['03-06T09:00 Run', '03-13T09:00 Run', '03-21T11:00 Race', '03-27T09:00 Run']);
    expect(file().match(/BEGIN:VTIMEZONE\r\nTZID:America\/New_York/g)).toHaveLength(1);
  });

  it('is found only by its exact original start', async () => {
    const { events, id, on } = await saturdays();
    const wrong = [march(13, '09:01'), march(12), '2027-03-13', at('2027-04-03T09:00-04:00')];
    expect(await events.get(wrong.map((occurrence) => ({ id, occurrence })))).toEqual([]);
    await expect(events.delete(on(12))).rejects.toMatchObject({ code: 'not_found' });
  });

  it('takes the item with it when it is the last, and brings it back', async () => {
    const { events, id, on, names } = await saturdays({ count: 2 });
    const first = await events.snapshot(on(6));
    await events.delete(on(6));
    expect(await events.get([{ id }])).toMatchObject([on(13)]);
    const last = await events.snapshot(on(13));
    await events.discard(last);
    expect(names(collectionId)).toEqual(['components', 'displayname']);
    await expect(events.restore(first)).rejects.toMatchObject({ code: 'conflict' });
    await events.restore(last);
    expect(await agenda(events)).toEqual(['03-13T09:00 Run']);
  });

  it('comes back without disturbing later changes to the others', async () => {
    const { events, on } = await saturdays();
    await events.update(on(13), { title: 'Edited' });
    const before = await events.snapshot(on(13));
    await events.delete(on(13));
    await events.delete(on(20));
    expect(await events.snapshot(on(13))).toBeUndefined();
    await events.restore(before);
    expect(await agenda(events)).toEqual(['03-06T09:00 Run', '03-13T09:00 Edited', '03-27T09:00 Run']);
  });

  it('moves forward out of a clock-change gap, and can be addressed there', async () => {
    const start = march(7, '02:30');
    const { events, id } = await saturdays({ count: 3 }, { start, end: start });
    expect(await agenda(events)).toEqual(['03-07T02:30 Run', '03-14T03:30 Run', '03-21T02:30 Run']);
    await events.delete({ id, occurrence: march(14, '03:30') });
    expect(await agenda(events)).toEqual(['03-07T02:30 Run', '03-21T02:30 Run']);
  });
});

it('moves a series to the time asked from an occurrence in a clock-change gap', async () => {
  const start = march(7, '02:30');
  const { events, id } = await saturdays({ count: 3 }, { start, end: start });
  await events.update({ id, occurrence: march(14, '03:30'), future: true }, hour(14, 5));
  expect(await agenda(events)).toEqual(['03-07T02:30 Run', '03-14T05:00 Run', '03-21T05:00 Run']);
});

describe('this and later occurrences', () => {
  it('leave nothing behind when none comes before them', async () => {
    const { events, on } = await saturdays({ count: 2 });
    await events.update({ ...on(6), future: true }, { title: 'Walk' });
    expect(await agenda(events)).toEqual(['03-06T09:00 Walk', '03-13T09:00 Walk']);
  });

  it('are deleted, leaving the past', async () => {
    const { events, id, on } = await saturdays({});
    await events.delete({ ...on(20), future: true });
    expect(await agenda(events)).toEqual(['03-06T09:00 Run', '03-13T09:00 Run']);
    expect((await events.get([{ id }]))[0].rules).toEqual([{ ...WEEKLY, until: '2027-03-19' }]);
  });

  it('become a series of their own, with their share of the count and of the exceptions', async () => {
    const { events, id, on } = await saturdays({ count: 5 });
    await events.delete(on(20));
    await events.update(on(27), { title: 'Race' });
    const { event } = await events.update({ ...on(13), future: true }, { title: 'Walk', ...hour(13, 10) });
    expect(event).toMatchObject({ occurrence: march(13, '10:00'), rules: [{ count: 4 }] });
    expect(event.id).not.toBe(id);
    expect(await agenda(events)).toEqual([
      '03-06T09:00 Run',
      '03-13T10:00 Walk',
      '03-27T10:00 Race',
      '04-03T10:00 Walk',
    ]);
  });

  it('stop repeating as the occurrence was shown', async () => {
    const { events, on } = await saturdays();
    await events.update(on(13), { title: 'Race', ...hour(13, 15) });
    const { event } = await events.update({ ...on(13), future: true }, { rules: null });
    expect(event.occurrence).toBeUndefined();
    expect(await agenda(events)).toEqual(['03-06T09:00 Run', '03-13T15:00 Race']);
  });

  it('stay in step when cut at an added date', async () => {
    const lines = [
      'UID:s',
      'SUMMARY:A',
      'DTSTART:20270104T170000Z',
      'RRULE:FREQ=WEEKLY;COUNT=3',
      'RDATE:20270106T170000Z',
    ];
    const { events } = vdir({ 'a/s.ics': calendar(vevent(lines)) });
    await events.update({ id: 's', occurrence: at('2027-01-06T17:00Z'), future: true }, { title: 'B' });
    expect(await agenda(events)).toEqual(['01-04T12:00 A', '01-06T12:00 B', '01-11T12:00 B', '01-18T12:00 B']);
  });
});

describe('a whole series', () => {
  it('shifts with its weekday, its last day and its exceptions', async () => {
    const { events, id, on } = await saturdays({ until: '2027-03-27', weekdays: [{ day: 7 }] });
    await events.delete(on(6));
    await events.update(on(20), { title: 'Race' });
    const { event } = await events.update({ id }, hour(15, 18));
    expect(event).toMatchObject({ ...hour(15, 18), rules: [{ until: '2027-03-29', weekdays: [{ day: 2 }] }] });
    expect(await agenda(events)).toEqual(['03-15T18:00 Run', '03-22T18:00 Race', '03-29T18:00 Run']);
  });

  it('keeps a deleted month deleted when its weekday changes', async () => {
    const rule = { frequency: 'monthly', weekdays: [{ day: 7, week: 1 }], count: 6 };
    const { events, id } = await saturdays(rule);
    await events.delete({ id, occurrence: at('2027-08-07T09:00-04:00') });
    await events.update({ id }, hour(7));
    expect((await agenda(events)).map((row) => row.slice(0, 5))).toEqual(['03-07', '04-04', '05-02', '06-06', '07-04']);
  });

  it('refuses a move that its rule cannot follow, and writes nothing', async () => {
    const { events, id, file } = await saturdays({ frequency: 'monthly', monthDays: [6, 31] });
    const before = file();
    await expect(events.update({ id }, hour(7))).rejects.toMatchObject({ code: 'unsupported' });
    expect(file()).toBe(before);
  });

  it('goes to all-day and back', async () => {
    const { events, id, on } = await saturdays({ until: '2027-03-27' });
    await events.delete(on(13));
    await events.update(on(20), { title: 'Race' });
    const { event } = await events.update({ id }, { start: '2027-03-06', end: '2027-03-06' });
    expect(event.timeZone).toBeUndefined();
    expect(await agenda(events)).toEqual(['03-06 Run', '03-20 Race', '03-27 Run']);
    await events.update({ id }, { ...hour(6, 22), timeZone: NEW_YORK });
    expect(await agenda(events)).toEqual(['03-06T22:00 Run', '03-20T22:00 Race', '03-27T22:00 Run']);
    expect(await events.get([{ id, occurrence: march(20, '22:00') }])).toMatchObject([hour(20, 22)]);
  });

  it('passes on to an override only what that had not changed', async () => {
    const { events, id, on } = await saturdays({ count: 2 }, { location: 'Park' });
    await events.update(on(13), { location: 'Track', ...hour(13, 15) });
    await events.update({ id }, { title: 'Jog', location: 'Beach', alarms: [{ offset: -600 }], ...hour(6, 8) });
    expect(await events.get([{ id, occurrence: march(13, '08:00') }])).toMatchObject([
      { title: 'Jog', location: 'Track', alarms: [{ offset: -600 }], ...hour(13, 15) },
    ]);
  });

  it('sets apart the overrides that a new rule does not produce', async () => {
    const { events, id, on } = await saturdays();
    await events.update(on(13), { title: 'Ghost' });
    await events.update(on(20), { title: 'Race' });
    await events.update({ id }, { rules: [{ ...WEEKLY, interval: 2, count: 2 }] });
    expect(await agenda(events)).toEqual(['03-06T09:00 Run', '03-13T09:00 Ghost', '03-20T09:00 Race']);
    const { event } = await events.update({ id }, { rules: null });
    expect([event.occurrence, await agenda(events)]).toEqual([undefined, ['03-06T09:00 Run', '03-13T09:00 Ghost']]);
  });

  it('keeps a zone that only its file defines', async () => {
    const observance = (name, from, to, rule) => [
      `BEGIN:${name}`,
      'DTSTART:16010101T020000',
      `TZOFFSETFROM:${from}`,
      `TZOFFSETTO:${to}`,
      `RRULE:FREQ=YEARLY;${rule}`,
      `END:${name}`,
    ];
    const zone = [
      'BEGIN:VTIMEZONE',
      'TZID:Office',
      ...observance('STANDARD', '-0400', '-0500', 'BYDAY=1SU;BYMONTH=11'),
      ...observance('DAYLIGHT', '-0500', '-0400', 'BYDAY=2SU;BYMONTH=3'),
      'END:VTIMEZONE',
    ];
    const event = vevent('UID:s', 'SUMMARY:A', 'DTSTART;TZID=Office:20270306T090000', 'RRULE:FREQ=WEEKLY;COUNT=3');
    const { events, read } = vdir({ 'a/s.ics': calendar(zone, event) });
    await events.update({ id: 's' }, hour(6, 10));
    await events.update({ id: 's', occurrence: march(13, '10:00'), future: true }, { title: 'B' });
    expect(await agenda(events)).toEqual(['03-06T10:00 A', '03-13T10:00 B', '03-20T10:00 B']);
    expect(read('a/s.ics')).toContain('DTSTART;TZID=Office:20270306T100000');
  });
});

describe('an override for this and future occurrences', () => {
  const file = calendar(
    vevent('UID:s', 'SUMMARY:A', 'DTSTART:20270104T170000Z', 'RRULE:FREQ=DAILY;COUNT=4'),
    vevent('UID:s', 'SUMMARY:B', 'RECURRENCE-ID;RANGE=THISANDFUTURE:20270105T170000Z', 'DTSTART:20270105T180000Z'),
  );
  const on = (day) => ({ id: 's', occurrence: at(`2027-01-0${day}T17:00Z`) });

  it.each([
    ['edited', (events) => events.update(on(5), { title: 'C' }), ['01-05T13:00 C', '01-06T13:00 B', '01-07T13:00 B']],
    ['deleted', (events) => events.delete(on(5)), ['01-06T13:00 B', '01-07T13:00 B']],
    [
      'cut',
      (events) => events.update({ ...on(6), future: true }, { title: 'C' }),
      ['01-05T13:00 B', '01-06T13:00 C', '01-07T13:00 C'],
    ],
  ])('still governs the later ones when it is %s', async (_, change, later) => {
    const { events } = vdir({ 'a/s.ics': file });
    await change(events);
    expect(await agenda(events)).toEqual(['01-04T12:00 A', ...later]);
  });

  it('is as it was after an edit is undone, and as edited after that is undone', async () => {
    const { events } = vdir({ 'a/s.ics': file });
    const state = async () => [(await events.snapshot({ id: 's' })).exceptions, await agenda(events)];
    const [first, original] = [await state(), await events.snapshot(on(5))];
    await events.update(on(5), { title: 'C' });
    const [second, edited] = [await state(), await events.snapshot(on(5))];
    await events.restore(original, edited);
    expect(await state()).toEqual(first);
    await events.restore(edited, await events.snapshot(on(5)));
    expect(await state()).toEqual(second);
  });
});

describe('a snapshot', () => {
  it.each([
    ['CATEGORIES:Work', true],
    ['ATTACH:https://example.com/a.pdf', true],
    ['CLASS:PRIVATE', true],
    ['STATUS:CANCELLED', true],
    ['X-APPLE-TRAVEL-DURATION;VALUE=DURATION:PT30M', true],
    ['CLASS:PUBLIC', false],
    ['X-MOZ-GENERATION:4', false],
    ['SEQUENCE:9', false],
  ])('with %s differs: %s', async (line, differs) => {
    const start = 'DTSTART:20270104T170000Z';
    const files = (...extra) => ({
      'a/one.ics': calendar(vevent('UID:one', start, extra)),
      'a/many.ics': calendar(vevent('UID:many', start, 'RRULE:FREQ=DAILY', extra)),
    });
    const stores = [vdir(files()), vdir(files(line))];
    for (const ref of [{ id: 'one' }, { id: 'many' }, { id: 'many', occurrence: at('2027-01-05T17:00Z') }]) {
      const [plain, edited] = await Promise.all(stores.map(({ events }) => events.snapshot(ref)));
      expect(plain.exceptions !== edited.exceptions).toBe(differs);
    }
  });
});

describe('fields', () => {
  it('keeps a time in the second pass through a repeated hour', async () => {
    const times = { start: at('2027-11-07T01:15-05:00'), end: at('2027-11-07T01:45-05:00'), timeZone: NEW_YORK };
    expect(await ownStore().events.create({ collectionId, title: 'Late', ...times })).toMatchObject(times);
  });

  it.each(['America/Phoenix', 'Pacific/Auckland', 'Asia/Kolkata'])('keeps a date on its day in %s', async (zone) => {
    useZone(zone);
    const { events } = ownStore();
    await events.create({ collectionId, title: 'Fair', start: '2027-03-10', end: '2027-03-11' });
    const days = [9, 10, 11, 12].map((day) => ({ from: +new Date(2027, 2, day), to: +new Date(2027, 2, day + 1) }));
    expect(await Promise.all(days.map((day) => agenda(events, day)))).toEqual([[], ['03-10 Fair'], ['03-10 Fair'], []]);
  });

  it('drops the coordinates when the location alone changes', async () => {
    const { events } = ownStore();
    const place = { title: 'Park', latitude: 1.5, longitude: -2, radius: 50 };
    const { id, ...made } = await events.create({ collectionId, title: 'Run', ...hour(6), place });
    expect(made).toMatchObject({ location: 'Park', place, availability: 'busy' });
    expect((await events.update({ id }, { location: 'Beach' })).event).not.toHaveProperty('place');
  });

  it('reads people and cancelled instances, and hides what the policy hides without losing it', async () => {
    const people = [
      'ORGANIZER;CN=Org:MAILTO:o@example.com',
      'ATTENDEE;CN="A, B";PARTSTAT=DECLINED;CUTYPE=ROOM:mailto:a@example.com',
    ];
    const lines = ['UID:s', 'DTSTART:20270104T170000Z', 'DESCRIPTION:secret', 'LOCATION:secret', ...people];
    const files = {
      'a/s.ics': calendar(
        vevent(lines, 'RRULE:FREQ=DAILY;COUNT=2'),
        vevent('UID:s', 'RECURRENCE-ID:20270105T170000Z', 'STATUS:CANCELLED'),
      ),
    };
    expect(await vdir(files).events.get([{ id: 's' }])).toMatchObject([
      {
        organizer: { url: 'mailto:o@example.com', name: 'Org' },
        attendees: [{ name: 'A, B', status: 'declined', type: 'room', role: 'required' }],
      },
    ]);
    const { events, read } = vdir(files, { details: false, people: false });
    const { rows } = await events.find({ ...between('2027-01-01', '2027-02-01'), withText: true });
    const saved = await events.update({ id: 's' }, { title: 'New' });
    expect(rows.map(({ status }) => status).sort()).toEqual(['canceled', undefined]);
    expect(saved.event.hasAttendees).toBe(true);
    expect(JSON.stringify([rows, saved])).not.toMatch(/secret|example/);
    expect(read('a/s.ics')).toContain(lines.join('\r\n'));
    expect((await events.snapshot({ id: 's' })).item.notes).toBe('secret');
  });
});
