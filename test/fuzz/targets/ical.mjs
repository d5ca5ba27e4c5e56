// iCalendar files through the store's engine: reading, expanding, editing, undoing and importing.
import assert from 'node:assert/strict';
import { AppError } from '../../../src/core/errors.ts';
import { parse, serialize } from '../../../src/ical/format/document.ts';
import { toBytes } from '../../../src/ical/format/line.ts';
import { readCalendarFile } from '../../../src/ical/transfer/file.ts';
import { IcalEvents } from '../../../src/stores/ical-base/events.ts';
import { IcalReminders } from '../../../src/stores/ical-base/reminders.ts';
import { withPlanner } from '../../support/planned.ts';
import { mutateText, pick } from '../mutate.mjs';

/** A case is some twenty calls. */
export const CASE_MS = 5_000;

const lines = (text) => text.trim().split(/\s+/);
const ZONE = `BEGIN:VTIMEZONE TZID:Own BEGIN:STANDARD DTSTART:16011104T020000 RRULE:FREQ=YEARLY;BYDAY=1SU;BYMONTH=11
  TZOFFSETFROM:-0400 TZOFFSETTO:-0500 END:STANDARD BEGIN:DAYLIGHT DTSTART:16010311T020000
  RRULE:FREQ=YEARLY;BYDAY=2SU;BYMONTH=3 TZOFFSETFROM:-0500 TZOFFSETTO:-0400 END:DAYLIGHT END:VTIMEZONE`;
const ALARM = 'BEGIN:VALARM ACTION:DISPLAY TRIGGER:-PT15M END:VALARM';
const SAMPLES = [
  `BEGIN:VEVENT UID:a SUMMARY:Weekly DTSTART;TZID=America/New_York:20270301T023000 DURATION:PT1H
   RRULE:FREQ=WEEKLY;BYDAY=MO,SU;COUNT=12 EXDATE;TZID=America/New_York:20270308T023000 ${ALARM} END:VEVENT
   BEGIN:VEVENT UID:a SUMMARY:Moved RECURRENCE-ID;TZID=America/New_York:20270315T023000 DTSTART:20270316T120000Z END:VEVENT`,
  `${ZONE} BEGIN:VEVENT UID:b SUMMARY:Café DTSTART;TZID=Own:20260310T090000 DTEND;TZID=Own:20260310T100000
   RRULE:FREQ=DAILY;INTERVAL=3;UNTIL=20270601T000000Z ORGANIZER;CN="A:b":mailto:a@example.com ATTENDEE:mailto:b@example.com END:VEVENT`,
  `BEGIN:VEVENT UID:c DTSTART;VALUE=DATE:20270131 DTEND;VALUE=DATE:20270202 RRULE:FREQ=MONTHLY;BYMONTHDAY=-1,15
   RDATE;VALUE=DATE:20270320 DESCRIPTION:One\\ntwo\\, GEO:52.1;4.3 END:VEVENT`,
  `BEGIN:VTODO UID:d SUMMARY:Bins DTSTART:20270309T080000 DUE:20270310T080000 RRULE:FREQ=WEEKLY;COUNT=3 PRIORITY:1
   CREATED:20270101T000000Z ${ALARM} END:VTODO`,
].map((text) => `${lines(`BEGIN:VCALENDAR VERSION:2.0 ${text} END:VCALENDAR`).join('\r\n')}\r\n`);
const tokens = [
  '\r\n ',
  ...lines(`;BYSETPOS=-1 ;BYHOUR=1,2,3 ;BYMONTH=2 ;BYWEEKNO=53 ;BYYEARDAY=366 ;BYDAY=5FR ;COUNT=999999 ;WKST=SU
    ;RANGE=THISANDFUTURE ;VALUE=DATE ;TZID=Australia/Lord_Howe ;TZID=Eastern ;ENCODING=QUOTED-PRINTABLE ,20270322T023000
    RRULE:FREQ=SECONDLY RRULE:FREQ=HOURLY;INTERVAL=7 RRULE:FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=29 RRULE:FREQ=DAILY
    RDATE;VALUE=PERIOD:20270311T090000Z/PT2H EXDATE;VALUE=DATE:20270315 RECURRENCE-ID:20270322T063000Z DURATION:P9999W
    DURATION:-P1D DTEND:20200101T000000Z DTSTART:00010101T000000 DUE:99991231T235959Z STATUS:CANCELLED STATUS:COMPLETED
    TRIGGER;VALUE=DATE-TIME:20270310T000000Z BEGIN:VEVENT END:VEVENT UID:a`),
];
const ACCESS = { allowlist: undefined, details: true, people: true };
const RANGE = { from: Date.UTC(2027, 2, 1), to: Date.UTC(2027, 3, 15) };

