// Our time against the least that the same job could take: reading the files, the helper alone, a plain expansion.
import { execFileSync, spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import ICAL from 'ical.js';
import { day, events, ics, localStore, reminders, SEARCH_WORD, standinStore } from './support/data.mjs';
import { inTurns, ratioTable, scratchFolder, timed, usageOf } from './support/measure.mjs';
import { command, connect, using } from './support/product.mjs';

const TASKS = 'reminders_tasks';
const TODAY = { action: 'read', dueWithin: 'today' };
const report = ratioTable('Against the least that the job takes');

// In a process of its own, since ours too begins with code that has never run.
const READ_FILES = `const fs = require('node:fs'), began = performance.now();
for (const folder of fs.readdirSync('.')) for (const name of fs.readdirSync(folder)) fs.readFileSync(folder + '/' + name, 'utf8');
console.log(performance.now() - began)`;

/** @param {number} count */
async function firstCall(count) {
  const env = localStore(reminders(count));
  const readFiles = () =>
    Number(execFileSync(process.execPath, ['-e', READ_FILES], { cwd: env.APPLE_EVENTS_STORE, env: {} }));
  let memory = 0;
  const [reading = 0, call = 0, readingProcess = 0, oneCommand = 0] = await inTurns(
    count > 10_000 ? 3 : 7,
    async () => readFiles(),
    () =>
      using(connect(env), async (server) => {
        const time = await timed(() => server.call(TASKS, TODAY));
        memory = usageOf(server.pid).peakMiB;
        return time;
      }),
    () => timed(readFiles),
    () => timed(() => command(env, 'reminders', 'read', '--due-within', 'today')),
  );
  const files = `${count.toLocaleString('en-US')} files`;
  report(`First call against reading ${files}, ms`, reading, call, 4);
  report(`One command against a process that reads ${files}, ms`, readingProcess, oneCommand, 4);
  const [[warm = 0], [paused = 0]] = await using(connect(env), async ({ call }) => {
    const search = () => timed(() => call(TASKS, { action: 'read', search: SEARCH_WORD }));
    return [await inTurns(21, search), await inTurns(3, () => sleep(2_000).then(search))];
  });
  return {
    'first call, ms': call,
    'warm search, ms': warm,
    'search after a pause, ms': paused,
    'peak memory, MiB': memory,
  };
}

async function oldSeries() {
  const rules = ['FREQ=DAILY', 'FREQ=WEEKLY', 'FREQ=WEEKLY;BYDAY=MO,TH', 'FREQ=WEEKLY;INTERVAL=2'];
  const series = events(500).map((event, index) => {
    const first = day(-3_653 - (index % 7));
    return {
      ...event,
      start: first + event.start.slice(10),
      end: first + event.end.slice(10),
      rule: rules[index % rules.length],
    };
  });
  const end = ICAL.Time.fromDateString(day(7));
  const plain = await timed(() => {
    for (const event of series) {
      const occurrences = new ICAL.Event(
        ICAL.Component.fromString(ics(event)).getFirstSubcomponent('vevent') ?? undefined,
      ).iterator();
      while (occurrences.next().compare(end) < 0);
    }
  });
  await using(connect(localStore(series)), async ({ call }) => {
    const read = () => timed(() => call('calendar_events', { action: 'read', startDate: day(0), endDate: day(6) }));
    report("A week of 500 ten-year-old series against ical.js's expansion: first call, ms", plain, await read(), 0.1);
    report('The same, warm, ms', plain, (await inTurns(11, read))[0] ?? 0, 0.01);
  });
}

/** The requests that one read makes are recorded, and then put to a helper directly. A save cannot be replayed. */
async function throughHelper() {
  const many = reminders(10_000);
  const env = standinStore(many);
  if (!env) return;
  const log = join(scratchFolder(), 'requests');
  writeFileSync(`${log}.sh`, `#!/bin/sh\ntee -a '${log}' | '${env.APPLE_EVENTS_HELPER}' "$@"\n`, { mode: 0o755 });
  const [recording, server] = [await connect({ ...env, APPLE_EVENTS_HELPER: `${log}.sh` }), await connect(env)];
  const helper = spawn(env.APPLE_EVENTS_HELPER, ['serve'], { env: { ...process.env, ...env } });
  const replies = createInterface({ input: helper.stdout })[Symbol.asyncIterator]();
  const id = many[0]?.id;
  /** @type {[string, string, Record<string, unknown>][]} */
  const cases = [
    ['Due today', TASKS, TODAY],
    ['Search', TASKS, { action: 'read', search: SEARCH_WORD }],
    ['Read by id', TASKS, { action: 'read', id }],
  ];
  for (const [name, tool, input] of cases) {
    writeFileSync(log, '');
    await recording.call(tool, input);
    const requests = readFileSync(log, 'utf8').trim().split('\n');
    const alone = () =>
      timed(async () => {
        for (const request of requests) {
          helper.stdin.write(`${request}\n`);
          await replies.next();
        }
      });
    // One after the other: the stand-in rereads its whole file when another process has written.
    const [own = 0] = await inTurns(11, alone);
    const [whole = 0] = await inTurns(11, () => timed(() => server.call(tool, input)));
    report(
      `${name} through the helper, 10,000 reminders, against 1.5 times its own ${own.toFixed(1)} ms plus 2`,
      1.5 * own + 2,
      whole,
      1,
    );
  }
  helper.stdin.end();
  await Promise.all([recording.close(), server.close()]);
}

const [smaller, larger] = [await firstCall(10_000), await firstCall(100_000)];
for (const [name, value] of Object.entries(smaller))
  report(`100,000 reminders against 10,000: ${name}`, value, Reflect.get(larger, name), 12);
await oldSeries();
await throughHelper();
