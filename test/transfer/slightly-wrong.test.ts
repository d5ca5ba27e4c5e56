import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { calendar, vevent } from '../ical/support.ts';
import { launch, tempFolder } from '../support/product.ts';
import { isLive, STORES } from '../support/stores.ts';
import { TOOL } from './support.ts';

const TEN = 'DTSTART:20270310T100000';
const event = (...lines) => vevent('UID:one', 'SUMMARY:A', ...lines);
const alarm = (trigger) => ['BEGIN:VALARM', 'ACTION:DISPLAY', `TRIGGER:${trigger}`, 'END:VALARM'];
const at = (start, end = start) => ({
  startDate: expect.stringContaining(start),
  endDate: expect.stringContaining(end),
});
const allDay = (day) => ({ startDate: day, endDate: day });
const FLAG = 'X-MICROSOFT-CDO-ALLDAYEVENT:TRUE';
const NEW_YORK = 'TZID=Eastern Standard Time';

const OLD_US_RULES = [
  ...['BEGIN:VTIMEZONE', 'TZID:Office', 'BEGIN:STANDARD', 'DTSTART:19671029T020000'],
  ...['RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10', 'TZOFFSETFROM:-0400', 'TZOFFSETTO:-0500', 'END:STANDARD'],
  ...['BEGIN:DAYLIGHT', 'DTSTART:19870405T020000', 'RRULE:FREQ=YEARLY;BYDAY=1SU;BYMONTH=4'],
  ...['TZOFFSETFROM:-0500', 'TZOFFSETTO:-0400', 'END:DAYLIGHT', 'END:VTIMEZONE'],
];

