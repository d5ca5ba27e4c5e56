/** Inputs of the kinds that `pnpm fuzz` has shown to go wrong. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseEmlx } from '../../src/apps/mail/content/emlx.ts';
import { addSubtasks, readSubtasks, removeSubtask } from '../../src/apps/reminders/markup/checklist.ts';
import { parseReply } from '../../src/stores/eventkit/helper/protocol.ts';
import { agenda, between, calendar, vdir, vevent } from '../ical/support.ts';
import { emlx } from '../support/mail-store.mjs';
import { runCli, tempFolder } from '../support/product.ts';

const ITEM = { id: 'ff', title: 'New', isCompleted: false };
const MARCH = between('2027-03-01', '2027-04-01');
const withEvents = (...events) => vdir({ 'c/a.ics': calendar(...events) }).events;

test('a start marker with no partner stays text when a checklist is added below it', () => {
  const text = '---SUBTASKS---\n[ ] {0a} Stray\nMy own words';
  const notes = addSubtasks(text, [ITEM]);
  expect(readSubtasks(notes)).toEqual([ITEM]);
  expect(removeSubtask(notes, 'ff')).toBe(text);
});

test('a checklist is found in notes that stop half way through a line end', () => {
  expect(readSubtasks('---SUBTASKS---\r\n[ ] {ff} New\r\n---END SUBTASKS---\r')).toEqual([ITEM]);
});

test('a long run of blank lines takes linear time, in a store and in an import', async () => {
  // A quadratic pass over these would take a quarter of an hour.
  const blank = '\n'.repeat(1_000_000);
  const zone = ['BEGIN:VTIMEZONE', 'TZID:Own', `BEGIN:STANDARD${blank}`, 'DTSTART:16010101T000000'];
  const offsets = ['TZOFFSETFROM:-0500', 'TZOFFSETTO:-0500', 'END:STANDARD', 'END:VTIMEZONE'];
  const lines = [zone, offsets, vevent('UID:a', 'SUMMARY:Tea', 'DTSTART;TZID=Own:20270310T090000')];
  expect(await agenda(withEvents(...lines))).toEqual(['03-10T09:00 Tea']);
  const file = join(tempFolder(), 'blank.ics');
  writeFileSync(file, calendar(...lines));
  expect(JSON.parse(runCli(['events', 'import', file, '--json']).stdout).records).toMatchObject([{ title: 'Tea' }]);
});

test('a long text is read once for a series, and not for each occurrence', async () => {
  // Reading it each time would take minutes and gigabytes.
  const notes = `DESCRIPTION:${'é\\n'.repeat(250_000)}`;
  const events = withEvents(vevent('UID:a', 'DTSTART:20270301T000000Z', 'RRULE:FREQ=MINUTELY;COUNT=10000', notes));
  expect((await events.find(MARCH)).rows).toHaveLength(10_000);
});

test('the only edited occurrence of an event with no rule comes back after it is deleted', async () => {
  const events = withEvents(
    vevent('UID:a', 'SUMMARY:First', 'DTSTART:20270301T140000Z'),
    vevent('UID:a', 'SUMMARY:Moved', 'RECURRENCE-ID:20270308T140000Z', 'DTSTART:20270309T140000Z'),
  );
  const ref = { id: 'a', occurrence: Date.parse('2027-03-08T14:00Z') };
  const before = await events.snapshot(ref);
  await events.delete(ref);
  expect(await agenda(events)).toEqual(['03-01T09:00 First']);
  await events.restore(before);
  expect(await agenda(events)).toEqual(['03-01T09:00 First', '03-09T09:00 Moved']);
});

test('an occurrence can be deleted when the name of its zone holds a control character', async () => {
  const start = 'DTSTART;TZID=Asia/To\x01kyo:20270302T090000';
  const events = withEvents(vevent('UID:a', start, 'RRULE:FREQ=DAILY;COUNT=2'));
  const [first, second] = (await events.find(MARCH)).rows;
  await events.delete(second);
  expect((await events.find(MARCH)).rows).toMatchObject([{ start: first.start }]);
});

test('every listed day of an all-day series with an hourly rule can be read', async () => {
  const events = withEvents(vevent('UID:a', 'DTSTART;VALUE=DATE:20270301', 'RRULE:FREQ=HOURLY;INTERVAL=31;COUNT=3'));
  const refs = (await events.find(MARCH)).rows.map(({ id, occurrence }) => ({ id, occurrence }));
  expect((await events.get(refs)).map(({ start }) => start)).toEqual(['2027-03-01', '2027-03-02', '2027-03-03']);
});

test('no field of a message holds characters that cannot be seen', async () => {
  const mail = await parseEmlx(emlx('Message-ID: <a\u202eb@c>\nContent-Type: app\u202elication/x\n\nData'));
  expect(mail).toMatchObject({ messageId: '<ab@c>', files: [{ name: '(application/x)' }] });
});

test.each([
  { attendees: 'Ann' },
  { rules: [null] },
  { rules: [{ frequency: 'weekly', interval: 1, weekdays: [3] }] },
  { notes: null },
  { start: 1e21 },
  { end: 'soon' },
  { alarms: [{ offset: '5' }] },
  { place: [] },
])('an event with %j is no reply of the helper', (fields) => {
  const event = { id: 'a', collectionId: 'c', title: 'Tea', start: 0, end: '2027-03-10' };
  expect(parseReply('saveEvent', JSON.stringify({ result: event }))).toEqual({ result: event });
  expect(parseReply('saveEvent', JSON.stringify({ result: { ...event, ...fields } }))).toBeUndefined();
});
