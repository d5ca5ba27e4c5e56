import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { toolReference } from '../../scripts/tool-reference.ts';
import { VARIABLE_NAMES } from '../../src/apps/definitions.ts';
import { SERVED_TOOLS } from '../../src/apps/tools.ts';

test('docs/reference/tools.md is what the definitions give (pnpm docs:tools writes it)', async () => {
  await expect(toolReference(SERVED_TOOLS)).toMatchFileSnapshot('../../docs/reference/tools.md');
});

test('docs/reference/configuration.md names every setting', () => {
  const page = readFileSync(new URL('../../docs/reference/configuration.md', import.meta.url), 'utf8');
  const asWritten = (name) => name.replace(/^[A-Z]+_(READ_ONLY|MAX_RESULTS)$/, '<APP>_$1');
  expect([...VARIABLE_NAMES].filter((name) => !page.includes(`\`${asWritten(name)}\``))).toEqual([]);
});
