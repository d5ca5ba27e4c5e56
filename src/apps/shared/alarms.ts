import { canonical } from '../../core/digest.ts';
import { invalidInput } from '../../core/errors.ts';
import type { ResultRecord } from '../../core/results/envelope.ts';
import { formatMoment, startOf } from '../../core/time/moment.ts';
import { type DateContext, parseMoment } from '../../core/time/parse.ts';
import type { Alarm, LocationTrigger } from '../../stores/model.ts';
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

export function distinctAlarms(alarms: Alarm[]): Alarm[] {
  return [...new Map(alarms.map((alarm) => [canonical(alarm), alarm])).values()];
}

/** Stores keep alarms in no order, so records sort them. */
export function alarmRecords(alarms: Alarm[] | undefined, detail: boolean): ResultRecord[] | undefined {
  const rank = ({ offset, at }: Alarm): number => offset ?? at ?? Number.MAX_SAFE_INTEGER;
  return alarms
    ?.toSorted((a, b) => rank(a) - rank(b))
    .map(({ offset, at, trigger, type }) => ({
      relativeOffset: offset,
      absoluteDate: at === undefined ? undefined : formatMoment(at),
      locationTrigger: trigger,
      alarmType: type ?? (detail ? 'display' : undefined),
    }));
}
