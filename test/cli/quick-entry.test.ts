/** Quick entry through the real command. `quick-entry-phrases.test.ts` has the many forms that a line can take. */
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { withOptionNames } from '../../src/cli/output/wording.ts';
import { addReminders, clockAt } from '../planner/world.ts';
import { launch, runCli } from '../support/product.ts';

const SATURDAY = '2027-01-02T10:20:00-05:00';
const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday'];

let server;
const run = (...args) => runCli(args, server.env);
const recordsOf = (args, env) => {
  const { stdout, stderr } = runCli([...args, '--json'], { ...server.env, ...env });
  expect(stdout, stderr).not.toBe('');
  return JSON.parse(stdout).records;
};
const one = (...args) => recordsOf(args)[0];
const rule = (fields) => ({ recurrenceRules: [expect.objectContaining(fields)] });

beforeAll(async () => {
  server = await launch({ env: clockAt(SATURDAY) });
  await server.call('reminders_lists', { action: 'create', name: 'Groceries' });
  await server.call('calendar_calendars', { action: 'create', name: 'Work' });
});
afterAll(() => server.close());

describe('add', () => {
  test.each([
    [
      'Standup notes every weekday at 9am',
      'Standup notes',
      '2027-01-04T09:00:00-05:00',
      rule({ daysOfWeek: WEEKDAYS }),
    ],
    ['Pay rent every month on the 1st', 'Pay rent', '2027-02-01', rule({ frequency: 'monthly', daysOfMonth: [1] })],
    [
      'Water plants every 3 days starting tomorrow',
      'Water plants',
      '2027-01-03',
      rule({ frequency: 'daily', interval: 3 }),
    ],
    ['Team notes on Tuesdays at 9am', 'Team notes', '2027-01-05T09:00:00-05:00', rule({ daysOfWeek: ['Tuesday'] })],
    ['tomorrow call the bank', 'call the bank', '2027-01-03'],
    ['Pick up Mia at 3pm from school', 'Pick up Mia from school', '2027-01-02T15:00:00-05:00'],
    ['Call Bo in 3hrs', 'Call Bo', '2027-01-02T13:20:00-05:00'],
    ['Buy eggs tomorrow #groceries p1', 'Buy eggs', '2027-01-03', { list: 'Groceries', priority: 1 }],
    ['Buy stamps tomorrow #errands p1', 'Buy stamps', '2027-01-03', { tags: ['errands'], priority: 1 }],
    ['Pay taxes 4/15', 'Pay taxes', '2027-04-15'],
  ])('reads "%s"', (text, title, dueDate, more) => {
    expect(one('add', text)).toMatchObject({ title, dueDate, ...more });
  });

  test.each([
    [
      'Lunch friday 1pm at Cafe Nord for 45 min',
      {
        title: 'Lunch',
        startDate: '2027-01-08T13:00:00-05:00',
        endDate: '2027-01-08T13:45:00-05:00',
        location: 'Cafe Nord',
      },
    ],
    ['Vacation March 8-12', { title: 'Vacation', startDate: '2027-03-08', endDate: '2027-03-12', isAllDay: true }],
    [
      'Review every other friday 3-4pm 6 times #work',
      {
        title: 'Review',
        calendar: 'Work',
        startDate: '2027-01-08T15:00:00-05:00',
        ...rule({ interval: 2, occurrenceCount: 6 }),
      },
    ],
  ])('reads the event "%s"', (text, expected) => {
    expect(one('add', text, '--event')).toMatchObject(expected);
  });

  test('says what it read, and what it did not', () => {
    expect(run('add', 'Swim every tue and thu 7am until March 4').stderr).toBe(
      'Read "every tue and thu 7am until March 4" as Tuesday 2027-01-05 at 07:00. It repeats every week on Tuesday, Thursday, until 2027-03-04.\n',
    );
    expect(run('add', 'Take pills every 8 hours').stderr).toMatch(/^Warning: It has no due date.*"every 8 hours"/);
    const uncertain = run('add', 'Call mom tomorrow at 5');
    expect(uncertain.stdout).toContain('Call mom tomorrow at 5');
    expect(uncertain.stderr).toMatch(/no due date.*T05:00 or .*T17:00/);
    expect(run('add', 'Call May about 2 tickets')).toMatchObject({
      stdout: expect.stringContaining('Call May about 2 tickets'),
      stderr: '',
    });
  });

  test('an option wins over the text, and a hidden list is no list', () => {
    const options = ['--list', 'Reminders', '--priority', 'low', '--tags', 'home'];
    expect(one('add', 'Buy tea #groceries p1', ...options)).toMatchObject({
      title: 'Buy tea p1',
      list: 'Reminders',
      priority: 9,
      tags: ['home', 'groceries'],
    });
    const [hidden] = recordsOf(['add', 'Buy rice #groceries'], { REMINDERS_LISTS: 'Reminders' });
    expect(hidden).toMatchObject({ list: 'Reminders', tags: ['groceries'] });
  });

  test.each([
    'Party',
    'Lunch friday for 45 min',
    'Dinner friday or saturday',
    'Offsite next month',
    'Talk friday at 8',
  ])('refuses the event "%s" with advice that add can follow', (text) => {
    const { status, stderr } = run('add', text, '--event');
    expect(status).toBe(2);
    expect(stderr.match(/--[a-z-]+/g)).toEqual(['--due', '--end', '--duration-minutes']);
  });

  test("an event's own errors name only options that add has", () => {
    const help = run('add', '--help').stdout;
    const { stderr } = run('add', 'Talk friday', '--event', '--duration-minutes', '30');
    expect(stderr).toContain('--start-date');
    for (const option of stderr.match(/--[a-z-]+/g)) expect(help).toContain(option);
    expect(one('add', 'Talk', '--event', '--start-date', 'friday 2pm').startDate).toBe('2027-01-08T14:00:00-05:00');
  });

  test.each([
    ['de_DE', 'Zahnarzt morgen um 15 Uhr', 'Zahnarzt', '2027-01-03T15:00:00-05:00'],
    ['de_DE', 'Call Ute tomorrow 5pm', 'Call Ute', '2027-01-03T17:00:00-05:00'],
    ['fr_FR', 'Impôts le 15 avril', 'Impôts', '2027-04-15'],
    ['zh_CN', '明天下午3点看牙医', '看牙医', '2027-01-03T15:00:00-05:00'],
    ['fr_FR', 'Aller à la mer', 'Aller à la mer'],
    ['de_DE', 'Müll jeden Montag', 'Müll jeden Montag'],
    ['en_US', 'Zahnarzt morgen', 'Zahnarzt morgen'],
  ])('in %s, reads "%s"', (locale, text, title, dueDate) => {
    const [added] = recordsOf(['add', text], { LANG: `${locale}.UTF-8` });
    expect([added.title, added.dueDate]).toEqual([title, dueDate]);
  });

  test("a date option takes the locale's language, but a date with slashes stays ambiguous", () => {
    const LANG = 'de_DE.UTF-8';
    expect(recordsOf(['add', 'Miete', '--due', 'übermorgen'], { LANG })[0].dueDate).toBe('2027-01-04');
    expect(runCli(['add', 'Miete', '--due', '03/04/2027'], { ...server.env, LANG }).stderr).toContain('ambiguous');
  });
});

