/** Real mounts, in a namespace of the server's own. */
import { spawnSync } from 'node:child_process';
import { readdirSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { serve, tempFolder } from '../support/product.ts';
import { missing } from '../support/requires.ts';

const TOOL = 'reminders_tasks';
const UNSHARE = ['unshare', '--map-root-user', '--mount'];
const PAGE = 4_096;
const cannotMount =
  process.platform !== 'linux' ||
  missing('mount namespaces', spawnSync(UNSHARE[0], [...UNSHARE.slice(1), 'true']).status === 0);

const mounting = (how, folder) => [...UNSHARE, 'sh', '-c', `mount ${how} "$0" && exec "$@"`, folder];
const titlesIn = async (server) => (await server.all(TOOL, {})).map(({ title }) => title).sort();
const create = (title, more) => ({ action: 'create', title, ...more });

/** A server with its store, its data folder or both on a small disk. */
async function onSmallDisk(what) {
  const disk = tempFolder();
  const env = {
    APPLE_EVENTS_HOME: what === 'the store' ? tempFolder() : join(disk, 'home'),
    APPLE_EVENTS_STORE: { 'the store': disk, 'the data folder': tempFolder(), both: 'local' }[what],
  };
  const server = await serve({ env, through: mounting('-t tmpfs -o size=1m none', disk) });
  await server.call('reminders_lists', { action: 'create', name: 'List' });
  const inside = join(`/proc/${server.pid}/root`, disk);
  const ballast = join(inside, '.ballast');
  return {
    server,
    fill(pagesLeft = 0) {
      expect(() => writeFileSync(ballast, Buffer.alloc(2 ** 20))).toThrow(/ENOSPC/);
      truncateSync(ballast, statSync(ballast).size - pagesLeft * PAGE);
    },
    free: () => rmSync(ballast),
    leftovers: () => readdirSync(inside, { recursive: true }).filter((name) => name.endsWith('.tmp')),
  };
}

describe.skipIf(cannotMount).each(['the store', 'the data folder', 'both'])('a full disk under %s', (what) => {
  test('refuses writes by their cause, still reads, and recovers', async () => {
    const { server, fill, free, leftovers } = await onSmallDisk(what);
    const { records, changeId } = await server.call(TOOL, create('Milk', { note: 'Two pints' }));
    const [{ id }] = records;
    fill();
    const retried = create('Eggs', { idempotencyKey: 'k' });
    for (const input of [retried, { action: 'update', id, note: 'Lost' }])
      expect(await server.refusal(TOOL, input)).toMatch(/^store_error: .*no space left/);
    expect(await server.all(TOOL, { detail: true })).toMatchObject([{ title: 'Milk', notes: 'Two pints' }]);
    expect(leftovers()).toEqual([]);
    free();
    await server.call(TOOL, retried);
    await server.call('history', { action: 'undo', id: changeId });
    expect(await titlesIn(server)).toEqual(['Eggs']);
  });

  test('wherever it strikes a bulk write or an undo, the reply says what was written', async () => {
    const { server, fill, free } = await onSmallDisk(what);
    const replies = [];
    for (let pagesLeft = 0; pagesLeft < 14; pagesLeft++) {
      const items = ['a', 'b', 'c'].map((letter) => ({ title: `${pagesLeft}${letter}`, note: 'x'.repeat(1_500) }));
      const before = await titlesIn(server);
      fill(pagesLeft);
      const written = await server.raw(TOOL, { action: 'create', items, idempotencyKey: `${pagesLeft}` });
      free();
      const { records = [], changeId } = written.structuredContent ?? {};
      const said = records.filter(({ outcome = 'applied' }) => outcome === 'applied').map(({ title }) => title);
      expect(await titlesIn(server), written.content[0].text).toEqual([...before, ...said].sort());
      replies.push(written.isError ? written.content[0].text : 'done');
      if (written.isError || written.structuredContent.warnings) continue;
      fill(pagesLeft % 5);
      const undone = await server.raw('history', { action: 'undo', id: changeId });
      free();
      const gone = (undone.structuredContent?.records ?? []).filter(({ result }) => result === 'deleted');
      expect(await titlesIn(server), undone.content[0].text).toHaveLength(before.length + 3 - gone.length);
    }
    expect(replies[0]).toMatch(/no space left/);
    expect(replies.filter((text) => !/^done$|no space left/.test(text))).toEqual([]);
    expect(replies.at(-1)).toBe('done');
  });
});

describe.skipIf(cannotMount)('a read-only folder', () => {
  test.each([
    ['the store', 'store', /^read_only: /],
    ['the journal', 'journal', /^store_error: .*read-only file system/],
    ['the data folder', '.', /^store_error: .*read-only file system/],
  ])('as %s is read, and refuses writes', async (_, name, cause) => {
    const first = await serve();
    const { records, changeId } = await first.call(TOOL, create('Milk'));
    const folder = join(first.env.APPLE_EVENTS_HOME, name);
    const server = await serve({ env: first.env, through: mounting('--bind -o ro "$0"', folder) });
    expect(await server.refusal(TOOL, create('Eggs', { targetList: 'Reminders' }))).toMatch(cause);
    expect(await server.refusal(TOOL, create('Eggs'))).toMatch(cause);
    expect(await server.refusal(TOOL, { action: 'delete', id: records[0].id })).toMatch(cause);
    expect(await server.refusal('history', { action: 'undo', id: changeId })).toMatch(cause);
    expect(await titlesIn(server)).toEqual(['Milk']);
    expect((await server.all('history', {})).map(({ id }) => id)).toEqual([changeId]);
  });
});
