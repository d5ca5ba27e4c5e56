// Bundles src/ into dist/ (or the folder given). Runs under npm too, so it must not call pnpm.
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { saveCodeCache } from './code-cache.mjs';
import { jxaAsText } from './jxa.mjs';
import { notices } from './notices.mjs';
import { pageAsText } from './page.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const dir = process.argv[2] ?? `${root}dist`;
const forCoverage = Boolean(process.env.NODE_V8_COVERAGE);

/** The libraries that src/ical/libraries.ts requires on first use. Each is built as an entry, so that it loads alone. */
const REQUIRED = ['rrule-temporal', 'windows-iana', 'timezones-ical-library'];

/** Files that the readers of attachments load at run time. The character maps come with their own LICENSE. */
const COPIED = { cmaps: 'pdfjs-dist/cmaps', 'anydoc.wasm': '@firecrawl/anydoc-wasm/anydoc_wasm_bg.wasm' };

/** @type {import('rolldown').Plugin} */
const requireFromOwnFile = {
  name: 'require-from-own-file',
  resolveId: (id, _importer, { kind }) =>
    kind === 'require-call' && REQUIRED.includes(id) ? { id: `./${id}.js`, external: true } : null,
};

rmSync(dir, { recursive: true, force: true });
await build({
  cwd: root,
  // Coverage cannot follow code that the boot loader has wrapped.
  input: {
    ...(forCoverage ? { index: 'src/index.ts' } : { index: 'src/boot.ts', main: 'src/index.ts' }),
    'document-worker': 'src/apps/mail/content/documents/worker.ts',
    ...Object.fromEntries(REQUIRED.map((name) => [name, name])),
  },
  makeAbsoluteExternalsRelative: false,
  platform: 'node',
  resolve: { alias: { '@modelcontextprotocol/server/_shims': `${root}src/mcp/sdk-shims.ts` } },
  plugins: [jxaAsText, pageAsText, requireFromOwnFile, notices],
  // With this the PDF library looks for font files, which are not shipped.
  transform: { define: { 'import.meta.resolve': 'undefined' } },
  // A native addon, loaded only where Node has no SQLite of its own, and what digest-fetch loads only where there is no fetch.
  external: ['@photostructure/sqlite', 'node-fetch'],
  // digest-fetch's hash libraries reach Node's own modules through a fixed eval.
  checks: { eval: false },
  // Node starts CommonJS sooner than ES modules.
  output: { dir, format: 'cjs', strict: true, dynamicImportInCjs: false, minify: !forCoverage, sourcemap: forCoverage },
});
for (const [name, source] of Object.entries(COPIED))
  cpSync(`${root}node_modules/${source}`, `${dir}/${name}`, { recursive: true });
writeFileSync(`${dir}/package.json`, '{ "type": "commonjs" }\n');
if (!forCoverage) await saveCodeCache(dir);
