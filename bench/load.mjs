// Mixed calls from four servers on one store: nothing may be lost, and memory and open files must stay flat.
// Usage: pnpm bench load [calls] [local|eventkit]
import { existsSync, readFileSync } from 'node:fs';
import { day, events, localStore, reminders, SUBTASK, standinStore } from './support/data.mjs';
import { generator, SEED, table, timed, usageOf } from './support/measure.mjs';
import { connect, using } from './support/product.mjs';

const CALLS = Number(process.argv[2] ?? 50_000);
const SERVERS = 4;
const KEPT = 50;
const TASKS = 'reminders_tasks';

const existing = reminders(1_000);
const shared = existing[0]?.id;
/** Appends are spread over these, so that no note grows long enough to be what is measured. */
const notebooks = existing.slice(1, 1 + Math.ceil(CALLS / 100)).map(({ id }) => id);
const env = (process.argv[3] === 'eventkit' ? standinStore : localStore)([...existing, ...events(500)]);
if (!env) process.exit(1);

/** What each acknowledged write says that the store must hold. */
const expected = { titles: new Map(), toggles: 0, lines: 0 };

/**
 * @param {import('./support/product.mjs').Server} server
 * @param {number} seed
 */
function caller({ call }, seed) {
  const { random, word } = generator(seed);
  /** @type {string[]} */
  const own = [];
  const create = async () => {
    const title = `Load ${word()}`;
    const id = (await call(TASKS, { action: 'create', title, dueDate: day(random(5)) })).records[0]?.id;
    own.push(id);
    expected.titles.set(id, title);
    const [oldest] = own.length > KEPT ? own.splice(0, 1) : [];
    if (oldest) expected.titles.delete((await call(TASKS, { action: 'delete', id: oldest })).records[0]?.id);
  };
  const rename = async () => {
    const [id, title] = [own[random(own.length)], `Load ${word()}`];
    if (!id) return;
    const { changeId } = await call(TASKS, { action: 'update', id, title });
    if (random(4) === 0) await call('history', { action: 'undo', id: changeId });
    else expected.titles.set(id, title);
  };
  const toggle = async () => {
    await call('reminders_subtasks', { action: 'toggle', reminderId: shared, subtaskId: SUBTASK });
    expected.toggles++;
  };
  const append = async () => {
    // All servers append to the same one for a while, so that their writes still collide.
    const id = notebooks[Math.floor(expected.lines++ / 10) % notebooks.length];
    await call(TASKS, { action: 'update', id, appendNote: '+' });
  };
  const reads = [
    () => call(TASKS, { action: 'read', dueWithin: 'today' }),
    () => call(TASKS, { action: 'read', search: word().slice(0, 3) }),
    () => call(TASKS, { action: 'read', id: existing[random(existing.length)]?.id }),
    () => call('calendar_events', { action: 'read', startDate: day(random(60) - 30) }),
    () => call('planner', { action: 'agenda' }),
    () => call('planner', { action: 'free_slots' }),
  ];
  const all = [create, rename, toggle, append, ...reads];
  return () => all[random(all.length)]?.();
}

/** @param {number} pid */
function childrenOf(pid) {
  const path = `/proc/${pid}/task/${pid}/children`;
  return existsSync(path) ? readFileSync(path, 'utf8').split(' ').filter(Boolean).map(Number) : [];
}

const servers = await Promise.all(Array.from({ length: SERVERS }, () => connect(env)));
const callers = servers.map((server, index) => caller(server, SEED + index));
const row = table(`${CALLS.toLocaleString('en-US')} mixed calls from ${SERVERS} servers`, [
  'Calls so far',
  'Calls a second',
  'Most memory in a server, MiB',
  'Most open files',
]);
/** @type {number[]} */
const rates = [];
for (let tenth = 1; tenth <= 10; tenth++) {
  const time = await timed(() =>
    Promise.all(
      callers.map(async (next) => {
        for (let count = 0; count < CALLS / 10 / SERVERS; count++) await next();
      }),
    ),
  );
  rates.push(1 / time);
  const usage = servers.map(({ pid }) => usageOf(pid));
  row(
    (tenth * CALLS) / 10,
    (100 * CALLS) / time,
    Math.max(...usage.map(({ memoryMiB }) => memoryMiB)),
    Math.max(...usage.map(({ openFiles }) => openFiles)),
  );
}
console.log(
  `\nThe last tenth ran at ${((rates[9] ?? 0) / (rates[0] ?? 0)).toFixed(2)} of the first; the target is 0.9.`,
);
const pids = servers.flatMap(({ pid }) => [pid, ...childrenOf(pid)]);
await Promise.all(servers.map(({ close }) => close()));

const faults = await using(connect(env), async ({ call }) => {
  const stored = new Map();
  for (let page, cursor; !page || cursor; cursor = page.nextCursor) {
    page = await call(TASKS, { action: 'read', search: 'Load ', cursor });
    for (const { id, title } of page.records) if (title.startsWith('Load ')) stored.set(id, title);
  }
  const read = async (/** @type {string | undefined} */ id) => (await call(TASKS, { action: 'read', id })).records[0];
  let notes = '';
  for (const id of notebooks) notes += (await read(id))?.notes ?? '';
  const isTicked = (await read(shared))?.subtasks[0].isCompleted;
  const history = await timed(() => call('history', { action: 'read' }));
  console.log(`\nListing history afterwards took ${Math.round(history)} ms.`);
  return {
    'reminders lost, wrong or left behind': [...new Set([...stored.keys(), ...expected.titles.keys()])].filter(
      (id) => stored.get(id) !== expected.titles.get(id),
    ).length,
    'appended lines lost': expected.lines - (notes.split('+').length - 1),
    'ticks wrong': Number(Boolean(isTicked) !== (expected.toggles % 2 === 1)),
    'processes left': pids.filter((pid) => existsSync(`/proc/${pid}`)).length,
  };
});
console.log(
  `${Object.entries(faults)
    .map(([name, count]) => `${count} ${name}`)
    .join('; ')}.`,
);
process.exitCode = Number(Object.values(faults).some(Boolean));
