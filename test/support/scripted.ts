/** A Mac for the scripted store: generated databases, and a stand-in `osascript` that writes to them. */

import { calendarStore } from './calendar-store.mjs';
import { isIdOf } from './ids.ts';
import { onMac, standInOsascript } from './osascript.ts';
import { tempFolder } from './product.ts';
import { idOf, remindersStore } from './reminders-store.mjs';

const macs = new Map();

/** It starts with the list `Reminders` and the calendar `Calendar`. The options go to both generators. */
export function scriptedMac(options) {
  const library = tempFolder();
  const [reminders, calendars, osascript] = [
    remindersStore(library, options),
    calendarStore(library, options),
    standInOsascript(),
  ];
  const env = { APPLE_EVENTS_STORE: 'scripted', APPLE_EVENTS_LIBRARY: library, ...osascript.env };
  const mac = {
    library,
    env,
    osascript,
    reminders,
    calendars,
    list: reminders.addList('Reminders'),
    calendar: calendars.addCalendar('Calendar'),
  };
  macs.set(library, mac);
  return mac;
}

const macOf = (env) => macs.get(env.APPLE_EVENTS_LIBRARY);

export const scripted = {
  name: 'scripted',
  skip: onMac,
  /** Each write starts a process, so tests of hundreds leave it out. */
  isSlow: true,
  runs: 2,
  /** The product's own names for what it refuses, and three more for what it does in another way. */
  lacks: [
    ...['alarms', 'places', 'zones', 'availability', 'occurrenceWrites', 'seriesRemoval', 'calendarWrites'],
    ...['reminderUrl', 'reminderStart', 'reminderRules', 'collectionColors'],
    ...['stableIds', 'distantDates', 'defaultCalendar'],
  ],
  open: async () => scriptedMac().env,
  addAttendee(env, shownId, address) {
    const { calendars } = macOf(env);
    const id = calendars.all('SELECT UUID FROM CalendarItem').find(({ UUID }) => isIdOf(UUID, shownId)).UUID;
    calendars.addAttendee(id, address);
    calendars.set(id, { organizer_id: calendars.addAttendee(id, `host.${address}`, { entity_type: 8 }) });
  },
  /** Gives a reminder a native tag and a parent. */
  addStructure(env, { id, hiddenParent, text }) {
    const { reminders } = macOf(env);
    const stored = reminders.all('SELECT ZIDENTIFIER FROM ZREMCDREMINDER').map(idOf);
    const [child, parent] = [id, hiddenParent].map((shown) => stored.find((each) => isIdOf(each, shown)));
    reminders.addTag(child, text);
    reminders.nest(child, parent);
  },
  addCollection: (env, tool, name) =>
    tool === 'reminders_lists' ? macOf(env).reminders.addList(name) : macOf(env).calendars.addCalendar(name),
  removeCollection(env, tool, id) {
    const { reminders, calendars } = macOf(env);
    if (tool === 'reminders_lists') reminders.set('ZREMCDBASELIST', id, { ZMARKEDFORDELETION: 1 });
    else calendars.all('DELETE FROM Calendar WHERE UUID = ?', id);
    return id;
  },
};
