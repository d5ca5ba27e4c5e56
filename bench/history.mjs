// A long history against a short one, and the largest changes on a 256 MiB heap.
// Usage: pnpm bench history [entries] [events to import] [long notes]
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { SMALL_HEAP } from '../test/faults/over-limits.mjs';
import { events, ics, localStore, reminders } from './support/data.mjs';
import { inTurns, shown, table, timed, usageOf } from './support/measure.mjs';
import { command, connect, using } from './support/product.mjs';

const [ENTRIES = 1_000, IMPORTED = 20_000, NOTES = 500] = process.argv.slice(2).map(Number);
const SHORT = 20;
const TASKS = 'reminders_tasks';
const NEWEST = { action: 'read', limit: 1 };

/** @typedef {import('./support/product.mjs').Server} Server */

/**
 * Two real creates, in two lists, are copied under earlier ids as creates of other items. A last write indexes them.
 * @param {number} count
 */
function withHistory(count) {
  const env = localStore([]);
  const pathOf = (/** @type {string} */ id) => join(env.APPLE_EVENTS_HOME, 'journal', `${id}.jsonl`);
  return using(connect(env), async ({ call }) => {
    const create = (/** @type {string} */ targetList) =>
      call(TASKS, { action: 'create', title: 'Milk', targetList, detail: true });
    const changes = [await create('Work'), await create('Home')];
    for (let back = 1; back < count - 2; back++) {
      const { changeId = '', records = [] } = changes[back % 2] ?? {};
      const id =
        (Number.parseInt(changeId.slice(0, 9), 36) - back * 1_000).toString(36).padStart(9, '0') + changeId.slice(9);
      const text = readFileSync(pathOf(changeId), 'utf8')
        .replaceAll(changeId, id)
        .replaceAll(records[0]?.storeId, `item-${id}`);
      writeFileSync(
        pathOf(id),
        text.replace(/^(.*),"crc":\d+}$/gm, (_, line) => `${line},"crc":${crc32(line)}}`),
      );
    }
    await create('Work');
    return env;
  });
}

/** @type {Record<string, (server: Server) => Promise<number>>} */
const WARM = {
  'history read, limit 1': ({ call }) => timed(() => call('history', NEWEST)),
  'The same, just after a write': async ({ call }) => {
    await call(TASKS, { action: 'create', title: 'Eggs', targetList: 'Work' });
    return timed(() => call('history', NEWEST));
  },
  'history read with a search': ({ call }) => timed(() => call('history', { ...NEWEST, search: 'milk' })),
  undo: async ({ call }) => {
    const { changeId } = await call(TASKS, { action: 'create', title: 'Eggs', targetList: 'Work' });
    return timed(() => call('history', { action: 'undo', id: changeId }));
  },
};

const histories = [await withHistory(SHORT), await withHistory(ENTRIES)];
const compare = table('A short history and a long one, in ms', ['Call', `${SHORT} changes`, shown(ENTRIES)]);
for (const [suffix, settings] of /** @type {const} */ ([
  ['', {}],
  [', with an allowlist', { REMINDERS_LISTS: 'Work' }],
])) {
  const all = histories.map((env) => ({ ...env, ...settings }));
  /** @type {(name: string, rounds: number, measures: (() => Promise<number>)[]) => Promise<void>} */
  const race = async (name, rounds, measures) => {
    const [short = 0, long = 0] = await inTurns(rounds, ...measures);
    compare(name + suffix, short, long);
  };
  await race(
    'history read as the first call of a server',
    5,
    all.map((env) => () => using(connect(env), ({ call }) => timed(() => call('history', NEWEST)))),
  );
  await race(
    'history read at the command line',
    5,
    all.map((env) => () => timed(() => command(env, 'history', 'read', '--limit', '1'))),
  );
  const servers = await Promise.all(all.map((env) => connect(env)));
  for (const [name, measure] of Object.entries(WARM))
    await race(
      name,
      21,
      servers.map((server) => () => measure(server)),
    );
  await Promise.all(servers.map(({ close }) => close()));
}

const row = table('On a 256 MiB heap, each in a new server', ['Call', 'ms', 'Peak memory, MiB']);

/** @type {(name: string, env: object, tool: string, input: Record<string, unknown>) => Promise<string | undefined>} */
const onSmallHeap = (name, env, tool, input) =>
  using(connect({ ...env, ...SMALL_HEAP }), async ({ call, pid }) => {
    const began = performance.now();
    const result = await call(tool, input).catch(
      (error) => void row(name, `failed: ${String(error).slice(0, 80)}`, ''),
    );
    if (result) row(name, performance.now() - began, usageOf(pid).peakMiB);
    else process.exitCode = 1;
    return result?.changeId;
  });

/** @type {(name: string, env: object, tool: string, input: Record<string, unknown>) => Promise<string | undefined>} */
async function writeAndRead(name, env, tool, input) {
  const id = await onSmallHeap(name, env, tool, input);
  await onSmallHeap('List history', env, 'history', { action: 'read' });
  await onSmallHeap('Read that change', env, 'history', { action: 'read', id });
  return id;
}

if (IMPORTED > 0) {
  const file = events(IMPORTED)
    .map(ics)
    .join('')
    .replace(/END:VCALENDAR\r\n.*?(?=BEGIN:VEVENT)/gs, '');
  const [env, input] = [localStore([]), { action: 'import', ics: file, targetCalendar: 'Calendar' }];
  const id = await writeAndRead(`Import ${shown(IMPORTED)} events`, env, 'calendar_events', input);
  await onSmallHeap('Undo it', env, 'history', { action: 'undo', id });
}
if (NOTES > 0) {
  const long = reminders(NOTES).map((each) => ({ ...each, notes: `${each.id} `.padEnd(99_990, 'A long note. ') }));
  const update = { action: 'update', ids: long.map(({ id }) => id), appendNote: 'More' };
  await writeAndRead(`Update ${NOTES} reminders with notes of 100,000 characters`, localStore(long), TASKS, update);
}
