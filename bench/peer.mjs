// Start-up, latency, tokens and memory against mcp-server-apple-events, on the same data in the same run.
import { renameSync, writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import {
  day,
  events,
  fileOf,
  ics,
  localStore,
  reminders,
  SEARCH_WORD,
  SUBTASK,
  standinStore,
} from './support/data.mjs';
import { inTurns, ratioTable, timed, usageOf } from './support/measure.mjs';
import { peerOn } from './support/peer.mjs';
import { connect, using } from './support/product.mjs';

/** @typedef {import('./support/product.mjs').Server} Server */

const ROUNDS = 21;
/** An assistant thinks between its calls, so the figures after a pause are the ones that count. */
const PAUSE_MS = 2_500;
const PAUSED_ROUNDS = 9;
const TASKS = 'reminders_tasks';
const TODAY = { action: 'read', dueWithin: 'today' };
const SEARCH = { action: 'read', search: SEARCH_WORD };
const EVERY_APP = {
  APPLE_EVENTS_APPS: 'reminders,calendar,notes,mail,contacts,shortcuts',
  NOTES_FOLDERS: '*',
  MAIL_MAILBOXES: '*',
  CONTACTS_GROUPS: '*',
  SHORTCUTS_NAMES: 'One',
};

const week = events(35);
const report = ratioTable('Against mcp-server-apple-events 1.5.0');

/** @type {(measure: string, target: number, peer: (round: number) => Promise<number>, ours: (round: number) => Promise<number>) => Promise<void>} */
const race = async (measure, target, peer, ours) => {
  const [theirTime = 0, ourTime = 0] = await inTurns(ROUNDS, peer, ours);
  report(`${measure}, ms`, theirTime, ourTime, target);
};

/** @type {(start: () => Promise<Server>, then: (server: Server) => Promise<unknown>) => () => Promise<number>} */
const fromSpawn = (start, then) => () => {
  const began = performance.now();
  return using(start(), (server) => then(server).then(() => performance.now() - began));
};

async function startUp() {
  const few = reminders(100);
  const env = localStore([...few, ...week]);
  const starts = /** @type {const} */ ([peerOn(few, week), () => connect(env)]);
  /** @type {[string, number, (server: Server) => Promise<unknown>][]} */
  const cases = [
    ['Spawn to `tools/list`', 0.5, ({ client }) => client.listTools()],
    ['Spawn to the first read, 100 reminders', 0.7, ({ call }) => call(TASKS, TODAY)],
  ];
  for (const [measure, target, then] of cases)
    await race(measure, target, fromSpawn(starts[0], then), fromSpawn(starts[1], then));
  /** @type {(start: Promise<Server>) => Promise<number>} */
  const listTokens = (start) =>
    using(start, async ({ client }) => countTokens(JSON.stringify(await client.listTools())));
  report('Tokens in `tools/list`, by default, against the budget', 5_200, await listTokens(connect(env)), 1);
  report(
    'Tokens in `tools/list`, with every app, against the budget',
    8_000,
    await listTokens(connect({ ...env, ...EVERY_APP })),
    1,
  );

  const read = { action: 'read', startDate: day(0), endDate: day(6) };
  /** @type {(start: Promise<Server>) => Promise<number>} */
  const weekTokens = (start) =>
    using(start, async ({ call }) => countTokens((await call('calendar_events', read)).text));
  const longIds = standinStore(week);
  if (longIds)
    report(
      "Tokens for a week of 35 events, with EventKit's ids",
      await weekTokens(starts[0]()),
      await weekTokens(connect(longIds)),
      0.45,
    );
}

async function atTenThousand() {
  const many = reminders(10_000);
  const [first = { id: '' }] = many;
  const env = localStore(many);
  const [peer, ours] = [await peerOn(many, week)(), await connect(env)];
  /** @type {(server: Server, input: Record<string, unknown>) => () => Promise<number>} */
  const afterPause = (server, input) => () => setTimeout(PAUSE_MS).then(() => timed(() => server.call(TASKS, input)));
  for (const [measure, input] of Object.entries({ 'Due today': TODAY, Search: SEARCH })) {
    for (const server of [peer, ours, peer, ours]) await server.call(TASKS, input);
    const [theirTime = 0, ourTime = 0] = await inTurns(PAUSED_ROUNDS, afterPause(peer, input), afterPause(ours, input));
    report(`${measure} after a pause, 10,000 reminders, ms`, theirTime, ourTime, 0.25);
  }
  /** @type {[string, number, string, Record<string, unknown>][]} */
  const cases = [
    ['Due today, back to back', 0.2, TASKS, TODAY],
    ['Search, back to back', 0.2, TASKS, SEARCH],
    ['Read by id', 0.2, TASKS, { action: 'read', id: first.id }],
    [
      'Toggle a subtask, journalled and durable',
      0.5,
      'reminders_subtasks',
      { action: 'toggle', reminderId: first.id, subtaskId: SUBTASK },
    ],
  ];
  for (const [measure, target, tool, input] of cases) {
    for (const server of [peer, ours, peer, ours]) await server.call(tool, input);
    await race(
      `${measure}, 10,000 reminders`,
      target,
      () => timed(() => peer.call(tool, input)),
      () => timed(() => ours.call(tool, input)),
    );
  }
  await race(
    'Due today just after an outside change',
    0.5,
    () => timed(() => peer.call(TASKS, TODAY)),
    async (round) => {
      const changed = {
        .../** @type {import('./support/data.mjs').Reminder} */ (many[round * 2]),
        due: `${day(0)}T00:0${round % 10}:00`,
      };
      const path = fileOf(env.APPLE_EVENTS_STORE, changed);
      const isInPlace = round % 2 === 0;
      writeFileSync(isInPlace ? path : `${path}.tmp`, ics(changed));
      if (!isInPlace) renameSync(`${path}.tmp`, path);
      return timed(async () => {
        if (!(await ours.call(TASKS, TODAY)).text.includes(`${changed.title}"`))
          throw new Error('The answer was stale.');
      });
    },
  );
  const [theirs = 0, own = 0] = await Promise.all(
    [peer, ours].map(async ({ call }) => countTokens((await call(TASKS, { action: 'read' })).text)),
  );
  report('Tokens for the largest default reply', theirs, own, Number((10_000 / theirs).toPrecision(2)));
  report('Peak memory after all these, MiB', usageOf(peer.pid).peakMiB, usageOf(ours.pid).peakMiB, 1);
  await Promise.all([peer.close(), ours.close()]);
}

await atTenThousand();
await startUp();
