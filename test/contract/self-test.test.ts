/** The checks of `doctor --self-test` are part of the contract, so `test:live` runs them on a real Mac too. */
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { bundle, environment } from '../support/product.ts';
import { CONTRACT_STORES, can } from '../support/stores.ts';

for (const store of CONTRACT_STORES) {
  describe.skipIf(store.skip)(store.name, { timeout: 600_000 }, () => {
    test('passes the self-test, which leaves the store and the history as they were', async () => {
      const env = environment({ ...(await store.open()), TZ: 'Australia/Adelaide' });
      // Not synchronous, because a store's server may run in this process.
      const run = (...args) =>
        execa(process.execPath, [bundle, ...args, '--json'], { env, extendEnv: false, reject: false });
      const read = async (noun) => JSON.parse((await run(noun, 'read')).stdout).records;
      const state = async () => [await read('lists'), await read('calendars'), await read('history')];
      const before = await state();
      const { exitCode, stdout } = await run('doctor', '--self-test', '--yes');
      const { checks } = JSON.parse(stdout);
      expect([exitCode, checks.filter(({ status }) => status === 'failed')]).toEqual([0, []]);
      const passed = checks.filter(({ status }) => status === 'ok').map(({ name }) => name);
      expect(passed).toContain('reminders, create, edit and delete, each undone');
      expect(passed).toContain('reminders, a move to another list, undone');
      expect(passed.includes('calendar, a split, undone')).toBe(can(store, 'occurrenceWrites'));
      expect(await state()).toEqual(before);
    });
  });
}
