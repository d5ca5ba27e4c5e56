import { describe, expect, it } from 'vitest';
import { at, calendar, NEW_YORK, ownStore, titles, vdir, vtodo } from './support.ts';

const BASE = { collectionId: 'default-list', title: 'Rent', priority: 0, isCompleted: false };

describe('completing a reminder', () => {
  it('moves a repeating one on, across a clock change, and leaves a completed copy', async () => {
    const { reminders } = ownStore();
    const due = at('2027-03-13T09:00-05:00');
    const alarms = [{ at: due - 3_600_000 }, { offset: -60 }];
    const rules = [{ frequency: 'daily', interval: 1, count: 2 }];
    const { id } = await reminders.create({ ...BASE, due, start: '2027-03-12', timeZone: NEW_YORK, alarms, rules });

    const { reminder, completedCopy } = await reminders.update(id, { isCompleted: true });
    const next = at('2027-03-14T09:00-04:00');
    expect(reminder).toMatchObject({ id, isCompleted: false, due: next, start: '2027-03-13', rules: [{ count: 1 }] });
    expect(reminder.alarms).toEqual([{ at: next - 3_600_000 }, { offset: -60 }]);
    expect(completedCopy).toMatchObject({ isCompleted: true, due, alarms, completedAt: expect.any(Number) });
    expect(completedCopy).not.toHaveProperty('rules');

    const last = await reminders.update(id, { isCompleted: true });
    expect(last).toEqual({ reminder: expect.objectContaining({ id, isCompleted: true, due: next }) });
    expect(await titles(reminders)).toEqual(['Rent', 'Rent']);
  });

  it('does not drift from the 31st', async () => {
    const { reminders } = ownStore();
    const { id } = await reminders.create({
      ...BASE,
      due: '2027-01-31',
      rules: [{ frequency: 'monthly', interval: 1 }],
    });
    const complete = async () => (await reminders.update(id, { isCompleted: true })).reminder.due;
    expect([await complete(), await complete()]).toEqual(['2027-03-31', '2027-05-31']);
  });

  it('keeps the first date, until it is reopened', async () => {
    const { reminders } = vdir({ 'a/t.ics': calendar(vtodo('UID:t', 'COMPLETED:20260101T100000Z')) });
    expect((await reminders.update('t', { isCompleted: true })).reminder.completedAt).toBe(at('2026-01-01T10:00Z'));
    const { reminder } = await reminders.update('t', { isCompleted: false });
    expect([reminder.isCompleted, reminder.completedAt]).toEqual([false, undefined]);
  });

  it('skips instances that another program lists as done, even once those are deleted', async () => {
    const done = (day) =>
      vtodo('UID:t', `RECURRENCE-ID;VALUE=DATE:2027010${day}`, `DUE;VALUE=DATE:2027010${day}`, 'STATUS:COMPLETED');
    const series = vtodo('UID:t', 'DUE;VALUE=DATE:20270101', 'RRULE:FREQ=DAILY');
    const { reminders } = vdir({ 'a/t.ics': calendar(series, done(1), done(3)) });
    await reminders.delete('t_20270101');
    expect((await reminders.find({ includeCompleted: false })).rows).toMatchObject([{ id: 't', due: '2027-01-02' }]);
    expect((await reminders.update('t', { isCompleted: true })).reminder.due).toBe('2027-01-04');
  });
});

describe('alarms', () => {
  const alarm = ['BEGIN:VALARM', 'ACTION:AUDIO', 'X-KEEP:1', 'trigger:-PT15M', 'END:VALARM'];
  const silent = ['BEGIN:VALARM', 'ACTION:NONE', 'TRIGGER;VALUE=DATE-TIME:19760401T005545Z', 'END:VALARM'];
  const files = { 'a/t.ics': calendar(vtodo('UID:t', 'DTSTART:20270101T090000Z', 'DURATION:PT1H', alarm, silent)) };
  const stored = { offset: -75 * 60, type: 'audio' };

  it('count from the due time, and keep their lines while unchanged', async () => {
    const { reminders, read } = vdir(files);
    expect(await reminders.get(['t'])).toMatchObject([{ due: at('2027-01-01T10:00Z'), alarms: [stored] }]);
    await reminders.update('t', { alarms: [stored, { offset: 0 }] });
    expect(read('a/t.ics')).toContain([...alarm, ...silent].join('\r\n'));
    expect(read('a/t.ics')).toContain('TRIGGER;RELATED=END:PT0M');
  });

  it('keep their offset when only the due time moves', async () => {
    const { reminder } = await vdir(files).reminders.update('t', { due: at('2027-01-02T10:00Z') });
    expect(reminder.alarms).toEqual([stored]);
  });
});

it('keeps the last day of a rule when a date gains a time', async () => {
  const { reminders } = ownStore();
  const rules = [{ frequency: 'daily', interval: 1, until: '2027-01-05' }];
  const { id } = await reminders.create({ ...BASE, due: '2027-01-01', rules });
  const { reminder } = await reminders.update(id, { due: at('2027-01-01T23:00-05:00'), timeZone: NEW_YORK });
  expect(reminder.rules).toEqual(rules);
});

it('narrows a search by due date', async () => {
  const { reminders } = ownStore();
  for (const due of [undefined, '2027-01-01', '2027-01-10', at('2027-01-10T12:00Z'), '2027-02-01']) {
    await reminders.create({ ...BASE, due });
  }
  const { rows } = await reminders.find({
    includeCompleted: false,
    due: { from: at('2027-01-08'), to: at('2027-01-12') },
  });
  expect(new Set(rows.map(({ due }) => due))).toEqual(new Set(['2027-01-10', at('2027-01-10T12:00Z')]));
});