export const generate = (random) => ({
  text: mutateText(random, pick(random, SAMPLES), { tokens, longest: 60_000 }),
  choice: random(1_000),
});

/** A folder in memory, since syncing real files would take nearly all the time. */
function backendOf(files) {
  let unseen = [...files].map(([name, bytes]) => ({ name, bytes }));
  return {
    listCollections: async () => [{ collection: { id: 'c', title: 'C', writable: true }, types: ['VEVENT', 'VTODO'] }],
    changes: async () => unseen.splice(0),
    forget: () => {
      unseen = [];
    },
    read: async (address) => files.has(address.name) && { ...address, bytes: files.get(address.name) },
    freeName: async (_, name) => name,
    put: async (address, bytes) => files.set(address.name, bytes) && { ...address, bytes },
    remove: async ({ name }) => files.delete(name),
  };
}

/** A refusal that names its cause is a right answer. Nothing is given then. */
async function orRefused(work) {
  try {
    return (await work()) ?? true;
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
  }
}

const described = (rows) => rows.map(({ title, start, end, due }) => `${start ?? due} ${end} ${title}`).sort();

async function checkEvents(bytes, choice) {
  const files = new Map([['a.ics', bytes]]);
  const open = () => withPlanner(new IcalEvents(backendOf(files), ACCESS));
  const listed = async () => (await open().find(RANGE)).rows;
  const rows = await listed();
  if (rows.length === 0) return;
  const { id, occurrence, start } = rows[choice % rows.length];
  const others = rows.filter((row) => row.id !== id || row.occurrence !== occurrence);
  const [event] = await open().get([{ id, occurrence }]);
  assert.equal(event?.start, start, 'A listed occurrence does not read by its id');

  const target = [{ id, occurrence }, { id, occurrence, future: occurrence !== undefined }, { id }][choice % 3];
  if (await orRefused(() => open().update(target, { notes: 'zq' })))
    assert.deepEqual(
      described(await listed()),
      described(rows),
      `New notes moved occurrences, in scope ${'abc'[choice % 3]}`,
    );
  else assert.deepEqual([...files], [['a.ics', bytes]], 'A refused edit changed the files');

  files.clear();
  files.set('a.ics', bytes);
  const before = await open().snapshot({ id, occurrence });
  if (!(await orRefused(() => open().delete({ id, occurrence })))) return;
  assert.deepEqual(described(await listed()), described(others), 'Deleting an occurrence did not delete just that');
  await open().restore(before);
  assert.deepEqual(described(await listed()), described(rows), 'Undoing a delete did not bring back just that');
}

async function checkReminders(bytes) {
  const files = new Map([['a.ics', bytes]]);
  const open = () => new IcalReminders(backendOf(files), ACCESS);
  const listed = async () => (await open().find({ includeCompleted: true })).rows;
  const rows = await listed();
  if (rows.length === 0) return;
  const [{ id }] = rows;
  assert.equal((await open().get([id])).length, 1, 'A listed reminder does not read by its id');
  if (await orRefused(() => open().update(id, { notes: 'zq' })))
    assert.deepEqual(described(await listed()), described(rows), 'New notes changed a reminder');
  await orRefused(() => open().update(id, { isCompleted: true }));
  assert.ok((await listed()).length >= rows.length, 'Completing a reminder lost one');
}

export async function check({ text, choice }) {
  const bytes = toBytes(text);
  await orRefused(() => assert.ok(serialize(parse(bytes)) === bytes, 'A file is not written back as it was read'));
  await orRefused(() => readCalendarFile(text));
  await checkEvents(bytes, choice);
  await checkReminders(bytes);
}
