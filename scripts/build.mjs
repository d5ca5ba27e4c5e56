// Bundles src/ into dist/ (or the folder given). Runs under npm too, so it must not call pnpm.
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { jxaAsText } from './jxa.mjs';
import { notices } from './notices.mjs';
import { pageAsText } from './page.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const dir = process.argv[2] ?? `${root}dist`;
const forCoverage = Boolean(process.env.NODE_V8_COVERAGE);

rmSync(dir, { recursive: true, force: true });
await build({
  cwd: root,
  input: 'src/index.ts',
  platform: 'node',
  resolve: { alias: { '@modelcontextprotocol/server/_shims': `${root}src/mcp/sdk-shims.ts` } },
  plugins: [jxaAsText, pageAsText, notices],
  // A native addon, loaded only where Node has no SQLite of its own.
  external: ['@photostructure/sqlite'],
  output: { dir, format: 'esm', minify: !forCoverage, sourcemap: forCoverage },
});
