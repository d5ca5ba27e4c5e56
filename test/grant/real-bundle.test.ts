/** Runs Apple's own signing and permission tools, so it is only for a Mac that is thrown away afterwards. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isIntact, makeBundle, removeCopy, resetGrant } from '../../src/cli/setup/bundle.ts';
import { bundleFor } from '../../src/stores/eventkit/helper/sealed-copy.ts';
import { tempFolder } from '../support/product.ts';
import { projectRoot } from '../support/requires.ts';

test.runIf(process.env.TEST_REAL_BUNDLE)('a bundle is made, signed, registered, reset and removed', async () => {
  const app = '/Applications/Host.app';
  // Launch Services is not known to keep a bundle in the system's temporary folder, and the job's own is in its home.
  const bundle = bundleFor(process.env.RUNNER_TEMP ?? tempFolder(), app, 'com.example.host');
  const seal = 'apple-events-mcp.for.AAAAAAAAAA.com.example.host';
  const copy = { client: 'cursor', app, seal, bundle, helperVersion: '1' };
  await makeBundle(copy, join(projectRoot, 'bin/event'), projectRoot);
  expect(await isIntact(copy)).toBe(true);
  await resetGrant(copy, ['events', 'reminders']);
  await removeCopy(copy);
  expect(existsSync(bundle)).toBe(false);
});
