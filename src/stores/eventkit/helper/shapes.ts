/** Checks that a value from the helper has the model's shape, without copying it, as rows come in thousands. */
import { isObject } from '../../../core/json.ts';
import type { EventFields, ReminderFields } from '../../../model/types.ts';
export type ShapeCheck = (value: unknown) => boolean;

/** Well inside what a `Date` can hold, whatever offset is added. */
const FURTHEST_INSTANT = 8e15;

export const isString: ShapeCheck = (value) => typeof value === 'string';
export const isNumber: ShapeCheck = (value) => Number.isFinite(value);
const flag: ShapeCheck = (value) => typeof value === 'boolean';
const instant: ShapeCheck = (value) => typeof value === 'number' && Math.abs(value) < FURTHEST_INSTANT;
const day: ShapeCheck = (value) => typeof value === 'string' && !Number.isNaN(Date.parse(value));
export const isMoment: ShapeCheck = (value) => instant(value) || day(value);

export function listOf(check: ShapeCheck): ShapeCheck {
  return (value) => Array.isArray(value) && value.every(check);
}

export function having(required: Record<string, ShapeCheck>, optional: Record<string, ShapeCheck> = {}): ShapeCheck {
  const names = Object.keys(required);
  const checks = new Map(Object.entries({ ...required, ...optional }));
  return (value) => {
    if (!isObject(value)) return false;
    for (const name in value) if (checks.get(name)?.(value[name]) === false) return false;
    return names.every((name) => name in value);
  };
}

function all<Name extends string>(check: ShapeCheck, ...names: Name[]): Record<Name, ShapeCheck> {
  return Object.fromEntries(names.map((name) => [name, check])) as Record<Name, ShapeCheck>;
}

/** Makes the compiler ask for a check of every field of the model, other than those that `Required` names. */
type Optional<Fields, Required extends string> = Record<
  Exclude<keyof Fields, Required | keyof typeof identity>,
  ShapeCheck
> &
  Record<string, ShapeCheck>;

const place = having({ title: isString }, { ...all(isNumber, 'latitude', 'longitude', 'radius'), proximity: isString });
const person = having({}, all(isString, 'url', 'name', 'status', 'role', 'type'));
const alarm = having({}, { offset: isNumber, at: instant, trigger: place, ...all(isString, 'type', 'action') });
const rule = having(
  { frequency: isString, interval: isNumber },
  {
    until: day,
    count: isNumber,
    weekdays: listOf(having({ day: isNumber }, { week: isNumber })),
    ...all(listOf(isNumber), 'monthDays', 'months', 'weeks', 'yearDays', 'positions'),
  },
);
const identity = all(isString, 'id', 'collectionId', 'title');
const details = {
  ...all(isString, 'notes', 'url', 'location', 'timeZone', 'externalId'),
  ...all(instant, 'createdAt', 'modifiedAt'),
  alarms: listOf(alarm),
  rules: listOf(rule),
};

export const isCollection = having(all(isString, 'id', 'title'), {
  ...all(isString, 'color', 'account', 'accountType', 'feed'),
  ...all(flag, 'writable', 'immutable', 'isDefault'),
  availabilities: listOf(isString),
});
export const isReminder = having({ ...identity, priority: isNumber }, {
  ...details,
  ...all(isMoment, 'due', 'start'),
  completedAt: instant,
  isCompleted: flag,
} satisfies Optional<ReminderFields, 'priority' | 'isFlagged'>);
export const isEvent = having({ ...identity, ...all(isMoment, 'start', 'end') }, {
  ...details,
  ...all(isString, 'availability', 'status', 'key', 'movedFirst', 'scriptingId'),
  occurrence: isMoment,
  place,
  attendees: listOf(person),
  organizer: person,
} satisfies Optional<EventFields, 'start' | 'end'>);
export const isPermission = having(all(isString, 'entity', 'state'), {
  host: isString,
  ancestry: having({ identifiers: listOf(isString), isProvable: flag }),
});
export const isFailure = having(
  { kind: isString },
  { ...all(isString, 'field', 'domain'), code: isNumber, ids: listOf(isString), permission: isPermission },
);
