import { test } from 'vitest';

/** `pnpm test` tries every feature once. `pnpm test:all` adds every store, zone and client, and the rarer cases. */
export const runsAll = process.env.TEST_ALL === '1';

/** Every case in `pnpm test:all`, and otherwise the first. */
export const sampled = (cases) => (runsAll ? cases : cases.slice(0, 1));

/** Stands for `test` where a case is slow and its feature has another test: only `pnpm test:all` runs it. */
export const slowTest = test.runIf(runsAll);
