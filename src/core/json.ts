/** Whether the value is an object with named properties, rather than an array or `null`. */
export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** JSON in which every character that the global pattern `unsafe` matches is written as a `\u` escape. */
export function jsonEscaping(value: unknown, unsafe: RegExp): string {
  return JSON.stringify(value).replace(
    unsafe,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
