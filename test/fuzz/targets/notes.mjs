// Bodies and tables of Notes, changed as messages, as protobuf and as gzip. Each reads in full or is `Unreadable`.
import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { decodeBody, textBytes } from '../../../src/apps/notes/body/document.ts';
import { asMarkdown } from '../../../src/apps/notes/body/markdown.ts';
import { inflate, UnreadableNote } from '../../../src/apps/notes/body/protobuf.ts';
import { decodeTable } from '../../../src/apps/notes/body/table.ts';
import { encode } from '../../notes/generated-store.mjs';
import { mutateText, mutateValue, pick } from '../mutate.mjs';

const RUNS = [
  ['Title\n', { 2: { 1: 0 } }],
  ['Some *bold* 🛒 ', { 5: 3, 7: 1 }],
  ['a link\n', { 9: 'https://example.com/(a)' }],
  ['Milk\nEggs\n', { 2: { 1: 103, 4: 1, 5: { 2: 1 } } }],
  ['One\n', { 2: { 1: 102, 8: 1 } }],
  ['code ```\n', { 2: { 1: 4 } }],
  ['\ufffc', { 12: { 1: 'TABLE' } }],
];
const BODY = { 2: RUNS.map(([text]) => text).join(''), 5: RUNS.map(([text, style]) => ({ 1: text.length, ...style })) };

const entries = (...pairs) => ({ 1: pairs.map(([key, value]) => ({ 1: { 6: key }, 2: { 6: value } })) });
const axis = (uuid) => ({ 16: { 1: { 1: { 2: [{ 2: uuid }] }, 2: entries() } } });
const uuidAt = (place) => ({ 13: { 3: { 2: { 2: place } } } });
const TABLE = {
  3: [
    { 13: { 1: 0, 3: [0, 1, 2].map((key) => ({ 1: key, 2: { 6: key + 1 } })) } },
    ...[axis('row'), axis('column'), { 6: entries([5, 6]) }, uuidAt(0), uuidAt(1), { 6: entries([4, 7]) }],
    { 10: { 2: 'A | cell', 5: [{ 1: 8, 5: 1 }] } },
  ],
  4: ['crRows', 'crColumns', 'cellColumns'],
  5: ['com.apple.notes.ICTable'],
  6: ['row', 'column'],
};
const options = {
  tokens: ['`', '\\', '*_', '&amp', '- [x] ', '# ', ' ', '\n', '\x0b', '\x1a\xff\xff\x7f'],
  longest: 300_000,
};

/** What protobuf can carry of a changed message. */
function encodable(value) {
  if (Array.isArray(value)) return value.flat(9).map(encodable);
  if (typeof value === 'object')
    return Object.fromEntries(Object.entries(value ?? {}).map(([key, each]) => [key, encodable(each)]));
  return typeof value === 'string' || value === undefined ? value : value | 0;
}

const packed = (message) => Buffer.from(encode(encodable({ 2: { 3: message } })));

function mutated(random, message) {
  const bytes = (data) => Buffer.from(mutateText(random, data.toString('latin1'), options), 'latin1');
  const asMessage = () => gzipSync(packed(mutateValue(random, mutateValue(random, message, options), options)));
  const ways = [asMessage, asMessage, () => gzipSync(bytes(packed(message))), () => bytes(gzipSync(packed(message)))];
  return pick(random, ways)();
}

const [GOOD_BODY, GOOD_TABLE] = [BODY, TABLE].map((message) => gzipSync(packed(message)));
const markdownOf = (body, table) => asMarkdown(decodeBody(body), () => ({ kind: 'table', table: decodeTable(table) }));
assert.match(markdownOf(GOOD_BODY, GOOD_TABLE), /A \\\| cell/);

export const generate = (random) =>
  random(3) ? [mutated(random, BODY), GOOD_TABLE] : [GOOD_BODY, mutated(random, TABLE)];

function readable(read) {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof UnreadableNote)) throw error;
  }
}

export function check([body, table]) {
  readable(() => markdownOf(body, table));
  const alone = readable(() => inflate(body));
  const searched = alone && readable(() => Buffer.from(textBytes(alone)).toString());
  const paragraphs = readable(() => decodeBody(body));
  if (!paragraphs) return;
  const read = paragraphs.map(({ spans }) => spans.map(({ text }) => text).join('')).join('\n');
  assert.ok(read === searched?.replace(/\n$/, ''), 'A read and a search see different text');
}
