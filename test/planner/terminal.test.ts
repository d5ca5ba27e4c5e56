import { stripVTControlCharacters } from 'node:util';
import stringWidth from 'string-width';
import { beforeAll, expect, test } from 'vitest';
import { slowTest } from '../support/extent.ts';
import { launch, runCli } from '../support/product.ts';
import { addEvents, addFile, clockAt, event, fillWeek } from './world.ts';

let env;
const run = (args, more) => runCli(args, { ...env, ...more });
const headings = ({ stdout }) => stdout.match(/^\w{3} \d+ \w+/gm);

beforeAll(async () => {
  const server = await launch({ env: { ...clockAt(), LANG: 'en_GB.UTF-8' } });
  await fillWeek(server);
  const crowd = Array.from({ length: 150 }, (_, index) => event(`Slot ${index}`, '17 09:00-10:00'));
  await addEvents(server, [
    event(`四半期の計画会議👩‍👩‍👧‍👦${'と予算の見直し🎉'.repeat(8)}`, '11 08:00-08:30'),
    ...crowd,
  ]);
  const hostile = 'A\x1b[2Jb\x9b31mc\u202ed\\ne';
  addFile(server.env, 'other', 'x', [`SUMMARY:${hostile}`, `LOCATION:${hostile}`, 'DTSTART:20270311T120000Z']);
  env = server.env;
  await server.close();
});

test('draws today', () => {
  const { stdout } = run(['today']);
  expect(stdout.match(/ · [a-z]{10}$/gm)).toHaveLength(7);
  expect(stdout.replace(/ · [a-z]{10}$/gm, '')).toBe(`2 overdue
  2027-03-01  ○ ! Renew passport  Reminders
  2027-03-05  ○ Return library books  Reminders

Wed 10 Mar 2027 (today)   08 ····━━······━━━━━━······━━━━▓▓━━········ 18
  09:00–09:30 ▌ Stand-up  Work
  10:20–11:00   40m free
  11:00–12:30 ▌ Design review  Work · Room 2
  12:30–14:00   1h 30m free
  14:00–15:30 ▌ conflict: Budget check-in  Work
  15:00–16:00 ▌ conflict: Dentist  Health
  16:00–17:00   1h free
  16:30       ○ ! Send invoice  Reminders
`);
});

test('takes a day or a week, and draws every page of it', () => {
  expect(headings(run(['agenda', 'next', 'monday']))).toEqual(['Mon 15 Mar']);
  expect(headings(run(['agenda', '--week']))).toEqual(
    headings(run(['agenda', '--start-date', '8 March', '--end-date', 'sunday'])),
  );
  const { stdout } = run(['agenda', 'next', 'week']);
  expect(stdout.match(/Slot \d+/g)).toHaveLength(150);
  const { records, total } = JSON.parse(run(['agenda', 'next week', '--json']).stdout);
  expect(records).toHaveLength(total);
});

test.each([30, 60])('fits %i columns, with wide characters and in colour', (columns) => {
  const { stdout } = run(['agenda', 'tomorrow'], { COLUMNS: String(columns), FORCE_COLOR: '1' });
  expect(stdout).toContain('\x1b[38;5;');
  expect(stdout).toMatch(/四半期.*…/);
  const widths = stripVTControlCharacters(stdout)
    .split('\n')
    .map((line) => stringWidth(line));
  expect(Math.max(...widths)).toBeLessThanOrEqual(columns);
});

slowTest('no control character reaches the terminal, stored or, with NO_COLOR, our own', () => {
  for (const form of [[], ['--html'], ['--json']]) {
    const { stdout } = run(['agenda', 'tomorrow', ...form], { NO_COLOR: '1', FORCE_COLOR: '1' });
    expect(stdout).toContain('2Jb');
    expect(stdout).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  }
});

test('wrong usage is status 2 and writes nothing', () => {
  for (const args of [['tomorow'], ['--html', 'week'], ['week', '--end-date', 'friday']]) {
    const { status, stdout, stderr } = run(['agenda', ...args]);
    expect([status, stdout, stderr]).toEqual([2, '', expect.stringMatching(/^invalid_input/)]);
  }
});

test("the planner's actions are commands, in either spelling", () => {
  const [under, dashed] = ['free_slots', 'free-slots'].map((name) =>
    run(['planner', name, '--duration-minutes', '180']),
  );
  expect(under.stdout).toMatch(/free +2027-03-12 12:00 +2027-03-12 15:00 +Launch day +3h/);
  expect(dashed.stdout).toBe(under.stdout);
  expect(run(['planner', 'conflicts']).stdout).toContain('Budget check-in, Dentist');
});
