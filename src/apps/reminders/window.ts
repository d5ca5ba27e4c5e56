/** The dates that a read of reminders covers. */
import { endOf, formatMoment, startOf, type TimeRange } from '../../core/time/moment.ts';
import { type DateContext, parseMoment, parseWindow } from '../../core/time/parse.ts';
import type { ReadInput } from './inputs.ts';

export interface OpenWindow {
  range: Partial<TimeRange>;
  shown: { startDate?: string; endDate?: string };
}

/** With only one of the two dates, the window is open on the other side. */
export async function windowFor(
  { startDate, endDate }: ReadInput,
  context: DateContext,
): Promise<OpenWindow | undefined> {
  if (startDate && endDate) {
    const { from, to, shown } = await parseWindow({ startDate, endDate }, context);
    return { range: { from, to }, shown };
  }
  if (startDate) {
    const start = await parseMoment('startDate', startDate, context);
    return { range: { from: startOf(start) }, shown: { startDate: formatMoment(start) } };
  }
  if (!endDate) return undefined;
  const end = await parseMoment('endDate', endDate, context);
  return { range: { to: endOf(end) }, shown: { endDate: formatMoment(end) } };
}
