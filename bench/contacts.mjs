// Searching contacts over stdio, against a bare LIKE scan.
// Usage: pnpm bench contacts [contacts]
import { generatedContacts, settingsFor } from './support/apps.mjs';
import { generator, SEED, scratchFolder, shown, sqlTable, timed } from './support/measure.mjs';
import { connect } from './support/product.mjs';

const count = Number(process.argv[2] ?? 10_000);
const { random } = generator(SEED + 1);
const library = scratchFolder();
const { store, cards } = generatedContacts(library, count);

const bare = (/** @type {string} */ text) =>
  store.all(
    `SELECT ZUNIQUEID, ZFIRSTNAME, ZLASTNAME, ZORGANIZATION FROM ZABCDRECORD
     WHERE ZFIRSTNAME LIKE :like OR ZLASTNAME LIKE :like OR ZORGANIZATION LIKE :like
       OR Z_PK IN (SELECT ZOWNER FROM ZABCDEMAILADDRESS WHERE ZADDRESS LIKE :like)
       OR Z_PK IN (SELECT ZOWNER FROM ZABCDPHONENUMBER WHERE ZFULLNUMBER LIKE :like)`,
    { like: `%${text}%` },
  );
const { call, close } = await connect(settingsFor('contacts', library));
const ours = (/** @type {string} */ search) => call('contacts', { action: 'search', search });
const first = await timed(() => ours('a'));
const compare = sqlTable(`${shown(count)} contacts`, 1);
const any = () => cards[random(count)];
await compare('By last name', { prepare: () => any().lastName, bare, ours });
await compare('By first name', { prepare: () => any().firstName, bare, ours });
await compare('By phone', { prepare: () => any().phones[0], bare, ours });
store.all("UPDATE ZABCDRECORD SET ZJOBTITLE = 'Edited' WHERE Z_PK = 2");
const afterEdit = await timed(() => ours(any().lastName));
console.log(`\nThe first call: ${shown(first)} ms. The first after a card was edited: ${shown(afterEdit)} ms.`);
await close();
