// A body search over stdio against a bare gunzip of every body, in one run.
// Usage: pnpm bench notes [notes]
import { gunzipSync } from 'node:zlib';
import { generatedNotes, settingsFor } from './support/apps.mjs';
import { generator, inTurns, median, SEED, scratchFolder, shown, table, timed } from './support/measure.mjs';
import { connect, using } from './support/product.mjs';

const ROUNDS = 7;
const count = Number(process.argv[2] ?? 5_000);
const { random } = generator(SEED + 1);
const library = scratchFolder();
const env = settingsFor('notes', library);
const { store, words, notes } = generatedNotes(library, count);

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
const row = table(`${shown(count)} notes, medians of ${ROUNDS} fresh servers`, ['Measure', 'ms']);
row('A bare gunzip of every body', bare);
row('First body search', first);
row('Later body search', later);
row('The first search after an edit in Notes', afterEdit);
