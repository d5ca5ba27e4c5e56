// Input past each stated limit, with the words that must name it. For the tests, and for the benchmark that times it.

export const SMALL_HEAP = { NODE_OPTIONS: '--max-old-space-size=256' };

const MIB = 2 ** 20;
const TIMES = 'DTSTART:20270310T140000Z\r\nDTEND:20270310T150000Z\r\n';
const event = (lines) => `BEGIN:VEVENT\r\nUID:big\r\n${lines}END:VEVENT\r\n`;
const calendar = (text) => `BEGIN:VCALENDAR\r\nVERSION:2.0\r\n${text}END:VCALENDAR\r\n`;
const reminder = (fields) => ['reminders_tasks', { action: 'create', title: 'Milk', ...fields }];
const events = (action, fields) => ['calendar_events', { action, ...fields }];
const items = (count) => Array(count).fill({ title: 'x' });
const overLongIcs = (letter) =>
  calendar(event(`${TIMES}COMMENT:${letter.repeat((21 * MIB) / Buffer.byteLength(letter))}\r\n`));

/** @type {[name: string, limit: string, call: () => [tool: string, input: Record<string, unknown>]][]} */
export const CALLS = [
  ['A title one character over', '1,000 characters', () => reminder({ title: 'x'.repeat(1_001) })],
  ['A title of 10 MiB', '1,000 characters', () => reminder({ title: 'x'.repeat(10 * MIB) })],
  ['A note one character over', '100,000 characters', () => reminder({ note: 'x'.repeat(100_001) })],
  ['A note of 20 MiB', '100,000 characters', () => reminder({ note: 'é '.repeat(7 * MIB) })],
  ['501 items', '500 items', () => reminder({ items: items(501) })],
  ['A million items', '500 items', () => reminder({ items: items(1e6) })],
  ['A million items as JSON text', '500 items', () => reminder({ items: JSON.stringify(items(1e6)) })],
  ['A million ids', '500 items', () => events('delete', { ids: Array(1e6).fill('a') })],
  ['A window of 21 years', '20 years', () => events('read', { startDate: '2020-01-01', endDate: '2041-01-01' })],
  ['A window of 300 years', '20 years', () => events('read', { startDate: '1900-01-01', endDate: '2200-01-01' })],
  ['An import of 21 MiB', '20 MiB', () => events('import', { ics: overLongIcs('x') })],
  ['The same in fewer, longer letters', '20 MiB', () => events('import', { ics: overLongIcs('会') })],
];

/** @type {[name: string, limit: string, resource: () => string][]} */
export const RESOURCES = [
  ['3 MiB', '2 MiB', () => event(TIMES + `COMMENT:${'x'.repeat(60_000)}\r\n`.repeat(50))],
  ['25 MiB', '2 MiB', () => event(TIMES + `COMMENT:${'x'.repeat(60_000)}\r\n`.repeat(430))],
  ['a field of 1 MiB', '64 KiB', () => event(`${TIMES}COMMENT:${`${'x'.repeat(70)}\r\n `.repeat(15_000)}x\r\n`)],
  ['150,000 lines', '20,000 lines', () => event(TIMES + 'COMMENT:x\r\n'.repeat(150_000))],
  ['5,000 levels', '16 levels', () => event(TIMES + 'BEGIN:X\r\n'.repeat(5_000) + 'END:X\r\n'.repeat(5_000))],
  ['2,001 events', '2,000 events', () => event(TIMES).repeat(2_001)],
  ['1,001 edited occurrences', '1,000 edited', () => event('RECURRENCE-ID:20270310T140000Z\r\n').repeat(1_001)],
].map(([name, limit, make]) => [`A CalDAV resource with ${name}`, limit, () => calendar(make())]);

const repeated = (count, line) => Array.from({ length: count }, (_, index) => `${line(index)}\r\n`).join('');
const minutely = (index) => `RRULE:FREQ=MINUTELY;INTERVAL=${1 + (index % 5)};BYSECOND=${index % 60};X-N=${index}`;
const zone = (lines) =>
  `BEGIN:VTIMEZONE\r\nTZID:Own\r\nBEGIN:STANDARD\r\nDTSTART:19700101T000000\r\nTZOFFSETFROM:+0100\r\nTZOFFSETTO:+0100\r\n${lines}END:STANDARD\r\nEND:VTIMEZONE\r\n`;

/**
 * One event or to-do past a limit: its lines, and what comes before it in its file.
 * @type {[name: string, limit: string, lines: () => string, before?: string][]}
 */
export const ITEMS = [
  ['5,000 rules', '10 repeat rules', () => repeated(5_000, minutely)],
  ['50 rules', '10 repeat rules', () => repeated(50, minutely)],
  ['a million lines', '20,000 lines', () => 'X:1\r\n'.repeat(1e6)],
  ['a million lines in an alarm', '20,000 lines', () => `BEGIN:VALARM\r\n${'X:1\r\n'.repeat(1e6)}END:VALARM\r\n`],
  ['200,000 attendees', '20,000 lines', () => repeated(200_000, (index) => `ATTENDEE:mailto:${index}@example.com`)],
  ['100,000 dates', '20,000 added and deleted', () => `RDATE:${Array(1e5).fill('20270311T140000Z')}\r\n`],
  ['a million parameters', '2 MiB', () => `X-A${';B=1'.repeat(1e6)}:1\r\n`],
  [
    'a zone that changes every minute',
    'clock changes',
    () => 'DTSTART;TZID=Own:20270310T140000\r\n',
    zone('RRULE:FREQ=MINUTELY\r\n'),
  ],
];

export const READ_RESOURCES = events('read', { startDate: '2027-03-10' });
