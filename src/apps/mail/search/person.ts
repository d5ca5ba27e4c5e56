/** The addresses that `person` means: those on their card in Contacts, and those that bear their name in mail. */
import { AppError, quote } from '../../../core/errors.ts';
import { wordsIn, wordsOf } from '../../../core/search/terms.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { knownAddresses, rowsNamed, rowsOfAddresses } from '../envelope-index/addresses.ts';
import type { MailScope } from '../envelope-index/scope.ts';

const CARDS_NAMED = 5;

async function cardsOf(context: Context, person: string): Promise<{ name: string; emails: string[] }[]> {
  const onlyMail = 'person was compared only with the names and addresses in mail';
  if (!context.policy.apps.contacts) {
    context.warn(`Contacts is off, so ${onlyMail}.`);
    return [];
  }
  try {
    const cards = await (await import('../../contacts/index.ts')).addressesOf(context, person);
    if (cards.length === 0) context.warn(`No contact matches ${quote(person)}, so ${onlyMail}.`);
    return cards;
  } catch (error) {
    if (!(error instanceof AppError) || error.code === 'invalid_input') throw error;
    context.warn(`Contacts could not be read, so ${onlyMail}. ${error.message}`);
    return [];
  }
}

export async function rowsOfPerson(scope: MailScope, person: string): Promise<number[]> {
  const cards = await cardsOf(scope.context, person);
  const named = rowsNamed(scope, person);
  if (cards.length === 0) return named;
  if (cards.length > 1) {
    const names = cards.slice(0, CARDS_NAMED).map(({ name }) => quote(name));
    scope.context.warn(
      `person matches ${cards.length} contacts, among them ${names.join(', ')}, and mail with any is listed. For one, give a full name or an address.`,
    );
  }
  // Beside a card, only whole words count: "Ann" is then not "Joanna".
  const [words, candidates] = [wordsOf(person), new Set(named)];
  const namesakes = knownAddresses(scope).filter(
    ({ row, text }) => candidates.has(row) && words.every((word) => wordsIn(text).includes(word)),
  );
  const emails = cards.flatMap((card) => card.emails);
  return [...rowsOfAddresses(scope, emails), ...namesakes.map(({ row }) => row)];
}
