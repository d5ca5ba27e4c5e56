// Real mail, indexed and searched by us and by notmuch: who finds what, and at what cost.
import { execFileSync, spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { settingsFor } from './apps.mjs';
import { drawQueries, readCorpus, writeMail } from './mail-corpus.mjs';
import { buildIndex, megabytesIn } from './mail-index.mjs';
import { inTurns, ratioTable, scratchFolder, shown, table, timed } from './measure.mjs';
import { connect } from './product.mjs';

const QUERIES_A_KIND = Number(process.env.BENCH_QUERIES ?? 20);
const TARGETS = { found: 0.95, confirmed: 0.9 };

/** @param {string} maildir */
function notmuchOn(maildir) {
  const config = join(scratchFolder(), 'config');
  writeFileSync(config, `[database]\npath=${maildir}\n[maildir]\nsynchronize_flags=false\n`);
  const env = { PATH: process.env.PATH, HOME: dirname(config), NOTMUCH_CONFIG: config };
  return (/** @type {string[]} */ ...args) =>
    execFileSync('notmuch', args, { env, encoding: 'utf8', maxBuffer: 2 ** 28, stdio: ['ignore', 'pipe', 'ignore'] });
}

/** @param {import('./mail-corpus.mjs').RealMessage[]} messages @param {number} copies */
async function indexedByBoth(messages, copies) {
  const { library, maildir } = writeMail(messages, copies);
  const settings = { ...settingsFor('mail', library), MAIL_MAILBOXES: '*' };
  const notmuch = notmuchOn(maildir);
  const theirs = { seconds: (await timed(() => notmuch('new'))) / 1000, megabytes: megabytesIn(`${maildir}/.notmuch`) };
  const ours = await buildIndex(settings);
  const { call, close } = await connect(settings);
  const search = (/** @type {object} */ input) => call('mail_read', { action: 'search', ...input });
  return { notmuch, theirs, ours, search, close };
}

/** @typedef {Awaited<ReturnType<typeof indexedByBoth>>} Both */

/** Of notmuch's hits, the share that we find; of ours, the share that it finds. @param {Both} both @param {string} query */
async function sharesFor({ notmuch, search }, query) {
  const theirs = new Set(notmuch('search', '--output=messages', '--', query).match(/(?<=^id:)\d+/gm));
  const ours = [];
  let cursor;
  do {
    const page = await search({ search: query, limit: 500, cursor });
    ours.push(...page.records.map(({ id }) => id));
    cursor = page.nextCursor;
  } while (cursor);
  const shared = ours.filter((id) => theirs.has(id)).length;
  return { found: shared / theirs.size, confirmed: shared / ours.length };
}

/** @param {Both} both @param {ReturnType<typeof drawQueries>} queries */
async function compareHits(both, queries) {
  const row = table('Hits, as the mean over queries', ['Queries', "Of notmuch's, we find", 'Of ours, it finds']);
  /** @type {(shares: Record<string, number>[], name: 'found' | 'confirmed', hasTarget?: boolean) => string} */
  const cell = (shares, name, hasTarget) => {
    const values = shares.map((each) => each[name]).filter(Number.isFinite);
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    return mean.toFixed(3) + (hasTarget ? ` (target ${TARGETS[name]}${mean < TARGETS[name] ? ', missed' : ''})` : '');
  };
  for (const [group, kinds] of Object.entries(queries)) {
    const all = [];
    for (const [kind, texts] of Object.entries(kinds)) {
      const shares = [];
      for (const text of texts) shares.push(await sharesFor(both, text));
      row(kind, cell(shares, 'found'), cell(shares, 'confirmed'));
      all.push(...shares);
    }
    const isWords = group === 'words';
    row(
      isWords ? 'All words' : 'All phrases and operators',
      cell(all, 'found', true),
      cell(all, 'confirmed', !isWords),
    );
  }
}

/** @param {Both} both @param {ReturnType<typeof drawQueries>} queries @param {number} copies */
async function compareCosts({ notmuch, theirs, ours, search }, { words, operators }, copies) {
  const row = ratioTable(`Costs against notmuch, on ${shown(Number(notmuch('count')))} messages`);
  row('Building, s', theirs.seconds, ours.seconds, 0.5);
  row('Size, MB', theirs.megabytes, ours.megabytes, 0.5);
  const byCount = [...new Set(words['One word'].concat(words['Two words'].flatMap((pair) => pair.split(' '))))]
    .map((word) => ({ word, count: Number(notmuch('count', word)) }))
    .filter(({ count }) => count >= copies)
    .sort((a, b) => a.count - b.count)
    .map(({ word }) => word);
  const fifth = Math.ceil(byCount.length / 5);
  const kinds = {
    'The rarest fifth of the words': byCount.slice(0, fifth),
    'The words between': byCount.slice(fifth, -fifth),
    'The commonest fifth': byCount.slice(-fifth),
    ...operators,
  };
  for (const [index, [kind, texts]] of Object.entries(kinds).entries()) {
    // No query is asked twice, so that nothing is answered from a cache.
    const [against = 0, own = 0] = await inTurns(
      texts.length,
      (round) => timed(() => notmuch('search', '--limit=20', '--', texts[round])),
      (round) => timed(() => search({ search: texts[round], limit: 20 })),
    );
    row(`20 hits, ms: ${kind}`, against, own, index === 0 ? 0.5 : 1);
  }
}

/** Hits are compared on the corpus as it is, and costs on `copies` of it. @param {number} copies */
export async function runBesideNotmuch(copies) {
  if (spawnSync('notmuch', ['--version']).error)
    return console.log('\nnotmuch is not installed, so its run is skipped.');
  const messages = await readCorpus();
  const queries = drawQueries(messages, QUERIES_A_KIND);
  let both = await indexedByBoth(messages, 1);
  await compareHits(both, queries);
  if (copies > 1) {
    await both.close();
    both = await indexedByBoth(messages, copies);
    // A server's first searches load code and read the index's word list.
    for (const search of queries.words['Two words']) await both.search({ search });
  }
  await compareCosts(both, queries, copies);
  await both.close();
}
