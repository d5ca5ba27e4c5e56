import { invalidInput } from '../../core/errors.ts';
import type { ResultRecord } from '../../core/results/envelope.ts';
import {
  dayOf,
  daysBetween,
  formatOptional,
  type Instant,
  isDay,
  type Moment,
  startOf,
  wallOf,
} from '../../core/time/moment.ts';
import { type DateContext, parseMoment } from '../../core/time/parse.ts';
import { DAY, fromWall } from '../../core/time/zone.ts';
import type { Alarm, LocationTrigger } from '../../model/types.ts';
import type { View } from '../collections/scope.ts';
import type { AlarmInput, TriggerInput } from './inputs.ts';

export function toTrigger({ proximity = 'enter', radius, ...place }: TriggerInput): LocationTrigger {
  return { ...place, radius: radius || undefined, proximity };
}

async function toAlarm(input: AlarmInput, context: DateContext): Promise<Alarm> {
  if (typeof input === 'number') return { offset: 0 - input * 60 };
  const { relativeOffset, absoluteDate, locationTrigger, alarmType } = input;
  const type = alarmType === 'display' ? undefined : alarmType;
  // Beside another kind, an offset of 0 is filler.
  if ([relativeOffset, absoluteDate, locationTrigger].filter(Boolean).length <= 1) {
    if (locationTrigger) return { trigger: toTrigger(locationTrigger), type };
    if (absoluteDate)
      return { at: startOf(await parseMoment('alarms', absoluteDate, context, { forWrite: true })), type };
    if (relativeOffset !== undefined) return { offset: relativeOffset, type };
  }
  throw invalidInput('alarms', 'an alarm takes exactly one of relativeOffset, absoluteDate and locationTrigger.');
}

export async function toAlarms(inputs: AlarmInput[] | undefined, context: DateContext): Promise<Alarm[] | undefined> {
  return inputs && Promise.all(inputs.map((input) => toAlarm(input, context)));
}

/** Moves a time as an item's own date moved: exactly between two times, and else by whole days. */
export function timeFollowing(at: Instant, from: Moment, to: Moment): Instant {
  if (!isDay(from) && !isDay(to)) return at + to - from;
  return fromWall(wallOf(at) + daysBetween(dayOf(from), dayOf(to)) * DAY);
}

/** Moves the alarms that have a fixed time along with their item, which no store does by itself. */
export function alarmsFollowing(alarms: Alarm[] | undefined, from: Moment, to: Moment): Alarm[] | undefined {
  return alarms?.map((alarm) =>
    alarm.at === undefined || from === to ? alarm : { ...alarm, at: timeFollowing(alarm.at, from, to) },
  );
}

/** A place's name and coordinates are details, which a policy can hide. */
export function triggerRecord(
  trigger: LocationTrigger | undefined,
  seesDetails: boolean,
): Partial<LocationTrigger> | undefined {
  return trigger && (seesDetails ? trigger : { proximity: trigger.proximity });
}

/** Stores keep alarms in no order, so records sort them. */
export function alarmRecords(alarms: Alarm[] | undefined, { detail, seesDetails }: View): ResultRecord[] | undefined {
  const rank = ({ offset, at }: Alarm): number => offset ?? at ?? Number.MAX_SAFE_INTEGER;
  return alarms
    ?.toSorted((a, b) => rank(a) - rank(b))
    .map(({ offset, at, trigger, type }) => ({
      relativeOffset: offset,
      absoluteDate: formatOptional(at),
      locationTrigger: triggerRecord(trigger, seesDetails),
      alarmType: type ?? (detail ? 'display' : undefined),
    }));
}
