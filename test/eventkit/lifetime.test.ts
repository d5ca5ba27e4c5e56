import { spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { build } from 'rolldown';
import { describe, expect, test } from 'vitest';
import { openEventKitReminders } from '../../src/stores/eventkit/index.ts';
import { standinHelper } from '../support/helper.ts';
import { projectRoot } from '../support/requires.ts';
import { EVERYTHING, failure, isRunning, mac, noSwift, script, task, tempFolder, YEARS } from './fixture.ts';

/** The real helper behind a script that notes each process, and that runs `first` the first time. */
function watched(first = ':') {
  const folder = tempFolder();
  const log = join(folder, 'pids');
  const helperPath = script(
    folder,
    'event',
    `echo $$ >>${log}\nif mkdir ${folder}/ran 2>/dev/null; then ${first}; fi\nexec ${standinHelper()} "$@"`,
  );
  return { helperPath, pids: () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []) };
}

describe.skipIf(noSwift)('the life of the helper', () => {
  test('one process serves both stores, from first use until they close', async () => {
    const { helperPath, pids } = watched();
    const { reminders, events } = mac({ helperPath });
    expect(pids()).toEqual([]);
    await Promise.all([events.find(YEARS), ...Array.from({ length: 10 }, () => reminders.create(task()))]);
    expect(pids().map(isRunning)).toEqual([true]);
    await reminders.close();
    expect(pids().map(isRunning)).toEqual([false]);
  });

  describe.each([
    ['hangs', 'exec sleep 60', 'timeout'],
    ['dies', 'read line; kill -9 $$', 'helper_failed'],
    ['exits unread', 'exit 0', 'helper_failed'],
    ['stops in mid-line', `read line; printf '{"result":'; exit 0`, 'helper_failed'],
    ['prints rubbish', 'read line; echo Hello; exec sleep 60', 'helper_failed'],
    ['prints null', 'read line; echo null; exec sleep 60', 'helper_failed'],
    ['prints the wrong shape', `read line; echo '{"result":[1]}'; exec sleep 60`, 'helper_failed'],
  ])('one that %s', (_name, first, code) => {
    test.each(['read', 'write'])('fails the %s, is gone, and is replaced', async (kind) => {
      const { helperPath, pids } = watched(first);
      const { reminders } = mac({ helperPath, timeoutMs: code === 'timeout' ? 1500 : 30_000 });
      const find = () => reminders.find({ includeCompleted: true });
      const error = await failure(kind === 'read' ? find() : reminders.create(task()));
      expect(error.code).toBe(kind === 'read' ? code : 'outcome_unknown');
      expect(pids().map(isRunning)).toEqual([false]);
      expect((await find()).rows).toEqual([]);
    });
  });

  test('a slow EventKit is a timeout, and a write that ran out of time is not repeated', async () => {
    const quirks = { readDelayMs: 60_000, commitDelayMs: 60_000 };
    const { events, reminders, read } = mac({ timeoutMs: 1500, data: { quirks } });
    expect((await failure(events.find(YEARS))).code).toBe('timeout');
    expect((await failure(reminders.create(task()))).code).toBe('outcome_unknown');
    expect(read().reminders).toHaveLength(1);
  });

  test('writes that race its idle exit each happen once', async () => {
    const { helperPath, pids } = watched();
    const { reminders, read } = mac({ helperPath, env: { EVENT_IDLE_TIMEOUT_MS: '200' } });
    for (let round = 0; round < 4; round += 1) {
      await reminders.create(task());
      // Blocks, so that the next request goes to a helper that has left unnoticed.
      spawnSync('sleep', [String(0.19 + round * 0.03)]);
    }
    expect(read().reminders).toHaveLength(4);
    expect(pids().length).toBeGreaterThan(1);
    await expect.poll(() => pids().some(isRunning), { timeout: 5000 }).toBe(false);
  });

  test('it neither keeps Node alive nor outlives it, even in mid-request after SIGKILL', async () => {
    const { helperPath, pids } = watched();
    const { options, folder, edit } = mac({ helperPath });
    const input = join(projectRoot, 'src/stores/eventkit/index.ts');
    await build({
      input,
      platform: 'node',
      output: { dir: folder, entryFileNames: 'store.mjs', chunkFileNames: '[hash].mjs' },
    });
    const program = `const store = (await import('${folder}/store.mjs')).openEventKitReminders(${JSON.stringify(EVERYTHING)}, ${JSON.stringify(options)});
      await store.collections(); console.log('ready'); await store.find({ includeCompleted: true });`;
    const args = ['--input-type=module', '-e', program];
    expect(spawnSync(process.execPath, args, { timeout: 20_000 }).status).toBe(0);

    edit((data) => Object.assign(data, { quirks: { readDelayMs: 60_000 } }));
    const server = spawn(process.execPath, args);
    await once(server.stdout, 'data');
    await sleep(100);
    expect(isRunning(pids()[1])).toBe(true);
    server.kill('SIGKILL');
    await expect.poll(() => pids().map(isRunning), { timeout: 5000 }).toEqual([false, false]);
  });

  test('two helpers see each other’s writes and lose none', async () => {
    const { reminders, options } = mac();
    const other = openEventKitReminders(EVERYTHING, { ...options, timeoutMs: 29_000 });
    await Promise.all([reminders, other].flatMap((store) => Array.from({ length: 15 }, () => store.create(task()))));
    expect(await reminders.contents('reminders')).toHaveLength(30);
    await other.close();
  });

  test('it starts only if it matches SWIFT_BINARY_HASH', async () => {
    const { helperPath, pids } = watched();
    const refused = await failure(mac({ helperPath, binaryHash: 'ab'.repeat(32) }).events.collections());
    expect([refused.code, pids()]).toEqual(['helper_failed', []]);
    const binaryHash = createHash('sha256').update(readFileSync(helperPath)).digest('hex').toUpperCase();
    expect((await mac({ helperPath, binaryHash }).events.collections()).visible).toHaveLength(1);
  });

  test('a path that cannot be run is named', async () => {
    for (const helperPath of ['/nowhere/event', tempFolder()]) {
      const error = await failure(mac({ helperPath }).reminders.create(task()));
      expect(error).toEqual({ code: 'helper_missing', message: expect.stringContaining(helperPath) });
    }
  });

  test('run by hand, it answers once and refuses what it does not understand', () => {
    const { helperPath } = mac().options;
    const call = (args, input) => spawnSync(helperPath, args, { input, encoding: 'utf8' });
    expect(JSON.parse(call(['status']).stdout).result[0]).toEqual({
      entity: 'reminders',
      state: 'granted',
      host: 'Terminal',
      ancestry: { identifiers: expect.any(Array), isProvable: true },
    });
    for (const input of ['', 'x', '{"op":"x"}', '{"op":"collections","entity":"events"}']) {
      expect(call(['once'], input)).toMatchObject({ status: 1, stdout: '{"error":{"kind":"badRequest"}}\n' });
    }
    expect(call(['once', '{}'])).toMatchObject({ status: 2, stdout: '' });
  });
});
