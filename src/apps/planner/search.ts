/** One text, looked for in every app that is on. */

import type { ReadResult } from '../../core/results/envelope.ts';
import { pageOf } from '../../core/results/page.ts';
import { policyOf } from '../../core/settings/policy.ts';
import { parseRange, type Window } from '../../core/time/range.ts';
import type { Context } from '../../core/tools/definition.ts';
import {
  findEvents,
  lastAndNext,
  mentioning,
  nearnessKey,
  nothingWithin,
  presentEvents,
  searchWindow,
} from '../calendar/index.ts';
import { searchReminders } from '../reminders/index.ts';
import { openEvents, viewOf } from '../shared/scope.ts';
import { type AppMatches, gather, paged } from './gather.ts';
import type { SearchInput } from './inputs.ts';

const PER_APP = 5;

/** `searched` is told the window, which only the store can settle. */
async function matchingEvents(
  input: SearchInput,
  context: Context,
  searched: (window: Window) => void,
): Promise<AppMatches> {
  const { search, detail, limit = PER_APP } = input;
  const scope = await openEvents(context);
  const window = await searchWindow(input, scope);
  const view = viewOf(scope, detail === true, detail);
  const rows = await findEvents(scope, { ...window, withText: true });
  searched(window);
  return pageOf({
    input: { limit },
    defaultLimit: limit,
    maxLimit: policyOf(context.policy, 'calendar').maxResults,
    rows: lastAndNext(rows.filter(mentioning(search, view.seesDetails)), context.now),
    keyOf: nearnessKey(context.now),
    present: (shown) => presentEvents(scope, shown, view),
  });
}

export async function searchEverywhere(input: SearchInput, context: Context): Promise<ReadResult> {
  const { search, detail, limit = PER_APP } = input;
  // A bad date is the caller's error, and not a failure of one app.
  const asked = await parseRange(input, { ...context, warn() {} });
  const hasDates = Boolean(input.startDate ?? input.endDate);
  let window: Window | undefined;
  const { records, failure } = await gather(
    [
      {
        app: 'reminders',
        kind: 'reminder',
        find: (own) => searchReminders(own, { search, detail, limit }, hasDates ? asked : undefined),
      },
      {
        app: 'calendar',
        kind: 'event',
        find: (own) =>
          matchingEvents(input, own, (searched) => {
            window = searched;
          }),
      },
      {
        app: 'notes',
        kind: 'note',
        find: async (own) => (await import('../notes/index.ts')).findNotes(own, search, limit),
      },
      {
        app: 'mail',
        kind: 'mail',
        find: async (own) => (await import('../mail/index.ts')).searchMail(own, search, limit, asked),
      },
      {
        app: 'contacts',
        kind: 'contact',
        find: async (own) => (await import('../contacts/index.ts')).searchContacts(own, search, limit),
      },
      {
        app: 'shortcuts',
        kind: 'shortcut',
        find: async (own) => (await import('../shortcuts/index.ts')).findShortcuts(own, search, limit),
      },
    ],
    context,
  );
  if (failure) throw failure;
  if (hasDates && records.some(({ kind }) => kind === 'note')) context.warn('The dates do not bound notes.');
  if (!hasDates && window && !records.some(({ kind }) => kind === 'event')) context.warn(nothingWithin(window));
  return { ...(await paged(records, input, context)), window: hasDates ? window?.shown : undefined };
}
