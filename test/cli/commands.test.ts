import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { TOOLS } from '../../src/apps/tools.ts';
import { slowTest } from '../support/extent.ts';
import { bundle, environment, runCli } from '../support/product.ts';
import { missing, onPath } from '../support/requires.ts';

function shell() {
  const env = environment();
  const run = (...args) => runCli(args, env);
  return { env, run, json: (...args) => JSON.parse(run(...args, '--json').stdout) };
}

test('creates, lists, changes and undoes, as a table or as JSON', () => {
  const { run, json } = shell();
  const created = run(
    'reminders',
    'create',
    '--title',
    'Milk',
    '--due-date',
    '2027-03-10 09:00',
    '--tags',
    'a,b',
    '--subtasks',
    'Oat, if any',
    '--alarms',
    '10',
    '--recurrence',
    '{"frequency":"weekly"}',
  );
  expect(created.status).toBe(0);
  expect(created.stdout).toMatch(
    /^Created reminder\.\nDONE +TITLE +DUE +LIST +TAGS +ID\n\[ \] +Milk +2027-03-10 09:00 +Reminders +a, b /,
  );
  const [milk] = json('reminders', 'read').records;
  expect(milk).toMatchObject({
    tags: ['a', 'b'],
    subtasks: [{ title: 'Oat, if any' }],
    alarms: [{ relativeOffset: -600 }],
  });
  expect(run('subtasks', 'read', '--reminder-id', milk.id).stdout).toContain('[ ]   Oat, if any');
  expect(run('reminders', 'update', '--id', milk.id, '--title=-5 degrees', '--dry-run').stdout).toContain(
    'title: Milk -> -5 degrees',
  );
  run('reminders', 'update', '--id', milk.id, '--clear', 'recurrence', '--completed');
  expect(run('reminders', 'read').stdout).toBe('Nothing found.\n');
  run('reminders', 'update', '--id', milk.id, '--completed');

  run('undo');
  expect(json('reminders', 'read').records).toEqual([milk]);
  run('history', 'undo');
  expect(json('reminders', 'read', '--show-completed').total).toBe(0);
  expect(run('undo')).toMatchObject({ status: 1, stderr: 'not_found: There is no change to undo.\n' });
});

test('text that looks like a flag is a value, and never policy', () => {
  const { json } = shell();
  for (const title of ['--read-only', '--json', '--allow=updates', '-h'])
    expect(json('reminders', 'create', '--title', title).records[0].title).toBe(title);
});

test('exits 1 for a failure and 2 for wrong usage, with nothing on stdout', () => {
  const { run } = shell();
  const cases = [
    [1, 'reminders', 'delete', '--id', 'none'],
    [1, '--read-only', 'lists', 'create', '--name', 'x'],
    [1, 'lists', 'create', '--name', 'x', '--read-only'],
    [2, 'reminders', 'create'],
    [2, 'reminders', 'read', '--nope'],
    [2, 'reminder'],
    [2, 'events', 'read', '--start-date', '2027-02-30'],
  ];
  for (const [status, ...args] of cases)
    expect(run(...args), args.join(' ')).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(/\w/) });
});

slowTest('help names every noun and its actions', () => {
  const { run } = shell();
  const top = run('--help');
  expect(top.status).toBe(0);
  for (const { noun, actions } of TOOLS) {
    expect(top.stdout).toContain(`\n  ${noun} `);
    const { stdout } = run(noun, '--help');
    for (const action of Object.keys(actions))
      expect(stdout).toMatch(new RegExp(`\n  ${action.replace('_', '[_-]')}\\b`));
  }
  expect(run('events', 'update', '-h').stdout).toMatch(/--occurrence-date.*--span.*all-events/s);
});

describe.skipIf(process.platform !== 'linux' || missing('script', onPath('script')))('at a terminal', () => {
  const typed = (env, answer) =>
    spawnSync(
      'script',
      [
        '-qec',
        `'${process.execPath}' '${bundle}' --require-write-confirmation reminders create --title Milk`,
        '/dev/null',
      ],
      { env, input: answer, encoding: 'utf8' },
    );

  test('a write that needs a yes asks for one, and is refused where it cannot ask', () => {
    const { env, json } = shell();
    expect(
      runCli(['reminders', 'create', '--title', 'Milk', '--require-write-confirmation'], env, { input: 'y\n' }),
    ).toMatchObject({ status: 1, stderr: expect.stringContaining('consent_required') });
    expect(typed(env, '\n')).toMatchObject({ status: 1, stdout: expect.stringContaining('create reminder "Milk"') });
    expect(json('reminders', 'read').total).toBe(0);
    expect(typed(env, 'y\n').status).toBe(0);
    expect(json('reminders', 'read').total).toBe(1);
  });
});
