/** Checks that a value from the helper has the model's shape. They run on thousands of rows, so they only look. */
export type Check = (value: unknown) => boolean;

/** Well inside what a `Date` can hold, whatever offset is added. */
const FURTHEST_INSTANT = 8e15;

export const text: Check = (value) => typeof value === 'string';
export const number: Check = (value) => Number.isFinite(value);
const flag: Check = (value) => typeof value === 'boolean';
const instant: Check = (value) => typeof value === 'number' && Math.abs(value) < FURTHEST_INSTANT;
const day: Check = (value) => typeof value === 'string' && !Number.isNaN(Date.parse(value));
export const moment: Check = (value) => instant(value) || day(value);

export function listOf(check: Check): Check {
  return (value) => Array.isArray(value) && value.every(check);
}

export function having(required: Record<string, Check>, optional: Record<string, Check> = {}): Check {
  const names = Object.keys(required);
  const checks = new Map(Object.entries({ ...required, ...optional }));
  return (value) => {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return false;
    for (const name in value) if (checks.get(name)?.(Reflect.get(value, name)) === false) return false;
    return names.every((name) => name in value);
  };
}

function all(check: Check, ...names: string[]): Record<string, Check> {
  return Object.fromEntries(names.map((name) => [name, check]));
}

const place = having({ title: text }, { ...all(number, 'latitude', 'longitude', 'radius'), proximity: text });
const person = having({ url: text }, all(text, 'name', 'status', 'role', 'type'));
const alarm = having({}, { offset: number, at: instant, trigger: place, ...all(text, 'type', 'action') });
const rule = having(
  { frequency: text, interval: number },
  {
    until: day,
    count: number,
    weekdays: listOf(having({ day: number }, { week: number })),
    ...all(listOf(number), 'monthDays', 'months', 'weeks', 'yearDays', 'positions'),
  },
);
const identity = all(text, 'id', 'collectionId', 'title');
const details = {
  ...all(text, 'notes', 'url', 'location', 'timeZone', 'externalId'),
  ...all(instant, 'createdAt', 'modifiedAt'),
  alarms: listOf(alarm),
  rules: listOf(rule),
};

export const collection = having(all(text, 'id', 'title'), {
  ...all(text, 'color', 'account', 'accountType', 'feed'),
  ...all(flag, 'writable', 'immutable', 'isDefault'),
  availabilities: listOf(text),
});
export const reminder = having(
  { ...identity, priority: number },
  { ...details, ...all(moment, 'due', 'start'), completedAt: instant, isCompleted: flag },
);
export const event = having(
  { ...identity, ...all(moment, 'start', 'end') },
  {
    ...details,
    ...all(text, 'availability', 'status', 'key', 'scriptingId'),
    occurrence: moment,
    place,
    attendees: listOf(person),
    organizer: person,
  },
);
export const permission = having(all(text, 'entity', 'state'), { host: text });
export const failure = having({ kind: text }, { ...all(text, 'field', 'domain'), code: number, permission });
