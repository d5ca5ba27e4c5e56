// A body search over stdio against a bare gunzip of every body, in one run.
// Usage: node bench/notes.mjs [notes] [seed], after `pnpm build:ts`. BENCH_BUNDLE names another build.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { body, generatedStore } from '../test/notes/generated-store.mjs';

const ROUNDS = 7;
const count = Number(process.argv[2] ?? 5_000);
let seed = Number(process.argv[3] ?? 1);
const bundle = process.env.BENCH_BUNDLE ?? fileURLToPath(new URL('../dist/index.js', import.meta.url));

/** @param {number} below */
function random(below) {
  seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0;
  return Math.floor((seed / 2 ** 32) * below);
}

const letters = () => Array.from({ length: 2 + random(8) }, () => 'eeettaaooinnsshrdlcumwfgypbvk'[random(29)]).join('');
const words = [...Array.from({ length: 8_000 }, letters), 'it’s', '“quoted”', 'Café', '🛒'];
// Most notes have a curly quote or an accent somewhere, which makes folding them slower.
const word = () => words[random(100) === 0 ? words.length - 1 - random(4) : random(1 + random(8_000))];
/** @param {number} length */
const sentence = (length) => Array.from({ length }, word).join(' ');

/** Mostly short notes and a few long ones, with a run and an edit record for every few words, as Notes keeps them. */
function fill(/** @type {ReturnType<typeof generatedStore>} */ store) {
  store.database.exec('BEGIN');
  const account = store.insert('ICAccount', { ZNAME: 'iCloud' });
  const folders = words.slice(0, 20).map((name) => store.insert('ICFolder', { ZTITLE2: name, ZOWNER: account.key }));
  const notes = Array.from({ length: count }, (_, index) => {
    const title = sentence(4);
    const lines = 2 + random(random(20) === 0 ? 300 : 30);
    const runs = Array.from({ length: lines }, () => [`${sentence(3 + random(15))}\n`, { 2: { 3: 1, 9: letters() } }]);
    const history = runs.map(() => ({
      1: { 1: 1, 2: random(9_000) },
      2: random(90),
      3: { 1: 1, 2: 0 },
      5: random(900),
    }));
    const tags = index % 10 === 0 ? [['\ufffc', { 12: { 1: `TAG-${index}` } }]] : [];
    const data = body([`${title}\n`, ...runs, ...tags], history);
    const note = store.note(folders[random(20)], title, data);
    if (tags.length > 0) store.tag(note, `TAG-${index}`, `#${word()}`);
    return { ...note, data };
  });
  store.database.exec('COMMIT; PRAGMA wal_checkpoint(TRUNCATE)');
  return notes;
}

/** @type {Record<string, number[]>} */
const times = {};

/**
 * @param {string} name
 * @param {() => unknown} work
 */
async function time(name, work) {
  const began = performance.now();
  await work();
  times[name] = [...(times[name] ?? []), performance.now() - began];
}

const folder = mkdtempSync(join(tmpdir(), 'bench-notes-'));
const env = { APPLE_EVENTS_HOME: folder, APPLE_EVENTS_LIBRARY: folder, APPLE_EVENTS_APPS: 'notes', NOTES_FOLDERS: '*' };
const store = generatedStore(folder);
try {
  const notes = fill(store);
  for (let round = 0; round < ROUNDS; round++) {
    const client = new Client({ name: 'bench', version: '1' });
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [bundle], env, stderr: 'ignore' }),
    );
    /** @param {Record<string, unknown>} input */
    const call = async (input) => {
      const { isError, content } = await client.callTool({ name: 'notes', arguments: input });
      if (isError) throw new Error(JSON.stringify(content));
    };
    const search = () => call({ action: 'search', search: words[random(8_000)] });
    await time('bare gunzip', () => notes.reduce((bytes, { data }) => bytes + gunzipSync(data).length, 0));
    await time('first search', search);
    for (let again = 0; again < 15; again++) await time('later search', search);
    for (let again = 0; again < 5; again++) await time('list the newest', () => call({ action: 'search' }));
    for (let again = 0; again < 5; again++)
      await time('read one', () => call({ action: 'read', id: notes[random(count)].id }));
    const edited = notes[random(count)];
    store.rewrite(edited, edited.data);
    await time('search after an edit', search);
    await client.close();
  }
} finally {
  store.database.close();
  rmSync(folder, { recursive: true });
}

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
/** @type {Record<string, string>} */
const TARGETS = { 'first search': 'at most 2', 'later search': 'at most 0.2' };
console.log(`${count} notes; medians over ${ROUNDS} fresh servers; ratio to the bare gunzip`);
for (const [name, values] of Object.entries(times)) {
  const ratio = (median(values) / median(times['bare gunzip'])).toFixed(2);
  console.log(
    `${name.padEnd(22)}${median(values).toFixed(1).padStart(8)} ms${ratio.padStart(7)}  ${TARGETS[name] ?? ''}`,
  );
}
