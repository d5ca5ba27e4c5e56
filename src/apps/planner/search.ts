/** One text, looked for in every app that is on. */

import type { ReadResult } from '../../core/results/envelope.ts';
import { explainEmpty } from '../../core/search/explain.ts';
import type { Finder } from '../../core/search/finder.ts';
import { parseSearch } from '../../core/search/parse.ts';
import type { Query } from '../../core/search/query.ts';
import type { AppName } from '../../core/settings/policy.ts';
import { type DateRange, parseRange, type Window } from '../../core/time/range.ts';
import type { Context } from '../../core/tools/definition.ts';
import { loadEventSearch, nothingWithin, searchWindow } from '../calendar/index.ts';
import { openEvents } from '../collections/scope.ts';
import { loadReminderSearch } from '../reminders/index.ts';
import { type AppQuery, gather, paged } from './gather.ts';
import type { SearchInput } from './inputs.ts';

const PER_APP = 5;
const OPERATORS = {
  instead: Object.fromEntries(['from', 'to', 'subject', 'has', 'is'].map((name) => [name, 'mail_read'])),
};

async function mailFinder(context: Context, range: DateRange | undefined): Promise<Finder> {
  const { countMail, searchMail } = await import('../mail/index.ts');
  return {
    count: (query) => countMail(context, query, range),
    first: ({ text }, limit) => searchMail(context, text, limit, range),
  };
}

function inWords({ shown }: DateRange): string {
  return [shown.startDate && `from ${shown.startDate}`, shown.endDate && `to ${shown.endDate}`]
    .filter(Boolean)
    .join(' ');
}

export async function searchEverywhere(input: SearchInput, context: Context): Promise<ReadResult> {
  const { detail, limit = PER_APP } = input;
  // A bad search or date is the caller's error, and not a failure of one app.
  const search = parseSearch(input.search, OPERATORS);
  const range = await parseRange(input, context);
  // For an event "wednesday" is the next one, but no mail has come then.
  const past = await parseRange(input, { ...context, warn() {} }, { isPast: true }).catch(() => range);
  let window: Window | undefined;
  const finders: Finder[] = [];
  const searchIn = (app: AppName, kind: string, open: (own: Context) => Promise<Finder>): AppQuery => ({
    app,
    kind,
    async find(own) {
      const finder = await open(own);
      const matches = await finder.first(search, limit);
      finders.push(finder);
      return matches;
    },
  });
  const { records, failure } = await gather(
    [
      searchIn('reminders', 'reminder', async (own) => (await loadReminderSearch()).reminderFinder(own, detail, range)),
      searchIn('calendar', 'event', async (own) => {
        const scope = await openEvents(own);
        window = await searchWindow(input, scope);
        return (await loadEventSearch()).eventFinder(scope, window, detail);
      }),
      searchIn('notes', 'note', async (own) => (await import('../notes/index.ts')).noteFinder(own, past)),
      searchIn('mail', 'mail', (own) => mailFinder(own, past)),
      searchIn('contacts', 'contact', async (own) => (await import('../contacts/index.ts')).contactFinder(own, detail)),
      searchIn('shortcuts', 'shortcut', async (own) => (await import('../shortcuts/index.ts')).shortcutFinder(own)),
    ],
    context,
  );
  if (failure) throw failure;
  const { mail, notes } = context.policy.apps;
  if ((mail || notes) && range && past && inWords(past) !== inWords(range))
    context.warn(`Mail and notes lie in the past, so they were searched ${inWords(past)}.`);
  if (!range && window && !records.some(({ kind }) => kind === 'event')) context.warn(nothingWithin(window));
  if (records.length === 0) {
    const count = async (query: Query): Promise<number> =>
      (await Promise.all(finders.map((finder) => finder.count(query)))).reduce((sum, each) => sum + each, 0);
    (await explainEmpty(search, 'planner', count)).forEach(context.warn);
  }
  return { ...(await paged(records, input, context)), window: range && (window ?? range).shown };
}
