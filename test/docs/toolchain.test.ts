import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot } from '../support/requires.ts';

const versionsIn = (file) => [
  ...new Set(readFileSync(join(projectRoot, file), 'utf8').match(/(?<=Xcode[ _])\d+|(?<=Swift )\d\.\d+/g)),
];

test.each([
  'CONTRIBUTING.md',
  'docs/contributing/helper.md',
  'docs/contributing/releasing.md',
  'scripts/build-event.mjs',
])('%s names the oldest tools that the workflow compiles with', (file) =>
  expect(versionsIn(file)).toEqual([versionsIn('.github/workflows/checks.yml').sort()[0]]),
);
