import { defineConfig } from 'vitest/config';
import { jxaAsText } from './scripts/jxa.mjs';

export default defineConfig({
  plugins: [jxaAsText],
  test: { include: ['test/**/*.test.ts'], testTimeout: 60_000, hookTimeout: 120_000 },
});
