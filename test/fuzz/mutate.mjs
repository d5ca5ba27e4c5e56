// Small random changes to a text or to a JSON value.

/** @typedef {(below: number) => number} Random */

const NUMBERS = [
  0,
  1,
  -1,
  2,
  7,
  13,
  24,
  32,
  53,
  60,
  100,
  366,
  9_999,
  2 ** 16,
  2 ** 31 - 1,
  -(2 ** 31),
  2 ** 53,
  1e21,
  0.5,
];
const LETTERS = [
  ...'\0\t\n\r "\\;:,=<>[]{}#&^é会🛒\x80\xff\u00a0\u0301\u200b\u2028\u202e\ufeff\ufffcİß',
  '\r\n',
  '\ud83d',
];

/** @type {<Value>(random: Random, values: Value[]) => Value} */
export const pick = (random, values) => values[random(values.length)];

/**
 * One change in forty repeats a piece until the text is nearly `longest`, which shows work that is not linear.
 * @param {Random} random
 * @param {string} start
 * @param {{ tokens: string[], longest: number }} options
 */
export function mutateText(random, start, { tokens, longest }) {
  let text = start;
  for (let changes = 1 + random(1 + random(8)); changes > 0; changes--) {
    const at = random(text.length + 1);
    const [head, tail] = [text.slice(0, at), text.slice(at)];
    const piece = tail.slice(0, 1 + random(1 + random(60)));
    const line = head.lastIndexOf('\n') + 1;
    const edits = [
      () => head + tail.slice(piece.length),
      () => head + piece + tail,
      () => head + pick(random, LETTERS) + tail.slice(random(2)),
      () => head + pick(random, tokens) + tail,
      () => `${text.slice(0, line)}${pick(random, tokens)}\n${text.slice(line)}`,
      () => text.slice(0, line) + text.slice(line).replace(/^.*\r?\n/, ''),
      () => head + tail.replace(/\d+/, String(pick(random, NUMBERS))),
      () => head + tail.replace(/\d/, String(random(10))),
    ];
    const unit = pick(random, [piece, pick(random, tokens), pick(random, LETTERS)]) || ' ';
    const flood = () => head + unit.repeat(Math.max(0, (longest - text.length - 200) / unit.length)) + tail;
    text = random(40) === 0 ? flood() : pick(random, edits)();
  }
  return text.slice(0, longest);
}

/**
 * Changes, drops or repeats one part, at any depth.
 * @type {(random: Random, value: unknown, options: { tokens: string[], longest: number }) => unknown}
 */
export function mutateValue(random, value, options) {
  const keys = typeof value === 'object' && value !== null ? Object.keys(value) : [];
  if (keys.length > 0 && random(8) > 0) {
    const key = pick(random, keys);
    const copy = Array.isArray(value) ? [...value] : { ...value };
    return Object.assign(copy, { [key]: mutateValue(random, value[key], options) });
  }
  if (typeof value === 'string' && random(3) > 0) return mutateText(random, value, options);
  if (typeof value === 'number' && random(3) > 0) return pick(random, [...NUMBERS, value + 1, value - 1]);
  if (Array.isArray(value) && random(2) > 0) return [...value, ...Array(pick(random, [1, 2, 200])).fill(value[0])];
  return pick(random, [
    undefined,
    null,
    true,
    '',
    [],
    {},
    [value],
    pick(random, NUMBERS),
    pick(random, options.tokens),
  ]);
}
