/** Whether an hour with no am or pm is before or after noon. */

const MORNING = /\b(?:breakfast|morning|sunrise|stand-?up|school)\b/i;
const EVENING = /\b(?:dinner|supper|drinks|night|evening|party|concert|movie|cinema|theat(?:er|re))\b/i;

/** Whether a time, such as "7" or "7:30", could be in either half of the day. "07:30" could not. */
export function isOpen(time: string): boolean {
  return /^(?:[1-9]|1[0-2])(?::\d\d)?$/.test(time);
}

function minutesOf(time: string): number {
  return (Number.parseInt(time, 10) % 12) * 60 + Number(/:(\d\d)/.exec(time)?.[1] ?? 0);
}

/** In "12-1pm" and "11-1pm", the start is in the half that puts it before the end. */
export function halfBefore(time: string, endTime: string): string | undefined {
  const end = endTime.replace(/.*(?:noon|midday)/, '12pm').replace(/.*midnight/, '12am');
  const half = /[ap]m$/.exec(end)?.[0] ?? (Number.parseInt(end, 10) > 12 ? 'pm' : undefined);
  if (!half) return undefined;
  return minutesOf(time) < minutesOf(end) ? half : half === 'am' ? 'pm' : 'am';
}

/** When people usually meet. Seven and eight are as common in the evening, so there the title or the end must tell. */
export function usualHalf(time: string, endTime: string | undefined, title: string): string | undefined {
  const hour = Number.parseInt(time, 10);
  if (hour === 12 || hour < 5) return 'pm';
  if (EVENING.test(title)) return 'pm';
  if (hour >= 9 || (MORNING.test(title) && hour > 5)) return 'am';
  if (hour < 7) return 'pm';
  return endTime && minutesOf(endTime) < minutesOf(time) ? 'am' : undefined;
}
