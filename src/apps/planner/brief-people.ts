/** The cards and mail of a brief: those of the event's people, or for an event that lists none, a guess from its title. */

import type { Matches } from '../../core/search/finder.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { CalendarEvent } from '../../model/types.ts';
import { emailOf } from '../calendar/index.ts';
import type { AppQuery } from './gather.ts';
import { mailSearchesFor, namesIn } from './title-terms.ts';

const CARDS_LISTED = 25;
const NOTHING: Matches = { records: [], total: 0 };

/**
 * The user's own addresses, in lower case. A store often does not say which attendee is the user, and the mail "with"
 * the user is all of it.
 */
export async function userAddresses(
  { attendees = [], organizer }: CalendarEvent,
  context: Context,
): Promise<Set<string>> {
  const { mail, contacts } = context.policy.apps;
  const quiet = { ...context, warn() {} };
  // An app that fails is reported by its own query.
  const known = await Promise.allSettled([
    mail ? import('../mail/index.ts').then(({ ownAddresses }) => ownAddresses(quiet)) : [],
    contacts ? import('../contacts/index.ts').then(({ ownCardAddresses }) => ownCardAddresses(quiet)) : [],
  ]);
  const addresses = [
    ...known.flatMap((each) => (each.status === 'fulfilled' ? each.value : [])),
    ...[organizer, ...attendees].flatMap((person) => (person?.isCurrentUser && emailOf(person)) || []),
  ];
  return new Set(addresses.map((address) => address.trim().toLowerCase()));
}

async function mailWith(emails: string[], limit: number, context: Context): Promise<Matches> {
  const { recentMailWith } = await import('../mail/index.ts');
  return recentMailWith(context, emails, { limit, onePerThread: true });
}

export function queriesByAddress(emails: string[], limit: number): AppQuery[] {
  if (emails.length === 0) return [];
  return [
    {
      app: 'contacts',
      kind: 'contact',
      find: async (own) => (await import('../contacts/index.ts')).contactsWithEmails(own, emails, CARDS_LISTED),
    },
    { app: 'mail', kind: 'mail', find: (own) => mailWith(emails, limit, own) },
  ];
}

function asGuess({ records, total }: Matches, { warn }: Context): Matches {
  if (records.length > 0) warn('The event lists no people, so records with isGuess were found by its title alone.');
  return { records: records.map((record) => ({ ...record, isGuess: true })), total };
}

export function queriesByTitle(title: string, ownAddresses: Set<string>, limit: number): AppQuery[] {
  let cards: Promise<Matches> | undefined;
  const findCards = (context: Context): Promise<Matches> => {
    cards ??= import('../contacts/index.ts').then(({ contactsNamedIn }) =>
      contactsNamedIn(context, title, namesIn(title), ownAddresses, limit),
    );
    return cards;
  };
  async function findMail(context: Context): Promise<Matches> {
    // A failure of Contacts is reported by its own query.
    const { records } = await findCards(context).catch(() => NOTHING);
    const emails = records.flatMap((card) => (Array.isArray(card.emails) ? card.emails.map(String) : []));
    let found = emails.length > 0 ? await mailWith(emails, limit, context) : NOTHING;
    for (const search of mailSearchesFor(title))
      if (found.total === 0)
        found = await (await import('../mail/index.ts')).searchMail(
          context,
          search,
          limit,
          {},
          { onePerThread: true, newsletters: false },
        );
    return found;
  }
  return [
    { app: 'contacts', kind: 'contact', find: async (own) => asGuess(await findCards(own), own) },
    { app: 'mail', kind: 'mail', find: async (own) => asGuess(await findMail(own), own) },
  ];
}
