/** Finding events by what they say. */
import { quote } from '../../../core/errors.ts';
import type { Named } from '../../../core/names.ts';
import { pageOf } from '../../../core/results/page.ts';
import { explainEmpty } from '../../../core/search/explain.ts';
import type { Finder } from '../../../core/search/finder.ts';
import { matcherOf } from '../../../core/search/match.ts';
import { parseSearch } from '../../../core/search/parse.ts';
import type { Query } from '../../../core/search/query.ts';
import { policyOf } from '../../../core/settings/policy.ts';
import type { TimeRange } from '../../../core/time/moment.ts';
import type { EventRow } from '../../../model/types.ts';
import { type EventScope, viewOf } from '../../collections/scope.ts';
import { emailOf } from '../people/people.ts';
import { findEvents, presentEvents } from './read.ts';
import { lastAndNext, nearnessKey } from './search.ts';

export interface TextSearch {
  matches(row: EventRow): boolean;
  /** For no match: how to read the calendar whose name was searched for, if there is one. */
  calendarHints(calendars: readonly Named[]): string[];
  /**
   * The warnings for no match. `unsearched` gives the rows of the same read without its search, and `listed` those of
   * some rows that the read would list.
   */
  explain(
    unsearched: () => AsyncIterable<EventRow[]> | EventRow[][],
    listed: (rows: EventRow[]) => EventRow[],
  ): Promise<string[]>;
}

const SEARCHED = ['title', 'notes', 'location', 'url', 'organizer', 'attendees', 'collectionId'] as const;
const OPERATORS = { instead: { in: 'filterCalendar', calendar: 'filterCalendar', is: 'myStatus or availability' } };

/**
 * Gives a test of whether an event holds the words. Rows already lack what the policy hides, and `seesDetails` is also
 * false where details must be asked for. With `calendars`, the name of an event's calendar counts as part of its text.
 */
function mentioning(
  query: Query,
  seesDetails: boolean,
  calendars?: Pick<EventScope, 'titleOf'>,
): (row: EventRow) => boolean {
  const holds = matcherOf(query);
  const mentions = (row: EventRow): boolean => {
    const { title, notes, location, url, organizer, attendees = [] } = row;
    return holds([
      title,
      calendars?.titleOf(row),
      ...(seesDetails ? [location, notes, url] : []),
      ...[organizer, ...attendees].flatMap((person) => (person ? [person.name, emailOf(person)] : [])),
    ]);
  };
  // The occurrences of a series come together and have the same text, so one result serves them all.
  let last: { row: EventRow; isMatch: boolean } | undefined;
  return (row) => {
    if (!last || SEARCHED.some((name) => row[name] !== last?.row[name])) last = { row, isMatch: mentions(row) };
    return last.isMatch;
  };
}

export function textSearch(text: string, seesDetails: boolean, tool = 'calendar_read'): TextSearch {
  const search = parseSearch(text, OPERATORS);
  return {
    matches: mentioning(search.query, seesDetails),
    calendarHints(calendars) {
      const isNamed = matcherOf(search.query);
      const named = calendars.find(({ title }) => isNamed([title]));
      return named
        ? [`A calendar has that name. To read it, give filterCalendar: ${quote(named.title)} in place of search.`]
        : [];
    },
    explain(unsearched, listed) {
      // Only an event that has one of the clauses can be counted, so a long window need not fit in memory.
      const mentionsAny = mentioning({ kind: 'or', parts: search.clauses.map(({ query }) => query) }, seesDetails);
      const read = async (): Promise<EventRow[]> => {
        let all: EventRow[] = [];
        for await (const chunk of unsearched()) all = all.concat(chunk.filter(mentionsAny));
        return all;
      };
      let rows: EventRow[] | undefined;
      return explainEmpty(search, tool, async (query) => {
        rows ??= await read();
        return listed(rows.filter(mentioning(query, seesDetails))).length;
      });
    },
  };
}

/** Finds the events nearest to today, also by their calendar's name, and of a series only its last and next occurrence. */
export async function eventFinder(scope: EventScope, window: TimeRange, detail?: boolean): Promise<Finder> {
  const { now, policy } = scope.context;
  const view = viewOf(scope, detail === true, detail);
  const all = await findEvents(scope, { ...window, withText: true });
  const find = (query: Query): EventRow[] => lastAndNext(all.filter(mentioning(query, view.seesDetails, scope)), now);
  return {
    count: (query) => find(query).length,
    first({ query }, limit) {
      const [saysIt, nearness] = [mentioning(query, view.seesDetails), nearnessKey(now)];
      return pageOf({
        input: { limit },
        defaultLimit: limit,
        maxLimit: policyOf(policy, 'calendar').maxResults,
        rows: find(query),
        // Those that match only by their calendar come last.
        keyOf: (row) => [Number(!saysIt(row)), ...nearness(row)],
        present: (shown) => presentEvents(scope, shown, view),
      });
    },
  };
}
