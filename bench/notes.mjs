// A body search over stdio against a bare gunzip of every body, in one run.
// Usage: node bench/notes.mjs [notes], after `pnpm build:ts`.
import { gunzipSync } from 'node:zlib';
import { body, generatedStore } from '../test/notes/generated-store.mjs';
import { generator, inTurns, median, ratioTable, SEED, scratchFolder, timed } from './support/measure.mjs';
import { connect, using } from './support/product.mjs';

const ROUNDS = 7;
const count = Number(process.argv[2] ?? 5_000);
const { random, word: letters } = generator(SEED);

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

const folder = scratchFolder();
const env = { APPLE_EVENTS_HOME: folder, APPLE_EVENTS_LIBRARY: folder, APPLE_EVENTS_APPS: 'notes', NOTES_FOLDERS: '*' };
const store = generatedStore(folder);
const notes = fill(store);

/** @param {import('./support/product.mjs').Server} server */
async function round({ call }) {
  const search = () => timed(() => call('notes', { action: 'search', search: words[random(8_000)] }));
  const bare = await timed(() => notes.reduce((bytes, { data }) => bytes + gunzipSync(data).length, 0));
  const first = await search();
  const [later] = await inTurns(15, search);
  const edited = notes[random(count)];
  store.rewrite(edited, edited.data);
  return [bare, first, later, await search()];
}

/** @type {number[][]} */
const rounds = [];
while (rounds.length < ROUNDS) rounds.push(await using(connect(env), round));
store.database.close();

const [bare, first, later, afterEdit] = rounds[0].map((_, index) => median(rounds.map((times) => times[index])));
const row = ratioTable(`${count} notes: milliseconds against a bare gunzip, medians of ${ROUNDS} fresh servers`);
row('First body search', bare, first, 2);
row('Later body search', bare, later, 0.2);
console.log(`\nThe first search after an edit in Notes: ${(afterEdit / bare).toPrecision(2)} of the bare gunzip.`);
