import { calendar, vevent, vtodo } from '../ical/support.ts';

export const TOOL = 'calendar_events';
const PARIS = 'TZID=Europe/Paris';

export const SAMPLE = calendar(
  vevent(
    ...['UID:run', 'SUMMARY:Run\\, café', `DTSTART;${PARIS}:20270320T090000`, `DTEND;${PARIS}:20270320T100000`],
    ...['RRULE:FREQ=WEEKLY;COUNT=5', `EXDATE;${PARIS}:20270327T090000`, `RDATE;${PARIS}:20270420T070000`],
    ...[
      'DESCRIPTION:Shoes\\nWater',
      'CATEGORIES:Sport',
      'BEGIN:VALARM',
      'ACTION:DISPLAY',
      'TRIGGER:-PT10M',
      'END:VALARM',
    ],
  ),
  vevent(
    ...['UID:run', 'SUMMARY:Race', `RECURRENCE-ID;${PARIS}:20270403T090000`],
    ...[`DTSTART;${PARIS}:20270404T080000`, `DTEND;${PARIS}:20270404T120000`],
  ),
  vevent('UID:trip', 'SUMMARY:Trip', 'DTSTART;VALUE=DATE:20270310', 'DTEND;VALUE=DATE:20270313', 'LOCATION:Oslo'),
  vevent(
    ...['SUMMARY:Call', 'DTSTART;TZID=Tokyo Standard Time:20270315T220000', 'DURATION:PT30M'],
    ...['ORGANIZER:mailto:host@example.com', 'ATTENDEE:mailto:guest@example.com'],
  ),
  vtodo('UID:milk', 'SUMMARY:Milk', 'DUE;VALUE=DATE:20270310', 'PRIORITY:1', 'DESCRIPTION:Oat'),
  vtodo('UID:tax', 'SUMMARY:Tax', 'STATUS:COMPLETED', 'COMPLETED:20270101T120000Z'),
);

/** As New York sees them. */
export const OCCURRENCES = [
  ['Trip', '2027-03-10', '2027-03-12'],
  ['Call', '2027-03-15T09:00', '2027-03-15T09:30'],
  ['Run, café', '2027-03-20T04:00', '2027-03-20T05:00'],
  ['Race', '2027-04-04T02:00', '2027-04-04T06:00'],
  ['Run, café', '2027-04-10T03:00', '2027-04-10T04:00'],
  ['Run, café', '2027-04-17T03:00', '2027-04-17T04:00'],
  ['Run, café', '2027-04-20T01:00', '2027-04-20T02:00'],
];

export async function occurrences(server, filter) {
  const records = await server.all(TOOL, { startDate: '2027-01-01', endDate: '2027-12-31', ...filter });
  return records.map(({ title, startDate, endDate }) => [title, startDate.slice(0, 16), endDate.slice(0, 16)]);
}

export async function exported(server, input) {
  const parts = await server.all(TOOL, { action: 'export', ...input });
  return parts.map(({ ics, icsPart }) => ics ?? icsPart).join('');
}
