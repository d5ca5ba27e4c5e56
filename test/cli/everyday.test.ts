import { spawnSync } from 'node:child_process';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { TOOLS } from '../../src/apps/tools.ts';
import { actionOptions } from '../../src/cli/actions/command.ts';
import { cli, onMock } from '../caldav/support.ts';
import { calendar, vevent } from '../ical/support.ts';
import { addEvents, addReminders, clockAt, event } from '../planner/world.ts';
import { slowTest } from '../support/extent.ts';
import { bundle, launch, runCli } from '../support/product.ts';
import { missing, onPath } from '../support/requires.ts';

test('every option has help, and none speaks of another action', () => {
  for (const tool of TOOLS)
    for (const action of Object.keys(tool.actions))
      for (const { long, description } of actionOptions(tool, action).filter(({ hidden }) => !hidden))
        expect(description, `${tool.noun} ${action} ${long}`).toMatch(/^(?!\w+: |On update|\[| \(required)./);
});

describe('for daily use', () => {
  let server;
  const run = (...args) => runCli(args, server.env);
  const one = (...args) => {
    const { stdout, stderr } = run(...args, '--json');
    expect(stdout, stderr).not.toBe('');
    return JSON.parse(stdout).records[0];
  };
  const openTitles = async (search) => (await server.all('reminders_tasks', { search })).map(({ title }) => title);

  beforeAll(async () => {
    server = await launch({ env: clockAt() });
    await server.call('reminders_lists', { action: 'create', name: 'Family' });
  });
  afterAll(() => server.close());

  test('adds, shows, snoozes, completes and finds', () => {
    const added = run('add', 'Call mom tomorrow 5pm', '--list', 'Family', '--priority', 'high');
    expect(added.stderr).toBe('Read "tomorrow 5pm" as Thursday 2027-03-11 at 17:00.\n');
    expect(added.stdout).toMatch(/Call mom +2027-03-11 17:00 +Family +high/);
    expect(run('add', 'Lunch with Anna friday 12-1pm', '--event').stdout).toMatch(
      /2027-03-12 12:00 +2027-03-12 13:00 +Lunch with Anna/,
    );
    const [, id] = /Call mom {2}Family · (\w+)/.exec(run('tomorrow').stdout);
    expect(one('list', '--due', 'thursday').id).toBe(id);
    expect(one('snooze', id.slice(0, 5), '2d').dueDate).toBe('2027-03-13T17:00:00-05:00');
    expect(one('done', 'call mom')).toMatchObject({ id, isCompleted: true });
    expect(run('done', 'call mom')).toMatchObject({ status: 1, stderr: expect.stringContaining('open reminders') });
    expect(one('events', 'edit', 'anna', '--shift', '1h').startDate).toBe('2027-03-12T13:00:00-05:00');
    expect(run('search', 'lunch', 'anna').stdout).toContain('Lunch with Anna');
  });

  slowTest('an event takes an end or a length, and a misplaced option or command gets the right one', () => {
    expect(one('add', 'Fair March 20', '--event', '--end', 'March 22').endDate).toBe('2027-03-22');
    expect(one('add', 'Standup friday 9am', '--event', '--duration-minutes', '15').endDate).toContain('T09:15');
    expect(run('add', 'Talk friday 1-2pm', '--event', '--end', '3pm').stderr).toContain('has an end already');
    expect(run('add', 'Talk friday', '--event', '--list', 'Family').stderr).toContain('--list is for a reminder');
    expect(run('add', 'Talk friday', '--end', '3pm').stderr).toContain('--end is for an event');
    expect(run('rm', 'standup').stderr).toMatch(/^not_found: .*use events rm/);
    expect(run('done')).toMatchObject({ status: 2, stderr: expect.stringContaining('Say which one') });
  });

  test('only add reads a date from a title, and it says why when it does not', () => {
    const created = one('reminders', 'add', 'Vet tomorrow 5pm');
    expect([created.title, created.dueDate]).toEqual(['Vet tomorrow 5pm', undefined]);
    expect(one('add', 'Black Friday', '--due', 'monday')).toMatchObject({
      title: 'Black Friday',
      dueDate: '2027-03-15',
    });
    expect(run('add', 'Slides for Monday').stderr).toContain('It has no due date');
    expect(run('add', 'Party', '--event')).toMatchObject({ status: 2, stdout: '' });
  });

  slowTest('snoozes what is overdue from now, and one occurrence of what repeats', async () => {
    await addReminders(server, [
      { title: 'Old tax form', dueDate: '2027-03-01T09:00' },
      { title: 'Old library book', dueDate: '2027-03-01T09:00' },
      { title: 'Bins', dueDate: '2027-03-11', recurrence: { frequency: 'weekly' } },
    ]);
    expect(one('snooze', 'tax', '2h').dueDate).toBe('2027-03-10T12:20:00-05:00');
    expect(one('snooze', 'library', 'book', '1d').dueDate).toBe('2027-03-11T09:00:00-05:00');
    expect(one('snooze', 'bins', 'until', 'friday').dueDate).toBe('2027-03-12');
    expect(one('done', 'bins').dueDate).toBe('2027-03-18');
  });

  test('never guesses which item is meant', async () => {
    const titles = ['Ring the bank', 'Ring the plumber', "Plumber's bill", 'Start report'];
    await addReminders(
      server,
      titles.map((title) => ({ title, note: 'art' })),
    );
    const several = run('rm', 'ring');
    expect(several).toMatchObject({ status: 1, stdout: '' });
    expect(several.stderr).toMatch(/^ambiguous: "ring" matches 2.*Ring the bank.*Ring the plumber/s);
    expect(run('rm', 'art').stderr).toMatch(/^not_found/);
    expect(run('done', 'bank', 'bill').stderr).toMatch(/^not_found/);
    expect(run('rm', ' ').stderr).toMatch(/^not_found/);
    expect(await openTitles('art')).toHaveLength(4);
    expect(one('done', 'ring', 'plumber').title).toBe('Ring the plumber');
    expect(run('rm', 'the bank', 'start report').stderr).toContain('"the bank" matches "Ring the bank".');
    expect(await openTitles('art')).toEqual(["Plumber's bill"]);
    const hidden = runCli(['done', 'bill'], { ...server.env, REMINDERS_LISTS: 'Family' });
    expect(hidden.stderr).toBe(
      'not_found: Nothing in the open reminders has "bill" in its title or at the start of its id.\n',
    );
  });

  slowTest('names a subtask and a series by words, and still asks which occurrence', async () => {
    await addReminders(server, [{ title: 'Pack for Rome', subtasks: ['Passport', 'Charger'] }]);
    expect(run('subtasks', 'complete', 'rome', 'pass').stdout).toMatch(/\[x\] +Passport/);
    await addEvents(server, [event('Choir practice', '11 19:00-20:00', { recurrence: { frequency: 'weekly' } })]);
    expect(run('events', 'rm', 'choir').stderr).toMatch(/^ambiguous: This event repeats.*--occurrence-date/m);
    expect(run('events', 'rm', 'choir', '--occurrence-date', '18 March').status).toBe(0);
  });

  test.skipIf(process.platform !== 'linux' || missing('script', onPath('script')))(
    'offers several matches at a terminal',
    async () => {
      await addReminders(server, [{ title: 'Wash car' }, { title: 'Wash dog' }]);
      const typed = (input) =>
        spawnSync('script', ['-qec', `'${process.execPath}' '${bundle}' done wash`, '/dev/null'], {
          env: server.env,
          input,
          encoding: 'utf8',
        });
      expect(typed('\n')).toMatchObject({ status: 1, stdout: expect.stringMatching(/2 +\[ \] +Wash dog/) });
      expect(typed('2\n').status).toBe(0);
      expect(await openTitles('wash')).toEqual(['Wash car']);
    },
  );

  slowTest('tables mark declined and unanswered meetings, and say how many more there are', async () => {
    const { account, server: own } = await onMock();
    for (const [name, hour, answer] of [
      ['Offsite', 15, 'DECLINED'],
      ['Pitch', 17, 'NEEDS-ACTION'],
      ['Sync', 19, 'ACCEPTED'],
    ]) {
      const people = ['ORGANIZER:mailto:host@example.com', `ATTENDEE;PARTSTAT=${answer}:mailto:owner@example.com`];
      const lines = [`UID:${name}`, `SUMMARY:${name}`, `DTSTART:20270322T${hour}0000Z`, 'DURATION:PT1H', ...people];
      account.set('archive', `${name}.ics`, calendar(vevent(...lines)));
    }
    const day = ['--start-date', '2027-03-22', '--end-date', '2027-03-22'];
    expect((await cli(['events', 'list', ...day, '--limit', '2'], own.env)).stdout).toMatch(
      /declined: Offsite.*unanswered: Pitch.*\n1 more\. /s,
    );
    expect((await cli(['agenda', ...day], own.env)).stdout).toMatch(/declined: Offsite.*unanswered: Pitch.*▌ Sync/s);
  });

  test.each([
    ['en_US.UTF-8', '2027-03-14'],
    ['en_GB.UTF-8', '2027-03-21'],
  ])('in %s, the Sunday of next week is the same day in the agenda and in a phrase', (LANG, sunday) => {
    const windowOf = (...words) =>
      JSON.parse(runCli(['agenda', ...words, '--json'], { ...server.env, LANG }).stdout).window;
    expect(Object.values(windowOf('next week'))).toContain(sunday);
    expect(windowOf('sunday next week').startDate).toBe(sunday);
  });
});