test('list takes a day, unless a list has that name', async () => {
  await addReminders(server, [
    { title: 'Old form', dueDate: '2026-12-20' },
    { title: 'Fresh bread', dueDate: '2027-01-02', targetList: 'Groceries' },
  ]);
  const titles = (...words) => recordsOf(['list', ...words]).map(({ title }) => title);
  expect(titles('overdue')).toEqual(['Old form']);
  expect(titles('today')).toContain('Fresh bread');
  expect(titles('today', '--list', 'Groceries')).toEqual(['Fresh bread']);
  expect(run('list', 'next', 'week').stdout).toContain('From 2027-01-03 to 2027-01-09.');
  expect(run('list', 'Nowhere').stderr).toMatch(/^not_found: List 'Nowhere'/);
  await server.call('reminders_lists', { action: 'create', name: 'Tomorrow' });
  await addReminders(server, [{ title: 'Filed', targetList: 'Tomorrow' }]);
  expect(titles('tomorrow')).toEqual(['Filed']);
});

test.each([
  ['next', '2027-01-03'],
  ['last', '2026-12-20'],
  ['10 March', '2027-03-07'],
])('week %s starts on %s', (which, startDate) => {
  expect(JSON.parse(run('week', which, '--json').stdout).window.startDate).toBe(startDate);
});

test('add starts no series in the hour that the clocks skip', () => {
  const text = 'Backup every sunday at 2:30am starting march 10';
  expect(run('add', '--event', text).stderr).toMatch(/^invalid_input: .* the clocks skip/);
  const { stdout, stderr } = run('add', text, '--json');
  expect(JSON.parse(stdout).records[0].dueDate).toBeUndefined();
  expect(stderr).toContain('no due date, because the clocks skip');
});

test('snooze takes a stretch of time, and a length in words', async () => {
  await addReminders(server, [{ title: 'Sort photos', dueDate: '2027-01-02T18:00' }]);
  expect(one('snooze', 'photos', 'next week').dueDate).toBe('2027-01-04T18:00:00-05:00');
  expect(one('snooze', 'sort', 'photos', 'for', 'an', 'hour').dueDate).toBe('2027-01-04T19:00:00-05:00');
  expect(one('snooze', 'sort', 'photos', 'until', 'next', 'month').dueDate).toBe('2027-02-01T19:00:00-05:00');
});

test('a message names commands and options, and no tool', async () => {
  await addReminders(server, [{ title: 'Polish shoes' }]);
  const { stderr } = run('list', '--search', 'polish zebra');
  expect(stderr).toContain('run reminders read again with --search "polish"');
  expect(run('add', 'Pack', '--note', '---SUBTASKS---').stderr).toContain('and subtasks edits it');
});

test.each([
  ['call mail_read again without newsletters.', 'run mail search again without --newsletters.'],
  ['call mail_read again with mailbox: "junk".', 'run mail search again with --mailbox "junk".'],
  ['call calendar_read again with search: "notes_read".', 'run events read again with --search "notes_read".'],
  ['See reminders_read tasks with dueWithin: "overdue".', 'See reminders read with --due-within "overdue".'],
  ['not_found: Use reminders_subtasks for a checklist.', 'not_found: Use subtasks for a checklist.'],
])('at a terminal, "%s" is "%s"', (message, shown) => {
  expect(withOptionNames(message)).toBe(shown);
});
