// One set of generated reminders and events, and the same set as each store keeps it.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { generator, SEED, scratchFolder } from './measure.mjs';

export const LISTS = ['Reminders', 'Work', 'Home', 'Errands', 'Ideas'];
export const CALENDARS = ['Calendar', 'Family'];
export const ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;
export const SEARCH_WORD = 'warranty';
export const SUBTASK = '0000000a';

/** @param {number} days from today */
export function day(days) {
  return new Intl.DateTimeFormat('en-CA').format(Date.now() + days * 86_400_000);
}

/** @param {(below: number) => number} random */
export function uuid(random) {
  return 'xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx'.replace(/x/g, () => random(16).toString(16).toUpperCase());
}

/** @typedef {{ id: string, title: string, list: string, isCompleted: boolean, priority: number, due?: string, notes?: string }} Reminder */
/** @typedef {{ id: string, title: string, calendar: string, start: string, end: string, notes?: string, location?: string, alarm?: number, rule?: string }} Event */

/**
 * Of each hundred, half are completed, two are open and due today, one is open and holds the search word,
 * and thirty have notes, ten of them with tags and a checklist. The first has a checklist.
 * @param {number} count
 * @returns {Reminder[]}
 */
export function reminders(count) {
  const { random, word } = generator(SEED);
  const days = Array.from({ length: 120 }, (_, index) => day(index < 60 ? index - 60 : index - 59));
  const checklist = ['a', 'b', 'c'].map((id) => `[ ] {${id.padStart(8, '0')}} ${word()} ${word()}`).join('\n');
  return Array.from({ length: count }, (_, index) => {
    const text = `Bring the ${word()} and ask about the ${word()} before Friday.`;
    const due = random(10) < 6 ? `${days[random(120)]}T09:00:00` : undefined;
    return {
      id: uuid(random),
      title: `${word()} the ${index % 100 === 36 ? SEARCH_WORD : word()} ${index}`,
      list: LISTS[random(LISTS.length)] ?? '',
      isCompleted: index % 2 === 1,
      priority: [1, 5, 9][random(6)] ?? 0,
      due: index % 50 === 20 ? `${day(0)}T17:00:00` : due,
      notes: [`[#home] [#soon]\n${text}\n\n---SUBTASKS---\n${checklist}\n---END SUBTASKS---`, text, text][index % 10],
    };
  });
}

/**
 * Five a day: this week first, and then ever further each way.
 * @param {number} count
 * @returns {Event[]}
 */
export function events(count) {
  const { random } = generator(SEED + 1);
  const titles = ['Stand-up', 'Design review', 'Lunch in the park', 'Supplier call', 'Write the report'];
  const days = Array.from({ length: Math.ceil(count / 5) }, (_, index) =>
    day(index < 7 ? index : index % 2 ? (5 - index) / 2 : index / 2 + 3),
  );
  return Array.from({ length: count }, (_, index) => {
    const slot = index % 5;
    const hour = `${days[Math.floor(index / 5)]}T${String(8 + 2 * slot).padStart(2, '0')}`;
    return {
      id: uuid(random),
      title: titles[slot] ?? '',
      calendar: CALENDARS[Number(slot === 2)] ?? '',
      start: `${hour}:00:00`,
      end: `${hour}:45:00`,
      ...(slot === 1 && { location: 'Room 2', notes: 'Bring the newest drawings.' }),
      ...(slot === 3 && { alarm: -900 }),
    };
  });
}

