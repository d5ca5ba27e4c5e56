// Searching contacts over stdio. The budget is a bare LIKE scan plus 3 ms.
// Usage: node bench/contacts.mjs [contacts] [seed], after `pnpm build:ts`. BENCH_BUNDLE names another build.
import { contactsStore } from '../test/support/contacts-store.mjs';
import { compare, connect, generator, scratchLibrary, timed } from './support/against-sql.mjs';

const count = Number(process.argv[2] ?? 10_000);
const { random, word } = generator(Number(process.argv[3] ?? 1));
const library = scratchLibrary();
const store = contactsStore(library, 'CLOUD');
const [firstNames, companies] = [400, 800].map((length) => Array.from({ length }, word));
const cards = Array.from({ length: count }, () => ({
  firstName: firstNames[random(400)],
  lastName: word() + (random(10) === 0 ? 'é' : ''),
  organization: random(2) ? companies[random(800)] : undefined,
  emails: Array.from({ length: random(3) }, () => `${word()}@${companies[random(800)]}.example`),
  phones: Array.from({ length: 1 + random(2) }, () => `+1 (${200 + random(800)}) 555-${1000 + random(9000)}`),
}));
store.together(() => cards.map(store.addCard));

const bare = (/** @type {string} */ text) =>
  store.all(
    `SELECT ZUNIQUEID, ZFIRSTNAME, ZLASTNAME, ZORGANIZATION FROM ZABCDRECORD
     WHERE ZFIRSTNAME LIKE :like OR ZLASTNAME LIKE :like OR ZORGANIZATION LIKE :like
       OR Z_PK IN (SELECT ZOWNER FROM ZABCDEMAILADDRESS WHERE ZADDRESS LIKE :like)
       OR Z_PK IN (SELECT ZOWNER FROM ZABCDPHONENUMBER WHERE ZFULLNUMBER LIKE :like)`,
    { like: `%${text}%` },
  );
const { call, close } = await connect('contacts', library, { CONTACTS_GROUPS: '*' });
const ours = (/** @type {string} */ search) => call({ action: 'search', search });
console.log(`${count} contacts; the first call takes ${(await timed(() => ours('a'))).toFixed(0)} ms`);
const any = () => cards[random(count)];
await compare('by last name', { prepare: () => any().lastName, bare, ours, factor: 1 });
await compare('by first name', { prepare: () => any().firstName, bare, ours, factor: 1 });
await compare('by phone', { prepare: () => any().phones[0], bare, ours, factor: 1 });
await compare('by name, just after a commit', {
  prepare: () => store.addGroup('New') && any().lastName,
  bare,
  ours,
  factor: 1,
});
await close();
