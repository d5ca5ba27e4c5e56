import { mkdirSync, statSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { APPS } from '../../src/apps/definitions.ts';
import { writeFiles } from '../../src/cli/setup/files.ts';
import { editSettings, listText } from '../../src/cli/setup/settings-file.ts';
import { readList, readVariables } from '../../src/core/settings/variables.ts';
import { slowTest } from '../support/extent.ts';
import { CONFIGS, filesIn, NAME, newUser, SETTINGS } from './user.ts';

const policyOf = (user, client, ...args) => JSON.parse(user.setup(client, '--json', ...args)).policy;

test('settings.env changes only where asked, and the command line follows it', () => {
  const lines = [
    '\uFEFF# Mine',
    '  export REMINDERS_LISTS = "Old # 1" # for now',
    '',
    "LOG_LEVEL='info'",
    'APPLE_EVENTS_STORE=local',
  ];
  const user = newUser({ [SETTINGS]: lines.join('\r\n') });
  user.setup('cursor', '--lists', 'Reminders', '--calendars', 'Work, Home');
  lines[1] = '  export REMINDERS_LISTS = Reminders # for now';
  expect(user.read(SETTINGS)).toBe([...lines, 'CALENDAR_CALENDARS=Work, Home', ''].join('\r\n'));
  expect(JSON.parse(user.run('calendars', 'read', '--json').stdout).total).toBe(0);
});

test('any names read back as they were chosen', () => {
  const user = newUser({ 'settings.env': 'REMINDERS_LISTS=x # mine\n' });
  const name = fc.string({ unit: fc.constantFrom(...' ,"\'#[]\\$&=\n\t\u2028\u00a0é买a') });
  fc.assert(
    fc.property(fc.array(name, { maxLength: 3 }), (names) => {
      user.write('settings.env', editSettings(user.path('settings.env'), { REMINDERS_LISTS: listText(names) }).after);
      expect(readList(readVariables({}, user.home, APPS), 'REMINDERS_LISTS')).toEqual(names);
      expect(user.read('settings.env')).toMatch(/ # mine\n$/);
    }),
    { seed: 8, numRuns: 500 },
  );
});

slowTest('repeating it, for this client or another, widens nothing', () => {
  const user = newUser();
  const narrow = ['--private', '--read-only', '--require-write-confirmation', '--apps', 'reminders', '--lists', 'Work'];
  const policy = policyOf(user, 'cursor', ...narrow);
  expect(policy).toMatchObject({ private: true, confirmEveryWrite: true, apps: [{ allowed: 1, readOnly: true }] });
  expect(statSync(user.path(SETTINGS)).mode & 0o777).toBe(0o600);
  expect([policyOf(user, 'cursor'), policyOf(user, 'codex')]).toEqual([policy, policy]);
  expect(policyOf(user, 'codex', '--apps', 'reminders,notes', '--folders', 'A').apps[1].readOnly).toBe(true);

  const step = (...args) => {
    const { apps, confirmEveryWrite, ...rest } = policyOf(user, 'cursor', ...args);
    return [rest.private, apps[0].readOnly, confirmEveryWrite, apps[0].allowed];
  };
  expect(step('--mode', 'confirm')).toEqual([true, false, true, 1]);
  expect(step('--mode', 'read-only')).toEqual([true, true, true, 1]);
  expect(step('--mode', 'read-write')).toEqual([true, false, false, 1]);
  expect(step('--not-private', '--lists', '*')).toEqual([false, false, false, 'all']);
});

test('a client without forms cannot write under --mode confirm', async () => {
  const user = newUser();
  user.setup('cursor', '--mode', 'confirm');
  expect(await (await user.start('cursor')).canWrite()).toBe(false);
});

test("the entry's own settings give way only to what is asked", async () => {
  const env = { REMINDERS_LISTS: '*', CALENDAR_CALENDARS: 'Work' };
  const user = newUser({
    [CONFIGS.cursor[0]]: { mcpServers: { [NAME]: { command: NAME, args: ['--read-only'], env } } },
  });
  user.addLists('Work');
  expect(user.setup('cursor', '--lists', 'Work')).toContain('The entry sets CALENDAR_CALENDARS itself');
  expect(user.entry('cursor').env).toEqual({ CALENDAR_CALENDARS: 'Work' });
  const server = await user.start('cursor');
  expect([await server.lists(), await server.canWrite('Work')]).toEqual([['Work'], false]);
  user.setup('cursor', '--mode', 'read-write');
  expect(await (await user.start('cursor')).canWrite('Work')).toBe(true);
});

test.each([[['--not-private']], [['--apps', 'reminders,notes', '--folders', 'A']]])(
  '%j is refused while MAC_ORGANISER_APPS would overrule it',
  (args) => {
    const entry = { command: NAME, env: { MAC_ORGANISER_APPS: 'reminders' } };
    const user = newUser({ [CONFIGS.cursor[0]]: { mcpServers: { [NAME]: entry } } });
    const before = filesIn(user.home);
    const { status, stderr } = user.run('setup', 'cursor', '--yes', ...args);
    expect([status > 0, stderr]).toEqual([true, expect.stringContaining('MAC_ORGANISER_APPS keeps')]);
    expect(filesIn(user.home)).toEqual(before);
  },
);

test("a data folder set in the shell goes into the entry, and stays there when the shell's changes", async () => {
  const user = newUser();
  user.env.APPLE_EVENTS_HOME = user.path('first');
  user.setup('cursor', '--read-only');
  user.env.APPLE_EVENTS_HOME = user.path('second');
  expect(user.setup('cursor')).toContain('keeps its data folder');
  expect(await (await user.start('cursor')).canWrite()).toBe(false);
});

test('a denied host is told so, and its store goes in its entry with no password', () => {
  const settings = 'APPLE_EVENTS_STORE=eventkit\n';
  const user = newUser({ [SETTINGS]: settings }, { ICLOUD_APP_PASSWORD: 's3cret' });
  expect(user.setup('vscode')).toContain('--reminders-store scripted --calendar-store scripted');
  expect(user.setup('claude-desktop')).toContain('deny Calendar');
  expect(user.entry('claude-desktop').env).toBeUndefined();

  const output = user.setup('claude-desktop', '--calendar-store', 'icloud', '--apple-id', 'me@example.com');
  expect(output).not.toContain('deny Calendar');
  expect(output).toContain('security add-generic-password -U -s icloud-caldav-mcp -a me@example.com -w');
  expect(user.entry('claude-desktop').env).toEqual({ CALENDAR_STORE: 'icloud', ICLOUD_APPLE_ID: 'me@example.com' });
  expect(user.setup('claude-desktop', '--calendar-store', 'scripted')).toMatch(/Add \/.*node.* Full Disk Access/);
  expect(user.read(SETTINGS)).toBe(settings);
  expect(output + JSON.stringify(filesIn(user.home))).not.toContain('s3cret');
});

test.each([
  [['--apps', 'reminders,notes'], 'needs --folders'],
  [['--private'], 'Name some with --apps'],
  [['--private', '--apps', 'reminders,calendar'], 'needs --calendars'],
  [['--apps', 'photos'], 'not "photos"'],
  [['--apps', 'shortcuts', '--shortcuts', '*'], 'cannot be *'],
  [['--allow', 'everything'], 'not "everything"'],
  [['--calendar-store', 'https://me:s3cret@localhost/'], 'must hold no login'],
  [['--calendar-store', 'icloud', '--apple-id', 's3cret'], 'never its password'],
  [['--reminders-store', 'icloud'], 'does not serve Reminders'],
])('%j is refused, and nothing is written', (args, reason) => {
  const user = newUser();
  const { status, stderr } = user.run('setup', 'cursor', '--yes', ...args);
  expect([status > 0, stderr]).toEqual([true, expect.stringContaining(reason)]);
  expect(stderr).not.toContain('s3cret');
  expect(filesIn(user.home)).toEqual({});
});

test('a settings.env that cannot be understood is left as it is', () => {
  const user = newUser({ [SETTINGS]: 'REMINDER_LISTS=Work\n' });
  const before = filesIn(user.home);
  expect(user.run('setup', 'cursor', '--yes', '--read-only').stderr).toContain('line 1');
  expect(filesIn(user.home)).toEqual(before);
});

test('a file that changed since it was read is not overwritten', () => {
  const user = newUser({ config: 'theirs' });
  mkdirSync(user.path('data'));
  expect(() => writeFiles([{ path: user.path('config'), before: 'old', after: 'ours' }], user.path('data'))).toThrow(
    'another program',
  );
  expect(user.read('config')).toBe('theirs');
});
