/** The fields of an event's copy. It is a new event of the user's own, so it has no people and no answers. */
import { dayOf, daysBetween, daysLater, isDay } from '../../../core/time/moment.ts';
import { localZone } from '../../../core/time/zone.ts';
import { requireUsualTime } from '../../../model/series/clock-change.ts';
import type { CalendarEvent, Collection, EventFields, Rule } from '../../../model/types.ts';
import type { EventScope } from '../../collections/scope.ts';
import { copiedAlarms, thatApply } from '../../items/copies/losses.ts';
import { movedRules, namesOwnDays, shiftByRule } from '../../items/copies/rules.ts';
import type { CopyInput } from '../inputs.ts';
import { editedEvent } from '../write/edit.ts';
import { changesTimes, type Times, timesAfter, usualAvailability } from '../write/times.ts';

/** A night shift from 22:00 to 06:00 still ends at 06:00 when it is copied to the night in which the clocks change. */
function withEndClock(original: CalendarEvent, times: Times): Times {
  const { start, end, timeZone, rules } = original;
  const days = daysBetween(dayOf(start, timeZone), dayOf(times.start, timeZone));
  const isOvernight = dayOf(start, timeZone) !== dayOf(end, timeZone);
  const keepsStartClock = daysLater(start, days, timeZone) === times.start;
  return isOvernight && keepsStartClock && !rules ? { ...times, end: daysLater(end, days, timeZone) } : times;
}

async function timesOfCopy(scope: EventScope, original: CalendarEvent, input: CopyInput): Promise<Times> {
  const { start, end, timeZone } = original;
  if (!changesTimes(input)) return { start, end, timeZone };
  const shift = shiftByRule(input.shift, original, start);
  const times = await timesAfter(original, { ...input, shift }, scope.context);
  return input.endDate || input.durationMinutes ? times : withEndClock(original, times);
}

function rulesOfCopy({ rules, start, timeZone }: CalendarEvent, times: Times, input: CopyInput): Rule[] | undefined {
  if (!rules || input.clear?.includes('recurrence') || namesOwnDays(input.recurrence)) return undefined;
  requireUsualTime(start, times.start, times.timeZone);
  return movedRules(rules, { from: dayOf(start, timeZone), to: dayOf(times.start, times.timeZone) });
}

/** The original's own calendar, unless that cannot be written, as with a subscription. */
function calendarOfCopy(scope: EventScope, { collectionId }: CalendarEvent, name?: string): Collection {
  const own = scope.collection(collectionId);
  return name === undefined && own?.writable ? own : scope.target(name);
}

export async function eventCopy(
  scope: EventScope,
  original: CalendarEvent,
  input: CopyInput,
): Promise<{ fields: EventFields; lost: string[] }> {
  const { lacks } = scope.store;
  const { title, notes, url, location, place, start, end, availability = usualAvailability(original) } = original;
  const { id: collectionId, availabilities } = calendarOfCopy(scope, original, input.targetCalendar);
  const holdsAvailability = availabilities?.includes(availability) ?? true;
  const { alarms, lost: lostOfAlarms } = copiedAlarms(scope, original.alarms);
  const asked = await timesOfCopy(scope, original, input);
  const losesZone = lacks.zones && !input.timezone && !isDay(asked.start);
  const times = losesZone ? { ...asked, timeZone: localZone() } : asked;
  const base: EventFields = {
    ...{ collectionId, title, notes, url, location, start, end, alarms },
    timeZone: original.timeZone,
    place: lacks.places ? undefined : place,
    availability: holdsAvailability ? availability : undefined,
    rules: rulesOfCopy(original, times, input),
  };
  const lost = {
    'its attendees': original.hasAttendees,
    'its video call': original.conferenceUrls,
    'its cancellation': original.status === 'canceled',
    [`its availability, ${availability}`]: !holdsAvailability && availability !== usualAvailability(original),
  };
  return {
    fields: await editedEvent(scope, base, times, input),
    lost: [...thatApply(lost), ...lostOfAlarms],
  };
}
