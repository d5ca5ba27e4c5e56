// Generated mail over stdio: listing against bare SQL, and searching against a bare FTS5 index of the same text.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { tablesOf } from '../../test/support/database.mjs';
import { generatedMail, rareWord, settingsFor } from './apps.mjs';
import { buildIndex } from './mail-index.mjs';
import { inTurns, scratchFolder, shown, sqlTable, table, timed } from './measure.mjs';
import { connect } from './product.mjs';

const count = Number(process.argv[3] ?? 100_000);
const library = scratchFolder();
const { store, words, folders, label } = generatedMail(library, count, count);
const settings = settingsFor('mail', library);

const FROM = `FROM messages m JOIN mailboxes b ON b.ROWID = m.mailbox LEFT JOIN subjects s ON s.ROWID = m.subject
  LEFT JOIN addresses a ON a.ROWID = m.sender WHERE m.deleted = 0`;
const IN_MAILBOX = '(m.mailbox = :value OR m.ROWID IN (SELECT message_id FROM labels WHERE mailbox_id = :value))';
/** @type {(test: string, value: unknown) => unknown} */
const newest = (test, value) =>
  store.all(
    `SELECT m.ROWID, IFNULL(m.subject_prefix, '') || s.subject AS subject, a.address, a.comment, m.date_received, m.read,
     m.flagged, b.url ${FROM} AND ${test} ORDER BY m.date_received DESC LIMIT 50`,
    { value },
  );
const commit = () => store.all('UPDATE messages SET read = NOT read WHERE ROWID = 1');

// The product's own parser, by itself, is the floor for building and for passages.
const parser = join(scratchFolder(), 'parser.mjs');
const source = fileURLToPath(new URL('../../src/apps/mail/content/emlx.ts', import.meta.url));
await build({ input: source, platform: 'node', logLevel: 'silent', output: { file: parser, codeSplitting: false } });
const { parseEmlx } = await import(parser);
const messages = store
  .all(`SELECT m.ROWID AS id, s.subject || ' ' || a.comment || ' ' || a.address AS heading ${FROM} ORDER BY id`)
  .map((/** @type {{ id: number, heading: string }} */ row) => ({ ...row, path: store.fileOf(row.id) }));
const bodyOf = async (/** @type {number} */ id) => (await parseEmlx(readFileSync(messages[id - 1].path))).body;

const barePath = join(scratchFolder(), 'bare.sqlite');
const bareIndex = tablesOf(barePath);
bareIndex.database.exec("CREATE VIRTUAL TABLE plain USING fts5(text, content = ''); BEGIN");
let parsing = 0;
for (const { id, heading } of messages) {
  let body;
  parsing += await timed(async () => {
    body = await bodyOf(id);
  });
  bareIndex.insert('plain', { rowid: BigInt(id), text: `${heading} ${body}` });
}
bareIndex.database.exec('COMMIT; PRAGMA wal_checkpoint(TRUNCATE)');

const { seconds, peakMiB, megabytes } = await buildIndex(settings);
/** @type {(ours: number, most: number) => string} */
const verdict = (ours, most) => `${shown(most)}${ours <= most ? '' : ', missed'}`;
const built = table(`Indexing ${shown(count)} messages`, ['Measure', 'Against', 'Ours', 'At most']);
built('Seconds, against reading and parsing every file', parsing / 1000, seconds, '');
built('MB, against bare FTS5, which holds no text', statSync(barePath).size / 1e6, megabytes, '');
built('Peak memory, MiB', '', peakMiB, verdict(peakMiB, 256));

const { call, close } = await connect(settings);
const search = (/** @type {object} */ input) => call('mail_read', { action: 'search', ...input });
const first = await timed(() => search({}));
const compare = sqlTable(`${shown(count)} messages`, 2);
for (const [mailbox, row] of Object.entries({
  'IMAP/INBOX': folders[0],
  'GMAIL/INBOX': label,
  'IMAP/Small': folders[3],
})) {
  const race = { bare: () => newest(IN_MAILBOX, row), ours: () => search({ mailbox }) };
  await compare(`List 50 of ${mailbox}`, race);
  await compare('The same, just after a commit', { ...race, prepare: commit });
}

/** @param {string} word */
const bare = (word) =>
  bareIndex.all('SELECT rowid AS id FROM plain WHERE plain MATCH ? ORDER BY rowid DESC LIMIT 50', `"${word}"*`);
const firstSearch = await timed(() => search({ search: 'zqnone' }));
const race = sqlTable('Searching, against bare FTS5', 2);
const byWord = { bare, ours: (/** @type {string} */ word) => search({ search: word }) };
await race('A rare word in an old body', { ...byWord, prepare: (round) => rareWord('body', round) });
await race('A rare word in a subject', { ...byWord, prepare: (round) => rareWord('subject', round) });
await race('A word in no message', { ...byWord, prepare: (round) => rareWord('none', round) });
await race('The same, just after a commit', { ...byWord, prepare: (round) => commit() && rareWord('none', round) });

const many = table('50 hits with passages', [
  'Word',
  'FTS5, ms',
  'The 50 files, ms',
  'Ours, ms',
  'FTS5 + 1.5 × files + 5 ms',
]);
for (const [name, rank] of Object.entries({ Middling: 2_000, Common: 5 })) {
  /** @type {{ id: number }[]} */
  let hits = [];
  const [query = 0, files = 0, ours = 0] = await inTurns(
    41,
    (round) =>
      timed(() => {
        hits = bare(words[rank + round] ?? '');
      }),
    () =>
      timed(async () => {
        for (const { id } of hits) await bodyOf(id);
      }),
    (round) => timed(() => search({ search: words[rank + round] })),
  );
  many(name, query, files, ours, verdict(ours, query + 1.5 * files + 5));
}
console.log(`\nThe first call: ${shown(first)} ms. The first search by words: ${shown(firstSearch)} ms.`);
await close();
