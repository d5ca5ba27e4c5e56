// A generated year of a busy consultant's data: reminders in a local folder, and events on a mock CalDAV account.
import { writeFileSync } from 'node:fs';
import { OWNER } from '../../test/standins/icloud/account.mjs';
import { startICloud } from '../../test/standins/icloud/server.mjs';
import { day, fileOf, ics, localStore, uuid } from './data.mjs';
import { generator, SEED } from './measure.mjs';

/** @typedef {import('./data.mjs').Reminder & { completedOn?: string, lines?: string[] }} Reminder */
/** @typedef {import('./data.mjs').Event & { minutes: number, guest?: string, myStatus?: string, link?: string, isEdited?: boolean }} Event */

const CLIENTS = ['Acme', 'Globex', 'Initech'];
const CALENDARS = [...CLIENTS, 'Work', 'Family'];
const TOPICS = ['Planning', 'Design review', 'Budget call', 'Workshop', 'Status update', 'Interview'];
const CHORES = ['Pay the invoice', 'Book a room', 'Renew the licence', 'Send the slides', 'Order paper', 'Fix the tap'];
const HOME = [
  'BEGIN:VALARM',
  'ACTION:DISPLAY',
  'DESCRIPTION:Soon',
  'TRIGGER;VALUE=DATE-TIME:19760401T005545Z',
  'X-APPLE-PROXIMITY:ARRIVE',
  'X-APPLE-STRUCTURED-LOCATION;VALUE=URI;X-APPLE-RADIUS=100;X-TITLE=Home:geo:52.37,4.89',
  'END:VALARM',
];

/** The seven days before today hold 26 of the 1,000 that are completed. Six open ones are overdue, and four due today. */
function reminders() {
  const { random } = generator(SEED + 2);
  /** @type {(index: number, more: Partial<Reminder>) => Reminder} */
  const reminder = (index, more) => ({
    id: uuid(random),
    title: `${CHORES[random(CHORES.length)]} ${index}`,
    list: ['Work', 'Home', 'Errands'][random(3)] ?? '',
    isCompleted: false,
    priority: index % 10 === 0 ? 1 : 0,
    ...more,
  });
  const done = Array.from({ length: 1_000 }, (_, index) => {
    const completedOn = day(index < 26 ? -1 - random(7) : -8 - random(357));
    return reminder(index, { isCompleted: true, completedOn, due: index % 3 ? undefined : `${completedOn}T09:00:00` });
  });
  const open = Array.from({ length: 80 }, (_, index) => {
    const days = index < 6 ? -1 - random(9) : index < 10 ? 0 : 3 + random(60);
    return reminder(1_000 + index, { due: index < 50 ? `${day(days)}T23:59:00` : undefined });
  });
  return [...done, ...open, reminder(0, { title: 'Water the plants', priority: 0, lines: HOME })];
}

/** Five a day for 400 days, of which 100 are to come. Every third has a guest and a link. */
function events() {
  const { random } = generator(SEED + 3);
  /** @type {Event[]} */
  const all = Array.from({ length: 2_000 }, (_, index) => {
    const days = Math.floor(index / 5) - 300;
    const hour = `${day(days)}T${String(8 + 2 * (index % 5)).padStart(2, '0')}`;
    const minutes = [30, 45, 50][random(3)] ?? 0;
    const calendar = CALENDARS[random(CALENDARS.length)] ?? '';
    const isCall = index % 3 === 0;
    return {
      id: uuid(random),
      title: TOPICS[random(TOPICS.length)] ?? '',
      calendar,
      start: `${hour}:00:00`,
      end: `${hour}:${minutes}:00`,
      minutes,
      ...(isCall &&
        days > 1 && { guest: `${calendar.toLowerCase()}@example.com`, myStatus: days < 9 ? 'pending' : 'accepted' }),
      ...(isCall && days < 0 && { guest: `${calendar.toLowerCase()}@example.com`, myStatus: 'accepted' }),
      ...(isCall && {
        link: `https://zoom.us/j/${1_000_000 + index}`,
        notes: `Join: https://zoom.us/j/${1_000_000 + index}`,
      }),
      isEdited: index === 1_600 || index === 1_700,
    };
  });
  for (const index of [501, 1_951]) Object.assign(all[index] ?? {}, { title: 'Dentist' });
  return all;
}

/** @type {(text: string, lines: (string | false | undefined)[]) => string} */
const withLines = (text, lines) =>
  text.replace(/END:V(TODO|EVENT)/, (end) => [...lines.filter(Boolean), end].join('\r\n'));

/** @param {Date} date */
const stamp = (date) => date.toISOString().replace(/[-:]|\.\d+/g, '');

export async function busyYear() {
  const year = { reminders: reminders(), events: events() };
  const env = localStore([]);
  for (const item of year.reminders) {
    const completed = item.completedOn && `COMPLETED:${stamp(new Date(`${item.completedOn}T12:00`))}`;
    writeFileSync(fileOf(env.APPLE_EVENTS_STORE, item), withLines(ics(item), [completed, ...(item.lines ?? [])]));
  }
  const cloud = await startICloud();
  for (const name of CALENDARS) cloud.account.addCalendar(name, name, 'VEVENT');
  for (const event of year.events) {
    const answer = event.myStatus === 'pending' ? 'NEEDS-ACTION' : 'ACCEPTED';
    const people = event.guest ? [`ORGANIZER:mailto:${event.guest}`, `ATTENDEE;PARTSTAT=${answer}:${OWNER}`] : [];
    const modified = event.isEdited ? `LAST-MODIFIED:${stamp(new Date())}` : 'LAST-MODIFIED:20200101T000000Z';
    cloud.account.set(
      event.calendar,
      `${event.id}.ics`,
      withLines(ics(event), people).replace(/LAST-MODIFIED:\w+/, modified),
    );
  }
  return { ...year, env: { ...env, ...cloud.env }, cloud };
}

/** @typedef {Awaited<ReturnType<typeof busyYear>>} Year */
