// Repeat rules that give very many occurrences, on the local store with a 256 MiB heap.
import { SMALL_HEAP } from '../test/faults/over-limits.mjs';
import { day, events, localStore } from './support/data.mjs';
import { inTurns, ratioTable, timed } from './support/measure.mjs';
import { connect, using } from './support/product.mjs';

const report = ratioTable('Rules with very many occurrences');
const WEEK = { startDate: day(0), endDate: day(6) };

/** @param {import('./support/data.mjs').Event[]} all */
const serve = (all) => connect({ ...localStore(all), ...SMALL_HEAP });
/** @param {number} count */
const upTo = (count) => Array.from({ length: count }, (_, index) => index).join();

async function everySecond() {
  const rule = `FREQ=YEARLY;BYDAY=MO,TU,WE,TH,FR,SA,SU;BYHOUR=${upTo(24)};BYMINUTE=${upTo(60)};BYSECOND=${upTo(60)}`;
  const week = events(36);
  const servers = [
    await serve(week),
    await serve(week.map((event, index) => (index > 0 ? event : { ...event, rule }))),
  ];
  for (const [tool, action] of /** @type {const} */ ([
    ['calendar_events', 'read'],
    ['planner', 'free_slots'],
  ])) {
    const calls = servers.map(
      ({ call }) =>
        () =>
          timed(() => call(tool, { action, ...WEEK })),
    );
    const [without = 0, beside = 0] = await inTurns(21, ...calls);
    report(`\`${action}\` of a week beside a rule for every second, against none, ms`, without, beside, 2);
  }
  await Promise.all(servers.map(({ close }) => close()));
}

function twentyYears() {
  return using(serve(events(200).map((event) => ({ ...event, rule: 'FREQ=DAILY' }))), async ({ call }) => {
    /** @param {number} years */
    const read = (years) =>
      timed(() => call('calendar_events', { action: 'read', limit: 1, startDate: day(0), endDate: day(365 * years) }));
    report('`limit: 1` over 20 years of 200 daily series, against 2 years, ms', await read(2), await read(20), 12);
  });
}

await everySecond();
await twentyYears();
