// Bundles src/ into dist/ (or the folder given). Runs under npm too, so it must not call pnpm.
import { rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { saveCodeCache } from './code-cache.mjs';
import { jxaAsText } from './jxa.mjs';
import { notices } from './notices.mjs';
import { pageAsText } from './page.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const dir = process.argv[2] ?? `${root}dist`;
const forCoverage = Boolean(process.env.NODE_V8_COVERAGE);

rmSync(dir, { recursive: true, force: true });
await build({
  cwd: root,
  // Coverage cannot follow code that the boot loader has wrapped.
  input: forCoverage ? { index: 'src/index.ts' } : { index: 'src/boot.ts', main: 'src/index.ts' },
  platform: 'node',
  resolve: { alias: { '@modelcontextprotocol/server/_shims': `${root}src/mcp/sdk-shims.ts` } },
  plugins: [jxaAsText, pageAsText, notices],
  // A native addon, loaded only where Node has no SQLite of its own.
  external: ['@photostructure/sqlite'],
  // Node starts CommonJS sooner than ES modules.
  output: { dir, format: 'cjs', strict: true, dynamicImportInCjs: false, minify: !forCoverage, sourcemap: forCoverage },
});
writeFileSync(`${dir}/package.json`, '{ "type": "commonjs" }\n');
if (!forCoverage) await saveCodeCache(dir);
