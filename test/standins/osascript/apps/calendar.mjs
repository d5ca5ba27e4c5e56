// Calendar, over the stand-in EventKit's data file (EVENTKIT_STANDIN_DATA; see docs/contributing/helper.md), or else over a database.
// State: { lacksById?: true, readBackLagMs?: number, sent: [{ uid, email }], the invitations that went out }.
import { readJson, writeJson } from '../session.mjs';
import { appleError } from '../specifiers.mjs';
import calendarOverDatabase from './calendar-database.mjs';

/** A bare date is local midnight, and a time with no `Z` is on the clock of the item's zone. */
function dateOf(stamp, timeZone) {
  if (!stamp.includes('T')) return new Date(`${stamp}T00:00`);
  if (stamp.endsWith('Z') || !timeZone) return new Date(stamp);
  const wall = Date.parse(`${stamp}Z`);
  const offsetAt = (at) => Date.parse(`${new Date(at).toLocaleString('sv', { timeZone }).replace(' ', 'T')}Z`) - at;
  return new Date(wall - offsetAt(wall - offsetAt(wall)));
}

export default function calendar(state) {
  const path = process.env.EVENTKIT_STANDIN_DATA;
  if (!path) return calendarOverDatabase(state);
  const data = readJson(path);
  const field = (name) => ({ get: (object) => object[name] });
  const uidOf = (event) => event.series ?? event.id;
  const shownFrom = new Map();

  function invite(event, { email }) {
    const { readOnly, subscribed, birthdays } = data.calendars.find(({ id }) => id === event.calendar);
    if (readOnly || subscribed || birthdays) throw appleError(-10000);
    const attendee = { url: `mailto:${email}`, status: 'pending', role: 'required', type: 'person' };
    // Calendar does not look for duplicates.
    event.attendees = [...(event.attendees ?? []), attendee];
    state.sent = [...(state.sent ?? []), { uid: uidOf(event), email }];
    shownFrom.set(attendee, Date.now() + (state.readBackLagMs ?? 0));
    return attendee;
  }

  return {
    root: data,
    afterChange: () => writeJson(path, data),
    classes: {
      application: {
        elements: {
          calendars: { of: 'calendar', list: () => data.calendars.filter((c) => c.holds.includes('events')) },
        },
      },
      calendar: {
        properties: {
          name: field('title'),
          uid: {
            get() {
              throw appleError(-10000);
            },
          },
        },
        elements: {
          events: {
            of: 'event',
            list: ({ id }) => data.events.filter((event) => event.calendar === id),
            // It ignores which calendar is named.
            byId: (_calendar, uid) => (state.lacksById ? undefined : data.events.find(({ id }) => id === uid)),
          },
        },
      },
      event: {
        properties: {
          uid: { get: uidOf },
          summary: field('title'),
          startDate: { get: ({ start, timeZone }) => dateOf(start, timeZone) },
          recurrence: { get: ({ rules }) => rules?.[0] && `FREQ=${rules[0].frequency.toUpperCase()}` },
        },
        elements: {
          attendees: {
            of: 'attendee',
            list: ({ attendees = [] }) => attendees.filter((each) => (shownFrom.get(each) ?? 0) <= Date.now()),
            add: invite,
          },
        },
      },
      attendee: {
        properties: { email: { get: ({ url }) => url.replace(/^mailto:/, '') }, displayName: field('name') },
      },
    },
  };
}
