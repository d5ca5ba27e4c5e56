import type { ReadResult, ResultRecord } from '../../core/results/envelope.ts';
import { pageOf } from '../../core/results/page.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { Context } from '../../core/tools/definition.ts';
import { eventRecord } from '../calendar/index.ts';
import type { ConflictsInput } from './inputs.ts';
import { clashesIn, clipped } from './ranges.ts';
import { conflictRecord, planningRecord } from './records.ts';
import { type Booking, PAGE_SIZE, planningWindow, readSchedule, WEEK_DAYS } from './schedule.ts';

export async function readConflicts(input: ConflictsInput, context: Context): Promise<ReadResult> {
  const window = await planningWindow(input, context, WEEK_DAYS);
  const { scope, busy } = await readSchedule(context, window, { calendars: input.calendars });
  const { maxResults } = policyOf(context.policy, 'calendar');
  const clashes = clashesIn(clipped(busy, window));
  const largest = clashes.reduce((most, { members }) => Math.max(most, members.length), 1);
  if (largest > maxResults)
    context.warn(
      `A conflict lists at most ${maxResults} of its events (CALENDAR_MAX_RESULTS); its count says how many it has.`,
    );
  const member = ({ row }: Booking): ResultRecord => ({
    ...planningRecord(eventRecord(row, scope.titleOf(row), { detail: false, seesDetails: false })),
    color: scope.collection(row.collectionId)?.color,
  });
  const page = await pageOf({
    input,
    defaultLimit: PAGE_SIZE,
    // The policy's limit is on events, and each record holds several.
    maxLimit: Math.max(1, Math.floor(maxResults / largest)),
    rows: clashes,
    keyOf: ({ from }) => [from],
    present: (shown) =>
      shown.map((clash) => ({
        ...conflictRecord(clash, maxResults),
        events: clash.members.slice(0, maxResults).map(member),
      })),
  });
  return { store: scope.store.name, ...page, window: window.shown };
}
