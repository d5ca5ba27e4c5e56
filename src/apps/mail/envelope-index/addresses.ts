/**
 * Finding rows of Mail's `addresses`, each of which is one address under one name. The table has hidden mail's rows
 * too, so a row is only ever used to filter visible messages, and never leads to another row.
 */
import { fold } from '../../../core/names.ts';
import { umlautSpellings } from '../../../core/search/umlauts.ts';
import { inMailboxes } from './conditions.ts';
import { roleOf } from './roles.ts';
import type { MailScope } from './scope.ts';

export interface KnownAddress {
  row: number;
  /** In lower case. */
  address: string;
  /** The name and the address, folded. */
  text: string;
}

const WHOLE_ADDRESS = /^[^@]+@[^@]+\.\w+$/;
const SPACE_IN_NAME = /(?<=[\u2e80-\ud7af])\s(?=[\u2e80-\ud7af])/g;

export function knownAddresses({ index }: MailScope): KnownAddress[] {
  return index.cached(knownAddresses, () =>
    index
      .tuples<[number, string, string]>("ROWID, IFNULL(address, ''), IFNULL(comment, '')", 'FROM addresses')
      .map(([row, address, name]) => ({
        row,
        address: address.toLowerCase(),
        text: fold(`${name} ${address}`).replace(SPACE_IN_NAME, ''),
      })),
  );
}

export function rowsOfAddresses(scope: MailScope, addresses: string[]): number[] {
  const wanted = new Set(addresses.map((address) => address.trim().toLowerCase()));
  return knownAddresses(scope).flatMap(({ row, address }) => (wanted.has(address) ? row : []));
}

/**
 * The user's addresses, in lower case: the accounts' user names, and the aliases that visible sent mail shows. Other
 * people's mail can be filed under Sent too, so an alias is an address with most of its mail there.
 */
export function ownAddressesIn({ index, visible, ownAddresses }: MailScope): string[] {
  const sent = visible.filter((mailbox) => roleOf(mailbox) === 'sent');
  const sql = `SELECT lower(a.address) AS address FROM addresses a CROSS JOIN messages m ON m.sender = a.ROWID
    WHERE a.address IN (SELECT address FROM addresses WHERE ROWID IN
        (SELECT m.sender FROM messages m WHERE m.deleted = 0 AND ${inMailboxes(sent, true)}))
      AND +m.deleted = 0 AND ${inMailboxes(visible)}
    GROUP BY 1 HAVING avg(${inMailboxes(sent)}) > 0.5`;
  const aliases = index.cached(sql, () => index.all<{ address: string }>(sql).map(({ address }) => address));
  return [...new Set([...ownAddresses, ...aliases])];
}

export function ownRows(scope: MailScope): number[] {
  return rowsOfAddresses(scope, ownAddressesIn(scope));
}

function withoutApostrophes(folded: string): string {
  return folded.replaceAll("'", '');
}

/** The rows that a `sender` or `recipient` means: those with all its words, a whole address just so, or "me". */
export function rowsNamed(scope: MailScope, text: string): number[] {
  if (/^\s*me\s*$/i.test(text)) return ownRows(scope);
  const choices = text.split(/\s+OR\s+/).map((choice) => {
    const words = choice
      .normalize('NFKC')
      .split(/[\s<>"“”„,*]+/)
      .filter(Boolean);
    const addresses = words.map(fold).filter((word) => WHOLE_ADDRESS.test(word));
    const spellingsOf = (word: string): string[] => [fold(word), ...umlautSpellings(word)].map(withoutApostrophes);
    return { addresses, words: addresses.length > 0 ? [] : words.map(spellingsOf) };
  });
  const isMeant = ({ address, text: known }: KnownAddress): boolean =>
    choices.some(
      ({ addresses, words }) =>
        addresses.some((each) => address === each || known.endsWith(` ${each}`)) ||
        (words.length > 0 &&
          words.every((spellings) => spellings.some((each) => withoutApostrophes(known).includes(each)))),
    );
  return knownAddresses(scope).flatMap((known) => (isMeant(known) ? known.row : []));
}
