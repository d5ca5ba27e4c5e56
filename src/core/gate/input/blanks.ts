/** Normalises what hosts and models really send: blanks in unused fields, and values as JSON text. */
import { isObject } from '../../json.ts';
import type { ArgumentSchema } from '../../tools/argument-schema.ts';
import { type Arguments, LIMITS } from '../../tools/arguments.ts';

/** The first value of every optional enum, so that a model which must choose one can choose none. */
export const UNSET = 'unset';

/** No schema is deeper, so nothing deeper was filled in from one. */
const DEEPEST_FILLER = 8;

function isEmptyTo(depth: number, value: unknown): boolean {
  if (!isObject(value) && !Array.isArray(value)) return !value;
  return depth > 0 && Object.values(value).every((each) => isEmptyTo(depth - 1, each));
}

/** Whether the value is what a model puts in a field that it has no use for. */
export function isFiller(value: unknown): boolean {
  return isEmptyTo(DEEPEST_FILLER, value);
}

/** Whether the caller fills in every field, so that its `false` and `0` mean nothing. A `null` does not show that. */
export function showsFilling(args: Arguments): boolean {
  return Object.values(args).filter((value) => value === '' || (Array.isArray(value) && value.length === 0)).length > 1;
}

function parseJsonText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function normalizeArray(value: unknown, element: ArgumentSchema): unknown[] | undefined {
  let count = 0;
  // Past the limit the list will be refused, and normalising the rest would only delay that.
  const elements = (Array.isArray(value) ? value : [value]).map((each) => {
    // An element of `items` keeps its blanks, since they show whether the caller fills in every field.
    const isKept = count > LIMITS.items || (element.isOpen && isObject(each) && !isFiller(each));
    const normalized = isKept ? each : normalizeArgument(each, element);
    if (normalized !== undefined) count++;
    return normalized;
  });
  const given = elements.filter((each) => each !== undefined);
  return given.length > 0 ? given : undefined;
}

function normalizeObject(value: Arguments, schema: ArgumentSchema, isFilledCall: boolean): Arguments | undefined {
  // Own properties only: a key such as "constructor" must stay an unknown argument.
  const inner = (name: string): ArgumentSchema | undefined =>
    schema.properties && Object.hasOwn(schema.properties, name) ? schema.properties[name] : undefined;
  // Beside other blanks, as in a rule with `endDate: ""`, a count of 0 is a blank too.
  const isFilled = isFilledCall || Object.values(value).some((each) => each !== 0 && isFiller(each));
  // A longitude of 0 is real beside a latitude.
  const hasFraction = Object.entries(value).some(([name, each]) => inner(name)?.type === 'number' && each);
  const isBlankZero = (known: ArgumentSchema | undefined): boolean =>
    isFilled && known?.zeroIsReal !== true && (known?.type === 'integer' || (known?.type === 'number' && !hasFraction));
  const isUnset = Object.entries(value).some(([name, each]) => (each === UNSET || each === '') && inner(name)?.enum);
  const given = Object.entries(value).flatMap(([name, each]) => {
    const known = inner(name);
    // A rule that is filled in only to give its `endDate` must not make every other week into every week.
    if (isUnset && known?.implied !== undefined && (each === 0 || each === known.implied)) return [];
    const normalized = known ? normalizeArgument(each, known, isFilledCall) : each;
    const isBlank =
      normalized === undefined || normalized === null || normalized === '' || (normalized === 0 && isBlankZero(known));
    return isBlank ? [] : [[name, normalized] as const];
  });
  // An alarm at the very start is `{relativeOffset: 0}`: inside a list of numbers, an object's zero is real.
  const isBlank = schema.type === 'object' ? given.every(([, each]) => isFiller(each)) : given.length === 0;
  return isBlank ? undefined : Object.fromEntries(given);
}

/** The value in the type that the schema asks for, or `undefined` for a blank. */
export function normalizeArgument(raw: unknown, schema: ArgumentSchema, isFilledCall = false): unknown {
  const value = typeof raw === 'string' && schema.type !== 'string' ? parseJsonText(raw) : raw;
  if (value === undefined || value === null || value === '' || (value === UNSET && schema.enum)) return undefined;
  if (Array.isArray(value) && value.length === 0) return undefined;
  if (schema.type === 'array')
    return normalizeArray(Array.isArray(value) || isObject(value) ? value : raw, schema.items ?? {});
  if (isObject(value)) return normalizeObject(value, schema, isFilledCall);
  return schema.type === 'string' && typeof value === 'number' ? String(value) : value;
}
