// Calendar, over the generated database under APPLE_EVENTS_LIBRARY. Its state is as in calendar.mjs.
import { calendarStore, ruleText } from '../../../support/calendar-store.mjs';
import { DAY, fromApple, instantAt, macZone, midnight, toApple, wallAt } from '../../../support/wall-time.mjs';
import { appleError } from '../specifiers.mjs';

function fail(number = -10000) {
  throw appleError(number);
}

export default function calendarOverDatabase(state) {
  const store = calendarStore(process.env.APPLE_EVENTS_LIBRARY);
  const isWritable = ({ flags, subcal_url }) => !(flags & 1) && !subcal_url;
  const rowOf = ({ UUID }) => store.item(UUID) ?? fail(-1728);
  const write = (event, columns) => store.together(() => store.set(event.UUID, columns));
  const string = (value) => (typeof value === 'string' ? value : fail(-1700));
  const text = (name) => ({
    get: (event) => rowOf(event)[name],
    set: (event, value) => write(event, { [name]: string(value) || null }),
  });
  /** An all-day end reads as 23:59:59 local. */
  const instantOf = (row, name) =>
    row.start_tz === '_float' ? instantAt(fromApple(row[name]), macZone()) : fromApple(row[name]);
  const dayOf = (at, name) => toApple(midnight(wallAt(at, macZone())) + (name === 'end_date' ? DAY - 1000 : 0));

  /** Each assignment is saved and checked alone, and an all-day event rounds it to a day. */
  const date = (name) => ({
    get: (event) => new Date(instantOf(rowOf(event), name)),
    set(event, value) {
      const [row, at] = [rowOf(event), value instanceof Date ? +value : fail(-1700)];
      const seconds = row.all_day ? dayOf(at, name) : toApple(row.start_tz === '_float' ? wallAt(at, macZone()) : at);
      const { start_date, end_date } = { ...row, [name]: seconds };
      if (start_date > end_date) fail();
      write(event, { [name]: seconds });
    },
  });

  function setAllDay(event, isAllDay) {
    const row = rowOf(event);
    if (isAllDay === Boolean(row.all_day)) return;
    const moved = (name) => (isAllDay ? dayOf(instantOf(row, name), name) : toApple(instantOf(row, name)));
    const zone = isAllDay ? '_float' : macZone();
    write(event, {
      all_day: +isAllDay,
      start_date: moved('start_date'),
      end_date: moved('end_date'),
      start_tz: zone,
      end_tz: zone,
    });
  }

  function addEvent(calendar, { summary, startDate, endDate, ...rest }) {
    if (!isWritable(calendar) || Object.keys(rest).length > 0 || !(startDate <= endDate)) fail();
    return store.together(() =>
      store.item(
        store.addEvent(calendar.UUID, summary, { start: startDate.toISOString(), end: endDate.toISOString() }),
      ),
    );
  }

  function invite(event, { email }) {
    state.sent = [...(state.sent ?? []), { uid: event.UUID, email }];
    store.addAttendee(event.UUID, email);
    return { email };
  }

  return {
    root: {},
    // A series stays, with no error.
    commands: {
      delete: (event) => void (rowOf(event).has_recurrences || store.together(() => store.remove(event.UUID))),
    },
    classes: {
      application: { elements: { calendars: { of: 'calendar', list: () => store.all('SELECT * FROM Calendar') } } },
      calendar: {
        properties: {
          name: { get: ({ title }) => (title === 'DEFAULT_CALENDAR_NAME' ? 'Calendar' : title) },
          writable: { get: isWritable },
          uid: { get: () => fail() },
        },
        elements: {
          events: {
            of: 'event',
            list: ({ ROWID }) => store.all('SELECT * FROM CalendarItem WHERE calendar_id = ?', ROWID),
            // It ignores which calendar is named.
            byId: (_calendar, uid) => (state.lacksById ? undefined : store.item(uid)),
            add: addEvent,
          },
        },
      },
      event: {
        properties: {
          // An edited occurrence shares its series' uid.
          uid: {
            get: (event) =>
              store.get('SELECT UUID FROM CalendarItem WHERE ROWID = ?', event.orig_item_id)?.UUID ?? event.UUID,
          },
          summary: text('summary'),
          description: text('description'),
          url: text('url'),
          location: {
            set: (event, title) =>
              write(event, { location_id: string(title) ? store.insert('Location', { title }) : 0 }),
          },
          startDate: date('start_date'),
          endDate: date('end_date'),
          alldayEvent: { get: (event) => rowOf(event).all_day === 1, set: setAllDay },
          recurrence: {
            get: ({ UUID }) => store.ruleOf(UUID) && ruleText(store.ruleOf(UUID)),
            // It cannot be cleared.
            set: ({ UUID }, rule) => string(rule) && store.together(() => store.setRule(UUID, rule)),
          },
          excludedDates: { get: () => [new Date('1903-12-31')], set: () => fail() },
        },
        elements: {
          attendees: {
            of: 'attendee',
            list: ({ ROWID }) =>
              store.all('SELECT email FROM Participant WHERE owner_id = ? AND entity_type = 7', ROWID),
            add: invite,
          },
        },
      },
      attendee: { properties: { email: { get: ({ email }) => email } } },
    },
  };
}
