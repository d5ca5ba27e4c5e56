/** Takes what hosts and models really send: filled-in blanks, and values as JSON text. */
import type { ArgumentSchema } from '../tools/argument-schema.ts';
import { LIMITS } from '../tools/arguments.ts';

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** What a model puts in a field that it has no use for. */
export function isFiller(value: unknown): boolean {
  return isObject(value)
    ? Object.values(value).every(isFiller)
    : !value || (Array.isArray(value) && value.every(isFiller));
}

function parseJsonText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function tidyArray(value: unknown, element: ArgumentSchema): unknown[] | undefined {
  let count = 0;
  // Past the limit the list will be refused, and tidying the rest would only delay that.
  const elements = (Array.isArray(value) ? value : [value]).map((each) => {
    const tidied = count > LIMITS.items ? each : normalizeArgument(each, element);
    if (tidied !== undefined) count++;
    return tidied;
  });
  const given = elements.filter((each) => each !== undefined);
  return given.length > 0 ? given : undefined;
}

function tidyObject(value: Record<string, unknown>, schema: ArgumentSchema): Record<string, unknown> | undefined {
  // Own properties only: a key such as "constructor" must stay an unknown argument.
  const inner = (name: string): ArgumentSchema | undefined =>
    schema.properties && Object.hasOwn(schema.properties, name) ? schema.properties[name] : undefined;
  // Beside other blanks, as in a rule with `endDate: ""`, a count of 0 is one too.
  const isFilled = Object.values(value).some((each) => each !== 0 && isFiller(each));
  const given = Object.entries(value).flatMap(([name, each]) => {
    const known = inner(name);
    const tidied = known ? normalizeArgument(each, known) : each;
    const isBlank =
      tidied === undefined ||
      tidied === null ||
      tidied === '' ||
      (isFilled && tidied === 0 && known?.type === 'integer');
    return isBlank ? [] : [[name, tidied] as const];
  });
  // An alarm at the very start is `{relativeOffset: 0}`: inside a list of numbers, an object's zero is real.
  const isBlank = schema.type === 'object' ? given.every(([, each]) => isFiller(each)) : given.length === 0;
  return isBlank ? undefined : Object.fromEntries(given);
}

/** The value in the type that the schema asks for, or `undefined` for a blank. */
export function normalizeArgument(raw: unknown, schema: ArgumentSchema): unknown {
  const value = typeof raw === 'string' && schema.type !== 'string' ? parseJsonText(raw) : raw;
  if (value === undefined || value === null || value === '') return undefined;
  if (Array.isArray(value) && value.length === 0) return undefined;
  if (schema.type === 'array')
    return tidyArray(Array.isArray(value) || isObject(value) ? value : raw, schema.items ?? {});
  if (isObject(value)) return tidyObject(value, schema);
  return schema.type === 'string' && typeof value === 'number' ? String(value) : value;
}
