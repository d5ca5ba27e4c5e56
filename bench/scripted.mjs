// Reading the scripted store over stdio, against a bare SQL query for the same rows.
// Usage: pnpm bench scripted [events] [reminders]
import { calendarStore } from '../test/support/calendar-store.mjs';
import { remindersStore } from '../test/support/reminders-store.mjs';
import { DAY, midnight, toApple } from '../test/support/wall-time.mjs';
import { settingsFor } from './support/apps.mjs';
import { generator, SEED, scratchFolder, shown, sqlTable, timed } from './support/measure.mjs';
import { connect } from './support/product.mjs';

const [eventCount = 50_000, reminderCount = 10_000] = process.argv.slice(2).map(Number);
const { random, word } = generator(SEED);
const library = scratchFolder();
const today = midnight(Date.now());
const iso = (/** @type {number} */ at) => new Date(at).toISOString();
const day = (/** @type {number} */ at) => iso(at).slice(0, 10);
const words = (/** @type {number} */ length) => Array.from({ length }, word).join(' ');

const calendar = calendarStore(library, { cacheZone: 'UTC' });
calendar.together(() => {
  const calendars = Array.from({ length: 8 }, () => calendar.addCalendar(word()));
  for (let count = 0; count < eventCount; count++) {
    const at = today + (random(1400) - 700) * DAY + (14 + random(24)) * 1_800_000;
    const times = random(10) === 0 ? { start: day(at) } : { start: iso(at), end: iso(at + 3_600_000), zone: 'UTC' };
    const id = calendar.addEvent(calendars[random(8)], words(3), {
      ...times,
      description: random(4) === 0 ? words(20) : undefined,
      place: random(4) === 0 ? { title: words(2) } : undefined,
      rule: random(500) === 0 ? 'FREQ=WEEKLY;COUNT=40' : undefined,
    });
    for (let guests = random(10) === 0 ? 3 : 0; guests > 0; guests--) calendar.addAttendee(id, `${word()}@example.com`);
  }
});

const reminders = remindersStore(library);
const lists = Array.from({ length: 12 }, () => reminders.addList(word()));
reminders.together(() => {
  let parent;
  for (let count = 0; count < reminderCount; count++) {
    const at = today + (random(365) - 180) * DAY + random(24) * 3_600_000;
    const due = [undefined, day(at), at][random(3)];
    const id = reminders.addReminder(lists[Math.floor((12 * count) / reminderCount)], words(3), {
      ...{ due, zone: 'UTC', alerts: due === at ? [at] : [], ZCOMPLETED: Number(random(3) === 0) },
      ...{ ZFLAGGED: Number(random(30) === 0), tags: random(10) === 0 ? [`tag${random(20)}`] : [] },
      ZNOTES: random(4) === 0 ? words(12) : undefined,
      parent: random(15) === 0 ? parent : undefined,
    });
    if (random(5) === 0) parent = id;
  }
});

const settings = { ...settingsFor('reminders,calendar', library), APPLE_EVENTS_STORE: 'scripted', TZ: 'UTC' };
const EVENTS = `SELECT DISTINCT i.UUID, i.summary, i.description, i.all_day, c.title,
    COALESCE(o.occurrence_start_date, o.occurrence_date) AS starts, o.occurrence_end_date AS ends
  FROM OccurrenceCache o JOIN CalendarItem i ON i.ROWID = o.event_id JOIN Calendar c ON c.ROWID = i.calendar_id`;
const { call, close } = await connect(settings);
const week = {
  prepare: () => today + (random(1000) - 500) * DAY,
  ours: (/** @type {number} */ from) =>
    call('calendar_events', { action: 'read', startDate: day(from), endDate: day(from + 6 * DAY) }),
};
const eventsWhere = (/** @type {string} */ test) => (/** @type {number} */ from) =>
  calendar.all(`${EVENTS} WHERE ${test} ORDER BY starts`, { from: toApple(from), to: toApple(from + 7 * DAY) });
const first = await timed(() => week.ours(today));
const compare = sqlTable(`The scripted store: ${shown(eventCount)} events and ${shown(reminderCount)} reminders`, 2);
await compare('A week, against a query by overlap', {
  ...week,
  bare: eventsWhere('starts < :to AND (ends > :from OR starts >= :from)'),
});
await compare("A week, against one by the cache's day index", {
  ...week,
  bare: eventsWhere('o.day >= :from AND o.day < :to'),
});

const dueToday = {
  bare: () =>
    reminders.all(
      `SELECT hex(r.ZIDENTIFIER), r.ZTITLE, r.ZNOTES, r.ZDUEDATE, r.ZALLDAY, r.ZPRIORITY, r.ZFLAGGED, l.ZNAME
       FROM ZREMCDREMINDER r JOIN ZREMCDBASELIST l ON l.Z_PK = r.ZLIST
       WHERE r.ZDUEDATE >= ? AND r.ZDUEDATE < ? AND r.ZCOMPLETED = 0 AND r.ZMARKEDFORDELETION = 0 ORDER BY r.ZDUEDATE`,
      ...[today, today + DAY].map(toApple),
    ),
  ours: () => call('reminders_tasks', { action: 'read', dueWithin: 'today' }),
};
await compare('Due today', dueToday);
await compare('Due today, just after a commit', {
  ...dueToday,
  prepare: () => reminders.addReminder(lists[0], word()),
});
const byTag = await timed(() => call('reminders_tasks', { action: 'read', filterTags: ['tag1'] }));
console.log(`\nThe first call: ${shown(first)} ms. One search of every reminder by a native tag: ${shown(byTag)} ms.`);
await close();
