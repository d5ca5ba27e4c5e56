// Many writes in one call, at two sizes: ten times the work may cost twelve times the time.
// Usage: pnpm bench bulk [events to import]
import { events, ics, localStore, reminders, standinStore } from './support/data.mjs';
import { shown, table, timed } from './support/measure.mjs';
import { connect, using } from './support/product.mjs';

const IMPORTED = Number(process.argv[2] ?? 5_000);
const TASKS = 'reminders_tasks';

/** @param {string[]} texts */
const joined = (texts) => texts.join('').replace(/END:VCALENDAR\r\n.*?(?=BEGIN:VEVENT)/gs, '');

/** @param {number} count */
async function importingThroughHelper(count) {
  const env = standinStore([]);
  if (!env) return {};
  const file = joined(events(count).map(ics));
  return using(connect(env), async ({ call }) => ({
    'Import events through the helper': await timed(() => call('calendar_events', { action: 'import', ics: file })),
  }));
}

/** @param {number} count */
async function importing(count) {
  const file = joined(events(count).map(ics));
  return using(connect(localStore([])), async ({ call }) => {
    let id;
    const write = async () => {
      id = (await call('calendar_events', { action: 'import', ics: file, targetCalendar: 'Calendar' })).changeId;
    };
    const imported = await timed(write);
    return {
      'Import events': imported,
      'Undo the import': await timed(() => call('history', { action: 'undo', id })),
    };
  });
}

/** @param {number} count */
function inBulk(count) {
  return using(connect(localStore(reminders(10_000))), async ({ call }) => {
    const items = Array.from({ length: count }, (_, index) => ({ title: `Bulk ${index}` }));
    const ids = reminders(count).map(({ id }) => id);
    let id;
    const remove = async () => {
      id = (await call(TASKS, { action: 'delete', ids })).changeId;
    };
    await call(TASKS, { action: 'create', title: 'First' });
    return {
      'Create among 10,000 reminders': await timed(() => call(TASKS, { action: 'create', items })),
      Update: await timed(() => call(TASKS, { action: 'update', ids, title: 'Changed' })),
      Delete: await timed(remove),
      'Undo the delete': await timed(() => call('history', { action: 'undo', id })),
    };
  });
}

const row = table('Bulk writes on the local store', ['Work', 'Items', 'ms', 'A tenth, ms', 'Ratio']);
for (const [work, count] of [
  [importing, IMPORTED],
  [importingThroughHelper, 1_300],
  [inBulk, 500],
]) {
  const [tenth, whole] = [await work(count / 10), await work(count)];
  for (const [name, time] of Object.entries(whole)) row(name, shown(count), time, tenth[name], time / tenth[name]);
}
