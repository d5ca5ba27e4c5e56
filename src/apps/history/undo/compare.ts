/** Comparing two states of a reminder or an event by what they say, not by their ids and time stamps. */
import { canonical } from '../../../core/digest.ts';
import { isObject } from '../../../core/json.ts';
import { type FieldName, fieldsWhere, recordFieldsWhere } from '../../../model/fields.ts';
import type { CalendarEvent, Reminder } from '../../../model/types.ts';
import type { ItemState } from '../../collections/scope.ts';
import { shownFrequency } from '../../items/rules/record.ts';

/** A field of the model, or `exceptions` for a series' edited and deleted occurrences. */
export type ComparedField = FieldName | 'exceptions';

/** `hasAttendees` only restates the attendees. */
const COMPARED = fieldsWhere(({ undoCompares }) => undoCompares).filter((name) => name !== 'hasAttendees');
const DETAILS: ComparedField[] = fieldsWhere(({ hiddenAs }) => hiddenAs === 'detail');

/** No list in the model has an order that stores keep, and an empty or false value is the same as none. */
function normalized(value: unknown): unknown {
  if (Array.isArray(value)) return value.length > 0 ? value.map(normalized).map(canonical).sort() : undefined;
  if (isObject(value)) return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, normalized(each)]));
  return value === '' || value === false ? undefined : value;
}

/** Attendees count by who they are, as their answers are their own doing. */
function comparedValues({ item, exceptions }: ItemState): Partial<Record<ComparedField, unknown>> {
  const { attendees, rules, nativeTags }: Partial<CalendarEvent & Reminder> = item;
  return {
    ...item,
    exceptions,
    attendees: attendees?.map(({ url }) => url),
    rules: rules?.map((rule) => ({ ...rule, frequency: shownFrequency(rule) })),
    nativeTags: nativeTags?.map((tag) => tag.toLowerCase().normalize()),
  };
}

/** The fields in which two states differ, hidden ones included. */
export function differences(a: ItemState, b: ItemState): ComparedField[] {
  const [first, second] = [comparedValues(a), comparedValues(b)];
  const names: ComparedField[] = [...COMPARED, 'exceptions'];
  return names.filter((name) => canonical(normalized(first[name])) !== canonical(normalized(second[name])));
}

export function isDetail(name: ComparedField): boolean {
  return DETAILS.includes(name);
}

const RECORD_NAMES = recordFieldsWhere(() => true);
const FIELD_OF_RECORD = new Map<string, ComparedField>([
  ...fieldsWhere(() => true).map((name, index): [string, FieldName] => [RECORD_NAMES[index] ?? name, name]),
  ['list', 'collectionId'],
  ['calendar', 'collectionId'],
  ['isAllDay', 'start'],
  ['locationTrigger', 'alarms'],
  ['tags', 'nativeTags'],
  ['subtasks', 'nativeSubtasks'],
]);

/** The field behind a name in a record. Messages use those names, and so does the journal for what a step changes. */
export function fieldOfRecord(name: string): ComparedField | undefined {
  return FIELD_OF_RECORD.get(name);
}
