/** All that bears on one event: its people, recent mail with them, and the notes and reminders that mention it. */

import { type ReadResult, type ResultRecord, withoutEmpty } from '../../core/results/envelope.ts';
import { shortened } from '../../core/results/split-record.ts';
import type { Matches } from '../../core/search/finder.ts';
import { searchForWords } from '../../core/search/parse.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { CalendarEvent } from '../../model/types.ts';
import {
  eventRecord,
  findEvents,
  getEvent,
  getOccurrenceInPieces,
  isOver,
  lastAndNext,
  myStatusOf,
  otherPeople,
  pieceIds,
  searchWindow,
} from '../calendar/index.ts';
import { type EventScope, openEvents, openReminders, viewOf } from '../collections/scope.ts';
import { findReminders, loadReminderSearch, presentReminders } from '../reminders/index.ts';
import { queriesByAddress, queriesByTitle, userAddresses } from './brief-people.ts';
import { type AppQuery, gather, paged } from './gather.ts';
import type { BriefInput } from './inputs.ts';
import { termsFor } from './title-terms.ts';

const PER_APP = 5;
const PEOPLE_LISTED = 25;

/** The event that the call names. For a series with no occurrence named, its next occurrence. */
async function eventFor(scope: EventScope, { id, occurrenceDate }: BriefInput): Promise<CalendarEvent> {
  const series = await getEvent(scope, id);
  if (occurrenceDate) return (await getOccurrenceInPieces(scope, series, occurrenceDate)).named;
  if (series.occurrence === undefined) return series;
  const { now } = scope.context;
  const rows = await findEvents(scope, { ...(await searchWindow({}, scope)), collectionId: series.collectionId });
  const ids = await pieceIds(scope, series);
  const nearest = lastAndNext(
    rows.filter((row) => ids.includes(row.id)),
    now,
  );
  const row = nearest.find((each) => !isOver(each, now)) ?? nearest[0];
  const found = row ? await scope.store.get([{ id: row.id, occurrence: row.occurrence, near: row.start }]) : [];
  return scope.onlyVisible(found)[0] ?? series;
}

async function relatedNotes(terms: string[], limit: number, context: Context): Promise<Matches> {
  const notes = await (await import('../notes/index.ts')).noteFinder(context);
  const found = new Map<unknown, ResultRecord>();
  let total = 0;
  for (const term of terms) {
    const matches = await notes.first(searchForWords(term), limit);
    for (const record of matches.records) if (!found.has(record.id)) found.set(record.id, { ...record, matched: term });
    total = Math.max(total, matches.total, found.size);
    if (found.size >= limit) break;
  }
  return {
    records: [...found.values()].slice(0, Math.min(limit, policyOf(context.policy, 'notes').maxResults)),
    total,
  };
}

async function relatedReminders(
  terms: string[],
  { detail, limit = PER_APP }: BriefInput,
  context: Context,
): Promise<Matches> {
  const scope = await openReminders(context);
  const view = viewOf(scope, false, detail);
  const { mentioning } = await loadReminderSearch();
  // For each term, what a reminder says itself counts for more than the name of its list.
  const tests = terms.flatMap((term) =>
    [undefined, scope].map((lists) => ({
      term,
      matches: mentioning(searchForWords(term).query, view.seesDetails, lists),
    })),
  );
  const rows = await findReminders(
    scope,
    { includeCompleted: false, withNotes: view.seesDetails },
    ({ isCompleted }) => !isCompleted,
  );
  const ranked = rows
    .map((row) => ({ row, rank: tests.findIndex(({ matches }) => matches(row)) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank || (a.row.id < b.row.id ? -1 : 1));
  const shown = ranked.slice(0, Math.min(limit, policyOf(context.policy, 'reminders').maxResults));
  const records = await presentReminders(
    scope,
    shown.map(({ row }) => row),
    view,
  );
  return {
    records: shown.flatMap(({ rank }, index) =>
      records[index] ? { ...records[index], matched: tests[rank]?.term } : [],
    ),
    total: ranked.length,
  };
}

export async function readBrief(input: BriefInput, context: Context): Promise<ReadResult> {
  const { detail, limit = PER_APP } = input;
  const scope = await openEvents(context);
  const event = await eventFor(scope, input);
  const ownAddresses = await userAddresses(event, context);
  const everyone = otherPeople(event).filter(({ email = '' }) => !ownAddresses.has(email.toLowerCase()));
  const people = everyone.slice(0, PEOPLE_LISTED);
  if (everyone.length > people.length)
    context.warn(`Only ${people.length} of the event's ${everyone.length} people are covered.`);
  // Mail and cards found by address would give the attendees away.
  if (!scope.access.people) context.warn('Private mode hides attendees, so there are no people or mail here.');
  const emails = people.flatMap(({ email }) => email ?? []);
  const terms = termsFor(event.title, people);
  const isGuessed = scope.access.people && people.length === 0;
  const byPeople = isGuessed ? queriesByTitle(event.title, ownAddresses, limit) : queriesByAddress(emails, limit);
  const byTerms: AppQuery[] = [
    { app: 'notes', kind: 'note', find: (own) => relatedNotes(terms, limit, own) },
    { app: 'reminders', kind: 'reminder', find: (own) => relatedReminders(terms, input, own) },
  ];
  const related = await gather([...byPeople, ...(terms.length > 0 ? byTerms : [])], context);
  const own = eventRecord(
    { ...event, attendees: undefined, organizer: undefined },
    scope.titleOf(event),
    viewOf(scope, detail === true, detail),
  );
  const records = [
    { kind: 'event', ...own, myStatus: myStatusOf(event) },
    ...people.map((person) => shortened(withoutEmpty({ kind: 'person', ...person }))),
    ...related.records,
  ];
  return paged(records, input, context);
}