/** The lines of a file, its events of 2027 as Berlin sees them, and the warning that it must give, if any. */
const CASES = {
  'an unindented second line': [
    [event(TEN, 'LOCATION:Hall', 'Main Street 1', 'Room: 12'), vevent('UID:two', 'DTSTART:20270311T100000')],
    [{ location: 'Hall\nMain Street 1\nRoom: 12' }, at('03-11')],
    'read as more of its LOCATION',
  ],
  'a line that belongs to nothing': [[event(TEN, 'oops')], [at('03-10T10:00')], 'was skipped'],
  'a missing END line': [
    [event(TEN).slice(0, -1), vevent('UID:two', 'DTSTART:20270311T100000')],
    [at('03-10'), at('03-11')],
    'missing END',
  ],
  'durations with a misplaced T': [
    [event(TEN, 'DURATION:P45M', alarm('-PT2D'), alarm('-P1H30M'), alarm('PT-15M'))],
    [{ ...at('10:00', '10:45'), alarms: [-172_800, -5_400, -900].map((relativeOffset) => ({ relativeOffset })) }],
  ],
  'a full ISO duration': [[event(TEN, 'DURATION:P0Y0M0DT1.5H')], [at('10:00', '11:30')]],
  'an alarm that could be a minute or a month before': [[event(TEN, alarm('-P1M'))], [at('10:00')], 'an alarm'],
  'a date that has a time': [
    [event('DTSTART;VALUE=DATE:20270116T193000', 'DTEND;VALUE=DATE:20270116T213000')],
    [at('01-16T19:30', '01-16T21:30')],
  ],
  'a date that has midnight': [[event('DTSTART;VALUE=DATE:20270116T000000Z')], [allDay('2027-01-16')]],
  "Outlook's all-day flag on a series": [
    [
      event(
        ...[`DTSTART;${NEW_YORK}:20270313T000000`, `DTEND;${NEW_YORK}:20270314T000000`, FLAG],
        ...['RRULE:FREQ=DAILY;UNTIL=20270316T040000Z', 'EXDATE:20270315T040000Z'],
      ),
    ],
    ['2027-03-13', '2027-03-14', '2027-03-16'].map(allDay),
  ],
  'the same flag in UTC': [[event('DTSTART:20270309T230000Z', 'DTEND:20270310T230000Z', FLAG)], [allDay('2027-03-10')]],
  'zones named by offset or city': [
    ['GMT-0500', '"UTC+05:30"', '"Dublin, Edinburgh, Lisbon, London"', '"(UTC-08:00) Pacific Time (US & Canada)"']
      .concat('"(GMT+01.00) Sarajevo/Warsaw/Zagreb"', 'America/New York', 'Eastern Daylight Time', 'Tokyo')
      .map((zone, index) => vevent(`UID:${index}`, `DTSTART;TZID=${zone}:2027070${index + 1}T100000`)),
    ['17:00', '06:30', '11:00', '19:00', '10:00', '16:00', '16:00', '03:00'].map((time) => at(time)),
  ],
  'an offset beside an unknown place': [
    [event('DTSTART;TZID="(UTC+02:00) Erewhon":20270110T100000')],
    [at('09:00')],
    'only the offset',
  ],
  EXRULE: [
    [event('DTSTART:20270312T100000', 'RRULE:FREQ=DAILY;COUNT=5', 'EXRULE:FREQ=WEEKLY;BYDAY=SA,SU')],
    [at('03-12'), at('03-15'), at('03-16')],
  ],
  'an EXRULE on a long series': [
    [event('DTSTART:20100104T100000', 'RRULE:FREQ=DAILY;UNTIL=20270105', 'EXRULE:FREQ=WEEKLY;BYDAY=SA,SU')],
    [at('01-01'), at('01-04'), at('01-05')],
  ],
  'floating times under X-WR-TIMEZONE': [
    ['X-WR-TIMEZONE:America/New_York', event(TEN, 'DTEND:20270310T110000', 'RRULE:FREQ=WEEKLY;COUNT=2')],
    [at('03-10T16:00', '17:00'), at('03-17T15:00', '16:00')],
  ],
  'quoted-printable text': [
    [
      vevent(
        ...[TEN, 'SUMMARY;ENCODING=QUOTED-PRINTABLE:Caf=C3=A9 visit'],
        ...['DESCRIPTION;CHARSET=ISO-8859-1;QUOTED-PRINTABLE:Gr=FC=DFe=0D=0A=', 'URL: none'],
      ),
    ],
    [{ title: 'Café visit', notes: 'Grüße\nURL: none' }],
  ],
  "quoted-printable text in Windows' own code page": [
    [
      vevent(
        ...[TEN, 'SUMMARY;ENCODING=QUOTED-PRINTABLE:Caf=E9'],
        'LOCATION;ENCODING=QUOTED-PRINTABLE:=93Ritz=94 =96 Paris',
        'DESCRIPTION;CHARSET=windows-1252;QUOTED-PRINTABLE:=805 each',
      ),
    ],
    [{ title: 'Café', location: '“Ritz” – Paris', notes: '€5 each' }],
  ],
  "Exchange's birthday": [
    [event('DTSTART;VALUE=DATE:19800203', 'RRULE:FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=3')],
    [{ ...allDay('2027-02-03'), recurrenceRules: [{ frequency: 'yearly' }] }],
  ],
  'the Tuesday after the first Monday': [
    [event('DTSTART;VALUE=DATE:20241105', 'RRULE:FREQ=YEARLY;BYMONTH=11;BYDAY=TU;BYMONTHDAY=2,3,4,5,6,7,8')],
    [allDay('2027-11-02')],
  ],
  'every day of February': [
    [event('DTSTART;VALUE=DATE:20260201', 'RRULE:FREQ=DAILY;BYMONTH=2')],
    Array.from({ length: 28 }, (_, day) => allDay(`2027-02-${String(day + 1).padStart(2, '0')}`)),
  ],
  'an hourly rule that ends': [
    [event(TEN, 'RRULE:FREQ=HOURLY;INTERVAL=8;COUNT=3')],
    [at('10:00'), at('18:00'), at('02:00')],
  ],
};

const YEAR = { startDate: '2027-01-01', endDate: '2027-12-31', detail: true };
const TZ = 'Europe/Berlin';

function expectRead(records, warnings, [, wanted, warning]) {
  for (const record of records) record.alarms?.sort((a, b) => a.relativeOffset - b.relativeOffset);
  expect(records).toMatchObject(wanted);
  const doubts = warnings.filter((text) => !/cannot hold|events of their own/.test(text));
  expect(doubts).toEqual(warning ? [expect.stringContaining(warning)] : []);
}

