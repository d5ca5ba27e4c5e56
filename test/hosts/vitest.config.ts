import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/hosts/*.hosts.ts'], globalSetup: 'test/support/build.ts', testTimeout: 300_000 },
});