/** @param {Reminder | Event} item */
export function ics(item) {
  /** @type {(name: string, time?: string) => string | undefined} */
  const time = (name, value) => value && `${name};TZID=${ZONE}:${value.replace(/[-:]/g, '')}`;
  const type = 'list' in item ? 'VTODO' : 'VEVENT';
  const own =
    'list' in item
      ? [
          time('DUE', item.due),
          item.priority && `PRIORITY:${item.priority}`,
          `STATUS:${item.isCompleted ? 'COMPLETED' : 'NEEDS-ACTION'}`,
        ]
      : [
          time('DTSTART', item.start),
          time('DTEND', item.end),
          item.rule && `RRULE:${item.rule}`,
          item.location && `LOCATION:${item.location}`,
          item.alarm &&
            `BEGIN:VALARM\r\nACTION:DISPLAY\r\nDESCRIPTION:Soon\r\nTRIGGER:-PT${-item.alarm}S\r\nEND:VALARM`,
        ];
  const stamps = ['DTSTAMP', 'CREATED', 'LAST-MODIFIED'].map((name) => `${name}:20260301T120000Z`);
  const notes = item.notes && `DESCRIPTION:${item.notes.replaceAll('\n', '\\n')}`.replace(/.{74}(?=.)/g, '$&\r\n ');
  const lines = [
    'BEGIN:VCALENDAR',
    'VERSION:2.0',
    'PRODID:bench',
    `BEGIN:${type}`,
    `UID:${item.id}`,
    ...stamps,
    `SUMMARY:${item.title}`,
    notes,
    ...own,
    `END:${type}`,
    'END:VCALENDAR',
  ];
  return `${lines.filter(Boolean).join('\r\n')}\r\n`;
}

/**
 * @param {string} root
 * @param {Reminder | Event} item
 */
export function fileOf(root, item) {
  return join(root, 'list' in item ? item.list : item.calendar, `${item.id}.ics`);
}

/** @param {(Reminder | Event)[]} items */
export function localStore(items, root = scratchFolder()) {
  for (const name of [...LISTS, ...CALENDARS]) {
    mkdirSync(join(root, name), { recursive: true });
    writeFileSync(join(root, name, 'components'), LISTS.includes(name) ? 'VTODO' : 'VEVENT');
  }
  for (const item of items) writeFileSync(fileOf(root, item), ics(item));
  return { APPLE_EVENTS_HOME: scratchFolder(), APPLE_EVENTS_STORE: root };
}

/**
 * The helper on the stand-in EventKit, or nothing where that cannot be built.
 * @param {(Reminder | Event)[]} items
 */
export function standinStore(items) {
  let helper = '';
  try {
    const script = fileURLToPath(new URL('../../scripts/build-standin.sh', import.meta.url));
    helper = execFileSync(script, { encoding: 'utf8', stdio: 'pipe' }).trim().split('\n').at(-1) ?? '';
  } catch {
    console.log('\nThe helper is left out: `pnpm build:standin` does not work here.');
    return undefined;
  }
  const home = scratchFolder();
  // An event's id is its account's and its own, so the account has one as long as EventKit's.
  const source = uuid(generator(SEED).random);
  const pastYear = Array.from({ length: 365 }, (_, index) => day(-1 - index));
  const data = {
    sources: [{ id: source, title: 'iCloud', holds: ['events', 'reminders'] }],
    calendars: [...LISTS, ...CALENDARS].map((id) => ({
      id,
      title: id,
      source,
      holds: [LISTS.includes(id) ? 'reminders' : 'events'],
    })),
    // The completed ones were finished evenly over the past year.
    reminders: items.flatMap((item, index) => {
      if (!('list' in item)) return [];
      const completedAt = item.isCompleted ? `${pastYear[index % pastYear.length]}T12:00:00Z` : undefined;
      return { ...item, calendar: item.list, completed: item.isCompleted, completedAt, timeZone: item.due && ZONE };
    }),
    events: items.flatMap((item) =>
      'list' in item ? [] : { ...item, timeZone: ZONE, alarms: item.alarm && [{ offset: item.alarm }] },
    ),
  };
  writeFileSync(join(home, 'eventkit.json'), JSON.stringify(data));
  return {
    APPLE_EVENTS_HOME: home,
    APPLE_EVENTS_STORE: 'eventkit',
    APPLE_EVENTS_HELPER: helper,
    EVENTKIT_STANDIN_DATA: join(home, 'eventkit.json'),
  };
}
