// Listing and searching mail over stdio, against the bare query for the newest 50.
// Usage: pnpm bench mail [messages]
import { generatedMail, settingsFor } from './support/apps.mjs';
import { generator, SEED, scratchFolder, shown, sqlTable, timed } from './support/measure.mjs';
import { connect } from './support/product.mjs';

const count = Number(process.argv[2] ?? 100_000);
const { random } = generator(SEED + 1);
const library = scratchFolder();
const { store, words, folders, label } = generatedMail(library, count);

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

const { call, close } = await connect(settingsFor('mail', library));
const search = (/** @type {object} */ input) => call('mail', { action: 'search', ...input });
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
const like = (/** @type {string} */ text) => newest('s.subject LIKE :value', `%${text}%`);
const bySubject = { bare: like, ours: (/** @type {string} */ text) => search({ search: text }) };
await compare('Subject search, any word', { ...bySubject, prepare: () => words[random(words.length)] });
const common = (/** @type {number} */ round) => words[10 + round];
await compare('Subject search, a very common word', { ...bySubject, prepare: common });
await compare('The same, when the SQL counts the matches too', {
  ...bySubject,
  prepare: common,
  bare: (text) => [like(text), store.all(`SELECT count(*) ${FROM} AND s.subject LIKE ?`, `%${text}%`)],
});
const bodies = await timed(() => search({ search: 'absent', searchBodies: true }));
console.log(
  `\nThe first call: ${shown(first)} ms. A body search that finds nothing in the newest 2,000: ${shown(bodies)} ms.`,
);
await close();
