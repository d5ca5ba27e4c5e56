/** A scanned series in the form that the series planner takes. */
import { type Day, wallDay } from '../../../core/time/moment.ts';
import { firstDay } from '../../../ical/time/rule-days.ts';
import { expandRules } from '../../../ical/time/series-rules.ts';
import { plainSeries, type Series, slotOn } from '../../../model/series/series.ts';
import type { HelperClient } from '../client.ts';
import { fetchEvent, fromHelperEvent } from '../event-calls.ts';
import { horizonOf, type ScannedSeries, scanSeries } from './scan.ts';

/** Scans a series, further ahead than usual if `upTo` is past the usual horizon. Gives nothing for a one-off event. */
export async function scanUpTo(client: HelperClient, id: string, upTo: Day = ''): Promise<ScannedSeries | undefined> {
  const own = await fetchEvent(client, { id });
  return own?.rules && scanSeries(client, own, false, upTo > horizonOf(firstDay(own)).to ? upTo : undefined);
}

/** EventKit lists no deleted occurrences. They are the days that the rules give, and that it does not show. */
export function toPlannerSeries({ own, slots, edits, ruled }: ScannedSeries): Series {
  const series = plainSeries(fromHelperEvent(own), expandRules);
  const isRuled = new Set(ruled);
  return {
    ...series,
    deleted: ruled.filter((day) => !slots.has(day)).map((day) => slotOn(series, day)),
    added: [...slots.keys()]
      .filter((day) => !isRuled.has(day) && !edits.has(day))
      .map((day) => ({ slot: slotOn(series, day) })),
    edits: [...edits]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([day, edit]) => {
        const { rules: _rules, occurrence: _occurrence, ...fields } = fromHelperEvent(edit);
        return { slot: slotOn(series, day), storedAt: slotOn(series, day), fields };
      }),
  };
}

/** The last day on which a series has an exception. */
export function lastExceptionDay({ deleted, edits, anchor }: Series): Day {
  return wallDay(Math.max(anchor, ...deleted, ...edits.map(({ slot }) => slot)));
}
