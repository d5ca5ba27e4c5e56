// How long input past each stated limit takes to be refused, on a 256 MiB heap. The time includes sending it.
import { CALLS, READ_RESOURCES, RESOURCES, SMALL_HEAP } from '../test/faults/over-limits.mjs';
import { startICloud } from '../test/standins/icloud/server.mjs';
import { localStore } from './support/data.mjs';
import { table, timed, usageOf } from './support/measure.mjs';
import { connect, using } from './support/product.mjs';

const row = table('Past a limit, as the first call of a server', ['Input', 'ms', 'Peak memory, MiB']);

/** @type {(name: string, limit: string, env: object, call: [string, Record<string, unknown>]) => Promise<void>} */
const measure = (name, limit, env, [tool, input]) =>
  using(connect({ ...localStore([]), ...SMALL_HEAP, ...env }), async ({ call, pid }) => {
    const time = await timed(async () => {
      const said = await call(tool, input).then(({ text }) => text, String);
      if (!said.includes(limit)) throw new Error(`${name} was not refused by its limit: ${said.slice(0, 200)}`);
    });
    row(name, time, usageOf(pid).peakMiB);
  });

for (const [name, limit, call] of CALLS) await measure(name, limit, {}, call());
const mock = await startICloud();
for (const [name, limit, resource] of RESOURCES) {
  mock.account.set('archive', 'big.ics', resource());
  await measure(name, limit, mock.env, READ_RESOURCES);
}
mock.close();
