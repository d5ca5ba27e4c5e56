import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/product.ts';
import { projectRoot } from '../support/requires.ts';

/** Runs the lint on a tree with just these imports, each given as `importer > imported`. */
function lint(...imports) {
  const root = tempFolder();
  for (const [from, to] of imports.map((each) => each.split(' > '))) {
    for (const file of [from, to]) mkdirSync(join(root, dirname(file)), { recursive: true });
    writeFileSync(join(root, to), '', { flag: 'a' });
    writeFileSync(join(root, from), `import type { A } from './${relative(dirname(from), to)}';\n`, { flag: 'a' });
  }
  return spawnSync(process.execPath, [join(projectRoot, 'scripts/check-imports.mjs'), root], { encoding: 'utf8' });
}

test.each([
  [['core/a.ts > model/b.ts'], 'its layer is not a lower one'],
  [['ical/a.ts > macos/b.ts'], 'its layer is not a lower one'],
  [['stores/vdir/a.ts > stores/caldav/b.ts'], 'one store may not use another'],
  [['apps/mail/a.ts > apps/notes/index.ts'], 'only an app that spans others'],
  [['apps/planner/a.ts > apps/notes/search.ts'], "through that app's index.ts"],
  [['core/gate/a.ts > core/time/b.ts', 'core/time/b.ts > core/gate/a.ts'], 'a cycle across folders'],
])('the lint refuses %j', (imports, reason) => {
  expect(lint(...imports)).toMatchObject({ status: 1, stderr: expect.stringContaining(reason) });
});

test('the lint allows imports that go down, to a shared base, or to an entry file', () => {
  const allowed = [
    'cli/a.ts > core/b.ts',
    'stores/vdir/a.ts > stores/ical-base/b.ts',
    'apps/planner/a.ts > apps/notes/index.ts',
  ];
  expect(lint(...allowed)).toMatchObject({ status: 0, stderr: '' });
});