describe('in a vdir', () => {
  const root = tempFolder();
  let server;
  beforeAll(async () => {
    server = await launch({ env: { TZ, APPLE_EVENTS_STORE: root } });
  });
  afterAll(() => server.close());
  function place(filterCalendar, lines) {
    mkdirSync(join(root, filterCalendar));
    writeFileSync(join(root, filterCalendar, 'file.ics'), calendar(...lines));
    return { ...YEAR, filterCalendar };
  }

  test.each(Object.keys(CASES))('%s', async (name) => {
    const read = place(name, CASES[name][0]);
    const { warnings = [] } = await server.call(TOOL, { action: 'read', ...read });
    expectRead(await server.all(TOOL, read), warnings, CASES[name]);
  });

  test('edits under X-WR-TIMEZONE keep their meaning', async () => {
    const series = vevent('UID:series', TEN, 'RRULE:FREQ=DAILY;COUNT=2');
    const read = place('edits', ['X-WR-TIMEZONE:Asia/Tokyo', series, vevent('UID:day', 'DTSTART;VALUE=DATE:20270401')]);
    const later = { id: 'series', occurrenceDate: '2027-03-11', span: 'future-events' };
    await server.call(TOOL, { action: 'update', ...later, title: 'Later' });
    await server.call(TOOL, {
      action: 'update',
      id: 'day',
      isAllDay: false,
      startDate: '2027-04-01 09:00',
      endDate: '2027-04-01 10:00',
    });
    const starts = (await server.all(TOOL, read)).map(({ startDate }) => startDate.slice(5, 16));
    expect(starts).toEqual(['03-10T02:00', '03-11T02:00', '04-01T09:00']);
  });

  test('an EXRULE moves with its series, and is never put out of step by a split', async () => {
    const rules = ['RRULE:FREQ=DAILY;COUNT=5', 'EXRULE:FREQ=DAILY;INTERVAL=2'];
    const weekend = ['RRULE:FREQ=DAILY;COUNT=4', 'EXRULE:FREQ=WEEKLY;BYDAY=TH,FR'];
    const read = place('exrule', [
      vevent('UID:odd', TEN, rules),
      vevent('UID:gap', 'DTSTART:20270609T100000', weekend),
    ]);
    const later = { id: 'odd', occurrenceDate: '2027-03-13', span: 'future-events', title: 'Later' };
    expect(await server.refusal(TOOL, { action: 'update', ...later })).toMatch(/^unsupported/);
    await server.call(TOOL, { action: 'update', id: 'gap', span: 'all-events', shift: '1 day' });
    const days = (await server.all(TOOL, read)).map(({ startDate }) => startDate.slice(5, 10));
    expect(days).toEqual(['03-11', '03-13', '06-10', '06-13']);
  });

  test('a rule that lists every second of the year costs that item alone', async () => {
    const upTo = (count) => Array.from({ length: count }, (_, index) => index).join();
    const rule = `RRULE:FREQ=YEARLY;BYDAY=MO,TU,WE,TH,FR,SA,SU;BYHOUR=${upTo(24)};BYMINUTE=${upTo(60)};BYSECOND=${upTo(60)}`;
    const dense = ['', ';COUNT=3', ';BYSETPOS=1'].map((end) =>
      vevent(`UID:x${end}`, `SUMMARY:X${end}`, TEN, rule + end),
    );
    const { total, warnings } = await server.call(TOOL, { action: 'read', ...place('dense', [...dense, event(TEN)]) });
    expect([total, warnings]).toEqual([1, dense.map(() => expect.stringContaining('too many'))]);
  });
});

for (const store of isLive ? [] : STORES.filter(({ name }) => ['local', 'eventkit'].includes(name))) {
  describe.skipIf(store.skip)(`imported on ${store.name}`, () => {
    let server;
    beforeAll(async () => {
      server = await launch({ env: { ...(await store.open()), TZ } });
    });
    afterAll(() => server.close());
    async function imported(lines) {
      const { changeId, warnings = [] } = await server.call(TOOL, { action: 'import', ics: calendar(...lines) });
      const records = await server.all(TOOL, YEAR);
      if (changeId) await server.call('history', { action: 'undo', id: changeId });
      return { records, warnings };
    }

    test.each(Object.keys(CASES))('%s', async (name) => {
      const { records, warnings } = await imported(CASES[name][0]);
      expectRead(records, warnings, CASES[name]);
    });

    test.runIf(store.name === 'eventkit')('a series in a zone with outdated rules takes the nearest zone', async () => {
      const series = event('DTSTART;TZID=Office:20070103T100000', 'RRULE:FREQ=WEEKLY', 'EXDATE:20270317T150000Z');
      const { records, warnings } = await imported([OLD_US_RULES, series]);
      expect([records.length, records[10].startDate]).toEqual([51, '2027-03-24T15:00:00+01:00']);
      expect(warnings).toEqual([expect.stringMatching(/nearest .*America\/New_York.*"A"/)]);
    });

    test.runIf(store.name === 'eventkit')('a rule with no equal form and no near end is named', async () => {
      const rules = ['HOURLY;INTERVAL=5', 'HOURLY;COUNT=1001'];
      const { records, warnings } = await imported(
        rules.map((rule) => vevent(`UID:${rule}`, 'SUMMARY:Pill', TEN, `RRULE:FREQ=${rule}`)),
      );
      expect([records, warnings]).toEqual([
        [],
        [/HOURLY.*no end.*"Pill"/, /more than 1,000/].map((pattern) => expect.stringMatching(pattern)),
      ]);
    });
  });
}
