// Listing and searching mail over stdio. The budget is twice the bare SQL query plus 3 ms.
// Usage: node bench/mail.mjs [messages] [seed], after `pnpm build:ts`. BENCH_BUNDLE names another build.
import { mailStore } from '../test/support/mail-store.mjs';
import { compare, connect, generator, scratchLibrary, timed } from './support/against-sql.mjs';

const count = Number(process.argv[2] ?? 100_000);
const { random, word } = generator(Number(process.argv[3] ?? 1));
const library = scratchLibrary();
const store = mailStore(library);
const words = Array.from({ length: 20_000 }, word);
const skewed = (/** @type {number} */ below) => Math.floor(below ** (random(10_000) / 10_000)) - 1;
const sentence = (/** @type {number} */ length) => Array.from({ length }, () => words[skewed(words.length)]).join(' ');
const people = Array.from({ length: 5_000 }, () => `${word()} ${word()} <${word()}@${word()}.example>`);

const folders = ['INBOX', 'Archive', 'Sent', 'Small'].map((path) => store.addMailbox('IMAP', path));
const allMail = store.addMailbox('GMAIL', '[Gmail]/All Mail');
const label = store.addMailbox('GMAIL', 'INBOX', { source: allMail });
store.together(() => {
  for (let index = 0; index < count; index++) {
    const isGmail = random(2) === 0;
    store.addMessage({
      mailbox: isGmail ? allMail : folders[random(500) === 0 ? 3 : random(3)],
      labels: isGmail && random(2) === 0 ? [label] : [],
      // One subject in ten goes beyond ASCII, which makes it slower to search.
      subject: `${sentence(3 + random(6))}${random(10) === 0 ? [' café', ' it’s', ' 🎉', ' 会議'][random(4)] : ''}`,
      from: people[skewed(people.length)],
      to: [people[random(50)]],
      received: 1_500_000_000 + index * 2_000 + random(50_000),
      read: random(5) > 0,
      thread: 1 + (index >> 2),
      ...(index < count - 2_100 ? { file: null } : { html: `<p style="color:#333">${sentence(25)}</p>`.repeat(20) }),
    });
  }
});
store.database.exec('PRAGMA wal_checkpoint(TRUNCATE)');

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

const { call, close } = await connect('mail', library, { MAIL_MAILBOXES: 'INBOX,Archive,Sent,Small,GMAIL/*' });
const search = (/** @type {object} */ input) => call({ action: 'search', ...input });
console.log(`${count} messages; the first call takes ${(await timed(() => search({}))).toFixed(0)} ms`);
for (const [mailbox, row] of Object.entries({
  'IMAP/INBOX': folders[0],
  'GMAIL/INBOX': label,
  'IMAP/Small': folders[3],
})) {
  const race = { bare: () => newest(IN_MAILBOX, row), ours: () => search({ mailbox }), factor: 2 };
  await compare(`list 50 of ${mailbox}`, race);
  await compare('  just after a commit', { ...race, prepare: commit });
}
const like = (/** @type {string} */ text) => newest('s.subject LIKE :value', `%${text}%`);
const bySubject = { bare: like, ours: (/** @type {string} */ text) => search({ search: text }), factor: 2 };
await compare('subject search, any word', { ...bySubject, prepare: () => words[random(words.length)] });
const common = (/** @type {number} */ round) => words[10 + round];
await compare('subject search, a very common word', { ...bySubject, prepare: common });
await compare('  when the SQL counts the matches too', {
  ...bySubject,
  prepare: common,
  bare: (text) => [like(text), store.all(`SELECT count(*) ${FROM} AND s.subject LIKE ?`, `%${text}%`)],
});
const bodies = await timed(() => search({ search: 'absent', searchBodies: true }));
console.log(`A body search that finds nothing in the newest 2,000 takes ${bodies.toFixed(0)} ms`);
await close();
