// Every action of every tool on each store: warm, after an outside change, as a server's first call, and as a command.
// Usage: pnpm bench actions [local|eventkit|caldav|scripted|apps] [items]
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CASES } from './support/cases.mjs';
import { day, events, localStore, reminders, standinStore } from './support/data.mjs';
import { median, scratchFolder, shown, table, timed } from './support/measure.mjs';
import { bundle, command, connect, using } from './support/product.mjs';
import { caldavStore, otherApps, scriptedStore } from './support/stores.mjs';

/** @typedef {import('./support/product.mjs').Environment} Environment */
/** @typedef {import('./support/product.mjs').Server} Server */
/** @typedef {{ env: Environment, known: Record<string, string>, commit(tool: string): unknown, close?(): unknown }} Setting */

const ALLOW = '--allow=mail';
/** A slow call is repeated less, which keeps the whole run to minutes. */
const WARM = { calls: 15, ms: 300 };
const ONLY_READS_ABOVE = 10_000;
const NOUNS = /** @type {Record<string, string>} */ ({
  reminders_tasks: 'reminders',
  reminders_lists: 'lists',
  reminders_subtasks: 'subtasks',
  calendar_events: 'events',
  calendar_calendars: 'calendars',
});
const READS =
  /^(read|export|agenda|free_slots|conflicts|summary|attachment|search|brief|folders|mailboxes|thread|groups)$/;

/**
 * The outside change is a second server's, to one reminder and one event.
 * @param {(items: import('./support/stores.mjs').Items) => Environment | undefined | Promise<Environment>} store
 * @returns {(count: number) => Promise<Setting | undefined>}
 */
const withItems = (store) => async (count) => {
  const tasks = reminders(count);
  const env = await store([...tasks, ...events(count)]);
  if (!env) return undefined;
  const { call, close } = await connect({ ...env, APPLE_EVENTS_HOME: scratchFolder() });
  const [event, other] = (await call('calendar_events', { action: 'read', startDate: day(0) })).records;
  let changes = 0;
  /** @param {string} tool */
  const commit = async (tool) => {
    const change = { action: 'update', title: `Changed ${++changes}` };
    if (!tool.startsWith('calendar')) await call('reminders_tasks', { ...change, id: tasks[20]?.id });
    if (!tool.startsWith('reminders')) await call('calendar_events', { ...change, id: other?.id });
  };
  return { env, known: { reminder: tasks[0]?.id, event: event?.id }, commit, close };
};

const BOTH = 'reminders and as many events';
const STORES = {
  local: { open: withItems(localStore), holds: BOTH, sizes: [100, 10_000, 100_000] },
  eventkit: { open: withItems(standinStore), holds: `${BOTH}, on the stand-in EventKit` },
  caldav: { open: withItems(caldavStore), holds: `${BOTH}, on loopback` },
  scripted: { open: withItems(scriptedStore), holds: `${BOTH}, with the stand-in osascript` },
  apps: { open: otherApps, holds: 'notes, messages and contacts each, with the stand-in osascript' },
};

/** @type {(tool: string, input: Record<string, unknown>) => string[]} */
function commandLine(tool, { action, ics, ...input }) {
  const file = ics && join(scratchFolder(), 'events.ics');
  if (file) writeFileSync(file, ics);
  const options = Object.entries(input).map(([name, value]) => `--${kebab(name)}=${value}`);
  return [NOUNS[tool] ?? tool, kebab(action).replace('_', '-'), ...(file ? [file] : []), ...options, ALLOW];
}

/** @param {string} name */
function kebab(name) {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** @type {(setting: Setting, server: Server, tool: string, action: string) => Promise<number[]>} */
async function measure({ env, known, commit }, server, tool, action) {
  const prepared = async () => ({ action, ...(await CASES[tool][action]({ call: server.call, known })) });
  /** @type {(on: Server, before?: () => unknown) => Promise<number>} */
  const once = async ({ call }, before) => {
    const input = await prepared();
    await before?.();
    return timed(() => call(tool, input));
  };
  const first = await using(connect(env, [bundle, ALLOW]), once);
  const args = commandLine(tool, await prepared());
  const asCommand = await timed(() => command(env, ...args));
  // Not counted: this server has yet to load the action's code, and to see the two calls above.
  await once(server);
  const warm = [];
  const began = performance.now();
  while (warm.length < WARM.calls && performance.now() - began < WARM.ms) warm.push(await once(server));
  return [median(warm), await once(server, () => commit(tool)), first, asCommand];
}

/**
 * A read is timed under the tool that defines it, whose names the command line shares.
 * @type {(tool: string, action: string) => [string, string]}
 */
function definedAs(tool, action) {
  const [app = '', suffix] = tool.split('_');
  if (suffix !== 'read') return [tool, action];
  if (app !== 'reminders' && app !== 'calendar') return [app, action];
  if (action === 'export') return [app === 'reminders' ? 'reminders_tasks' : 'calendar_events', action];
  return [`${app}_${action}`, 'read'];
}

/** @type {(name: keyof typeof STORES, count: number) => Promise<void>} */
async function run(name, count) {
  const setting = await STORES[name].open(count);
  if (!setting) return;
  const headings = ['Action', 'Warm', 'After an outside change', 'First call', 'Command'];
  const row = table(`${name}: ${shown(count)} ${STORES[name].holds}, ms`, headings);
  await using(connect(setting.env, [bundle, ALLOW]), async (server) => {
    for (const listed of (await server.client.listTools()).tools) {
      for (const listedAction of listed.inputSchema.properties.action.enum) {
        const [tool, action] = definedAs(listed.name, listedAction);
        if (!CASES[tool]?.[action]) throw new Error(`bench/support/cases.mjs has no case for ${tool} ${action}.`);
        // These two span apps, and are timed with reminders and events.
        if (name === 'apps' && ['planner', 'history'].includes(tool)) continue;
        if (count > ONLY_READS_ABOVE && !READS.test(action)) continue;
        const cells = await measure(setting, server, tool, action).catch((error) => {
          if (!/: unsupported: /.test(error.message)) throw error;
          return ['refused by this store', '', '', ''];
        });
        row(`\`${tool}\` ${action}`, ...cells);
      }
    }
  });
  await setting.close?.();
}

const [wanted, size] = process.argv.slice(2);
if (wanted && !(wanted in STORES)) throw new Error(`Choose a store from: ${Object.keys(STORES).join(', ')}.`);
for (const name of wanted ? [wanted] : Object.keys(STORES))
  for (const count of size ? [Number(size)] : (STORES[name].sizes ?? [100, 10_000])) await run(name, count);
