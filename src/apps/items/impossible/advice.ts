/** What can be done in place of each request that no store can meet. */
import { NUMBER_WORDS } from '../../../core/plural.ts';
import type { StoreApp } from '../../../core/settings/policy.ts';
import { HOUR } from '../../../core/time/zone.ts';
import type { Arguments } from '../../../core/tools/arguments.ts';

export const AFTER_COMPLETION: Record<StoreApp, string> = {
  reminders:
    'a repeat counts from the due date, and cannot count from completion. Tell the user. Either give a fixed recurrence, such as {"frequency":"daily","interval":3}, or give none, and once the reminder is done make the next with action "copy" and a dueDate such as "in 3 days".',
  calendar:
    'a repeat counts from the start, and an event is never completed. Tell the user. Either give a fixed recurrence, such as {"frequency":"daily","interval":3}, or give none, and make the next later with action "copy" and a startDate.',
};

export const TRAVEL_TIME: Record<StoreApp, string> = {
  reminders: 'a reminder has no travel time. To alert in time to leave, give alarms, in minutes before it is due.',
  calendar:
    'travel time can be set or removed only in the Calendar app. Tell the user. To keep the time clear, create an event of its own that ends when this one starts. To alert in time to leave, give alarms, in minutes before the start.',
};

export const NEVER_GUESS = 'Addresses cannot be looked up here. Never guess coordinates';

export const WITHOUT_COORDINATES = `${NEVER_GUESS}: the alert would come at the wrong place, or never. Ask the user to choose the place on a reminder in the Reminders app, after which its title is enough. Or give a dueDate, and name the place in the note.`;

export function placeAdvice(app: StoreApp): string {
  return app === 'reminders'
    ? `for an alert at a place that some reminder already has, give locationTrigger with its title alone, as in {"title":"Home"}. ${WITHOUT_COORDINATES}`
    : `give the name or address as location, which is plain text. ${NEVER_GUESS}. For an alert, give alarms, in minutes before the start.`;
}

/** More daily items than this would be no way to keep one habit. */
const MOST_A_DAY = 12;

/** The hours between repeats that the words ask for: 8 for "every eight hours", and for "3 times a day". */
function hoursApart(words: string): number | undefined {
  const text = words
    .replace(/[a-z]+/g, (word) => String(NUMBER_WORDS.indexOf(word) + 1 || word))
    .replace('twice', '2 times');
  const [, before, after] = /(\d+) times|times (?:per|a) day (\d+)/.exec(text) ?? [];
  if (before ?? after) return 24 / Number(before ?? after);
  const numbers = text.replace(/count \d+/, '').match(/\d+/g) ?? [];
  // "hour 8" is a time of day, and not a length.
  if (numbers.length !== 1 || /(?<!unit )(\bby ?hour|\bhour|\bminute) \d/.test(text)) return undefined;
  return Number(numbers[0]) / (/\bmin/.test(text) ? 60 : 1);
}

/** The first day's times, from the call's own start if that is an ISO time, and else as examples. */
function timesOfDay(hours: number, start: unknown): { times: string[]; isExample: boolean } {
  const [written] = /^\d{4}-\d\d-\d\dT\d\d:\d\d/.exec(String(start)) ?? [];
  const first = Date.parse(`${written}Z`);
  const isExample = Number.isNaN(first);
  const times = Array.from({ length: 24 / hours }, (_, index) =>
    new Date((isExample ? 6 * HOUR : first) + index * hours * HOUR).toISOString().slice(isExample ? 11 : 0, 16),
  );
  return { times, isExample };
}

export function withinDayAdvice(app: StoreApp, words: string, given: Arguments): string {
  const date = app === 'reminders' ? 'dueDate' : 'startDate';
  const limit = `nothing can repeat more often than daily, and a repeat takes its time of day from ${date}.`;
  const hours = hoursApart(words);
  if (hours && hours % 24 === 0)
    return `${limit} For every ${hours} hours, give recurrence {"frequency":"daily","interval":${hours / 24}}.`;
  if (!hours || !Number.isInteger(hours) || 24 % hours !== 0 || 24 / hours > MOST_A_DAY)
    return `${limit} For the same times each day, create one for each time in one call: items, each with its own ${date}, and recurrence {"frequency":"daily"}. For times that differ from day to day, give each as an item, with no recurrence.`;
  const { times, isExample } = timesOfDay(hours, given[date]);
  const call = { recurrence: { frequency: 'daily' }, items: times.map((time) => ({ [date]: time })) };
  return `${limit} For every ${hours} hours, create ${times.length} that repeat daily, in one call with the title and ${isExample ? 'times such as these' : 'these'}: ${JSON.stringify(call)}. An endDate in the recurrence ends them.`;
}
