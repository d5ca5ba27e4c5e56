/** A server whose clock the test sets, and a week of invented events to plan around. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** A Wednesday morning in New York. The clocks go forward on the Sunday after. */
export const NOW = '2027-03-10T10:20:00-05:00';
export const WEEK = { startDate: '2027-03-08', endDate: '2027-03-14' };

/** Settings under which the product's clock stands at `now`. */
export function clockAt(now = NOW) {
  return { NODE_OPTIONS: `--import=data:text/javascript,Date.now=()=>${Date.parse(now)}` };
}

/** `when` is as in "10 09:00-10:30", in March 2027. */
export function event(title, when, more = {}) {
  const [, day, from, to] = /^(\d\d) (.+)-(.+)$/.exec(when);
  return { title, startDate: `2027-03-${day}T${from}`, endDate: `2027-03-${day}T${to}`, ...more };
}

export const addEvents = (server, items, more) => server.call('calendar_events', { action: 'create', items, ...more });
export const addReminders = (server, items) => server.call('reminders_tasks', { action: 'create', items });

/** Puts a file into the local store, as another program would. */
export function addFile(env, folder, name, lines) {
  const path = join(env.APPLE_EVENTS_HOME, 'store', folder);
  mkdirSync(path, { recursive: true });
  const body = [
    'BEGIN:VCALENDAR',
    'VERSION:2.0',
    'BEGIN:VEVENT',
    `UID:${name}`,
    ...lines,
    'END:VEVENT',
    'END:VCALENDAR',
  ];
  writeFileSync(join(path, `${name}.ics`), `${body.join('\r\n')}\r\n`);
}

/** Records as short lines, such as "free 12:00-13:00". */
export function outline(records) {
  const clock = (date) => date.slice(11, 16) || 'day';
  return records.map(({ kind, title, count, startDate, endDate }) =>
    [kind, title ?? count, !title && startDate && `${clock(startDate)}-${clock(endDate)}`].filter(Boolean).join(' '),
  );
}

export async function fillWeek(server) {
  const colors = { Work: '#3B82F6', Home: '#F59E0B', Health: '#A855F7' };
  for (const [name, color] of Object.entries(colors))
    await server.call('calendar_calendars', { action: 'create', name, color });
  const [home, health] = [{ targetCalendar: 'Home' }, { targetCalendar: 'Health' }];
  const events = [
    event('Stand-up', '08 09:00-09:30', { recurrence: { frequency: 'daily', occurrenceCount: 5 } }),
    event('Sprint planning', '08 10:00-11:30', { location: 'Room 4' }),
    event('Write the launch brief', '08 13:30-16:00'),
    event('Swim', '09 08:00-09:00', health),
    event('Customer interviews', '09 11:00-13:00', { location: 'Video call' }),
    event('Hiring panel', '09 15:00-16:30'),
    event('Design review', '10 11:00-12:30', { location: 'Room 2' }),
    event('Budget check-in', '10 14:00-15:30'),
    event('Dentist', '10 15:00-16:00', health),
    event('Team lunch', '11 12:00-13:00', { location: 'Noodle bar' }),
    event('Roadmap talk', '11 15:30-17:00'),
    event('Piano lesson', '11 17:00-18:00', home),
    event('Release 2.4', '12 10:00-12:00'),
    event('Demo and retro', '12 15:00-16:30'),
    event('Farmers market', '13 09:00-10:30', home),
    event('Hike the ridge trail', '13 12:00-16:00', health),
    event('Brunch', '14 11:00-13:00', home),
    { title: 'Bins out', startDate: '2027-03-09', ...home },
    { title: 'Launch day', startDate: '2027-03-12' },
  ];
  await addEvents(server, events, { targetCalendar: 'Work' });
  await addReminders(server, [
    { title: 'Renew passport', dueDate: '2027-03-01', priority: 1 },
    { title: 'Return library books', dueDate: '2027-03-05' },
    { title: 'Send invoice', dueDate: '2027-03-10T16:30', priority: 1 },
    { title: 'Book train', dueDate: '2027-03-11' },
    { title: 'Pay rent', dueDate: '2027-03-12' },
    { title: 'Water plants', dueDate: '2027-03-14' },
  ]);
}
