// What each action asks of the helper: requests, kB of replies, and the objects that the stand-in EventKit hands out.
// On a Mac, fetching an object is the cost. The counts do not depend on the machine, and the times are the stand-in's.
// Usage: pnpm bench helper [items] [a pattern for the names of cases]. BENCH_OPS=1 also lists each call's requests.
import assert from 'node:assert/strict';
import { CASES } from './support/cases.mjs';
import { day, events, reminders, standinStore } from './support/data.mjs';
import { HELPER_CASES } from './support/helper-cases.mjs';
import { scratchFolder, shown, table } from './support/measure.mjs';
import { bundle, connect, using } from './support/product.mjs';
import { trafficMeter } from './support/traffic.mjs';

const TARGET_SIZE = 5_000;
const [size, only = ''] = process.argv.slice(2);

/** @type {(known: Record<string, string>) => [string, import('./support/helper-cases.mjs').Case][]} */
const everyAction = (known) =>
  Object.entries(CASES)
    .filter(([tool]) => /^(reminders|calendar|planner|history)/.test(tool))
    .flatMap(([tool, actions]) =>
      Object.entries(actions).map(([action, inputOf]) => [
        `${tool} ${action}`,
        { prepare: async (call) => [tool, { action, ...(await inputOf({ call, known })) }] },
      ]),
    );

/** @param {number} count */
async function run(count) {
  const tasks = reminders(count);
  const store = standinStore([...tasks, ...events(count)]);
  if (!store) return;
  const meter = trafficMeter(scratchFolder());
  const start = () => connect({ ...store, ...meter.env }, [bundle, '--allow=delete-lists']);
  const server = await start();
  const row = table(`Asked of the helper, on ${shown(count)} reminders and as many events`, [
    'Action',
    'Requests',
    'kB',
    'Objects',
    'ms',
    'Target',
  ]);
  /** @type {(name: string, work: () => unknown, target?: (number | undefined)[]) => Promise<void>} */
  const measure = async (name, work, [mostRequests, mostKB] = []) => {
    const { ops, requests, kB, objects, ms } = await meter.measure(work);
    const isMissed = requests > (mostRequests ?? requests) || (count <= TARGET_SIZE && kB > (mostKB ?? kB));
    const target = [mostRequests, mostKB && `${mostKB} kB`, isMissed && 'missed'].filter(Boolean).join(', ');
    row(name, requests, kB, objects, ms, process.env.BENCH_OPS ? `${target} ${ops.slice(0, 24).join(' ')}` : target);
  };

  const [event] = (await server.call('calendar_events', { action: 'read', startDate: day(0) })).records;
  const cases = [...everyAction({ reminder: tasks[0]?.id ?? '', event: event?.id }), ...Object.entries(HELPER_CASES)];
  for (const [name, { prepare, target, inNewProcess, isRefused, thenUndo }] of cases) {
    if (!new RegExp(only).test(name)) continue;
    const input = await prepare(server.call);
    let changeId = '';
    /** @param {import('./support/product.mjs').Server} on */
    const perform = async (on) => {
      if (isRefused) await assert.rejects(on.call(...input), /not_found/);
      else ({ changeId } = await on.call(...input));
    };
    await measure(name, () => (inNewProcess ? using(start(), perform) : perform(server)), target);
    if (thenUndo)
      await measure('… and undo that', () => server.call('history', { action: 'undo', id: changeId }), thenUndo);
  }
  await server.close();
}

for (const count of size ? [Number(size)] : [500, TARGET_SIZE]) await run(count);
