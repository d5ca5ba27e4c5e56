import { describe, expect, test } from 'vitest';
import { agenda, at, failure, mac, meeting, noSwift, task, YEARS, ZONE } from './fixture.ts';

const outcomes = (results) => results.map((result) => result.code ?? result.title);

describe.skipIf(noSwift)('creating many items with one commit', () => {
  test('gives each event as a single create would, and leaves out only those refused', async () => {
    const { events } = mac();
    const series = meeting('2027-03-10T09:00', { title: 'B', rules: [{ frequency: 'daily', interval: 1, count: 2 }] });
    const results = await events.createMany([
      meeting('2027-03-09T09:00', { title: 'A', alarms: [{ offset: -60 }] }),
      meeting('2027-03-09T09:00', { availability: 'tentative' }),
      meeting('2027-03-09T09:00', { collectionId: 'unknown' }),
      series,
    ]);
    expect(outcomes(results)).toEqual(['A', 'unsupported', 'not_found', 'B']);
    expect(await events.get([{ id: results[0].id }, { id: results[3].id }])).toEqual([results[0], results[3]]);
    expect(await agenda(events)).toEqual(['03-09T09:00 A', '03-10T09:00 B', '03-11T09:00 B']);
  });

  test('does not move a completed reminder that repeats on to its next date', async () => {
    const { reminders, read } = mac();
    const rules = [{ frequency: 'weekly', interval: 1 }];
    const done = task({ title: 'Done', due: '2027-03-10', isCompleted: true, rules });
    const results = await reminders.createMany([task({ location: 'Hall' }), done, task({ rules }), task()]);
    expect(outcomes(results)).toEqual(['unsupported', 'Done', 'invalid_input', 'Task']);
    expect(results[1]).toMatchObject(done);
    expect(read().reminders).toHaveLength(2);
  });

  test.each(['commitFails', 'ignoresWrites'])('has an unknown outcome with the quirk %s', async (quirk) => {
    const { events } = mac({ data: { quirks: { [quirk]: true } } });
    expect((await failure(events.createMany([meeting('2027-03-09T09:00')]))).code).toBe('outcome_unknown');
  });

  test('says that access is denied, when it is', async () => {
    const { events } = mac({ data: { permissions: { events: 'denied' } } });
    expect((await failure(events.createMany([meeting('2027-03-09T09:00')]))).code).toBe('permission_denied');
  });
});

describe.skipIf(noSwift)('the rows of a list', () => {
  const attendees = [{ url: 'mailto:me@example.com', status: 'pending', isCurrentUser: true }];
  const text = { notes: 'Note', url: 'https://example.com/', attendees, organizer: { url: 'mailto:host@example.com' } };
  const modified = '2027-01-01T00:00:00Z';
  const data = {
    events: [{ id: 'e', calendar: 'calendar', start: '2027-03-10', end: '2027-03-10', modified, ...text }],
    reminders: [
      {
        id: 'r',
        calendar: 'reminders',
        due: '2027-03-10T09:00',
        timeZone: ZONE,
        modified,
        completed: true,
        completedAt: modified,
      },
    ],
  };
  const modifiedAt = Date.parse(modified);

  test('carry zones and time stamps, and text and people when asked', async () => {
    const { events, reminders } = mac({ data });
    expect((await events.find({ ...YEARS, withText: true })).rows).toMatchObject([{ ...text, modifiedAt }]);
    expect(Object.keys((await events.find(YEARS)).rows[0]).filter((name) => name in text)).toEqual([]);
    expect((await reminders.find({ includeCompleted: true })).rows).toMatchObject([
      { due: at('2027-03-10T09:00'), timeZone: ZONE, modifiedAt, completedAt: modifiedAt },
    ]);
  });

  test('carry nothing that the policy hides', async () => {
    const { events, reminders } = mac({ data, access: { details: false, people: false } });
    const { rows } = await events.find({ ...YEARS, withText: true });
    rows.push(...(await reminders.find({ includeCompleted: true })).rows);
    expect(rows.flatMap(Object.keys).filter((name) => name in text || name === 'modifiedAt')).toEqual([]);
  });
});
