import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { filesIn } from '../setup/user.ts';
import { slowTest } from '../support/extent.ts';
import { editStandin, hasSwift, readStandin, standinHelper } from '../support/helper.ts';
import { onMac } from '../support/osascript.ts';
import { bundle, environment, runCli, tempFolder } from '../support/product.ts';
import { missing } from '../support/requires.ts';
import { scriptedMac } from '../support/scripted.ts';

const SELF_TEST = ['doctor', '--self-test', '--yes'];

test('it writes nothing without a yes, or under a read-only policy', () => {
  const env = environment();
  expect(runCli(['doctor', '--self-test'], env)).toMatchObject({ status: 2, stderr: expect.stringContaining('--yes') });
  expect(runCli([...SELF_TEST, '--read-only'], env)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Nothing could be tested'),
  });
  expect(filesIn(env.APPLE_EVENTS_HOME)).toEqual({});
});

slowTest.skipIf(onMac)(
  'on the scripted store it borrows a calendar only while that is empty, and empties it again',
  () => {
    const { calendars, env: mac } = scriptedMac();
    const env = environment({ ...mac, APPLE_EVENTS_APPS: 'calendar' });
    calendars.addCalendar('Self-test');
    const titles = () => calendars.all('SELECT summary FROM CalendarItem').map(({ summary }) => summary);
    const add = (title, calendar) => runCli(['add', title, '--calendar', calendar, '--due', 'today'], env);
    add('Mine', 'Calendar');
    const { status, stdout } = runCli(SELF_TEST, env);
    expect([status, stdout]).toEqual([0, expect.stringMatching(/^ok +calendar, create, edit and delete/m)]);
    expect(titles()).toEqual(['Mine']);
    add('Also mine', 'Self-test');
    expect(runCli(SELF_TEST, env).stdout).toContain('make one empty calendar named "Self-test"');
    expect(titles()).toEqual(['Mine', 'Also mine']);
  },
  120_000,
);

describe.skipIf(missing('Swift', hasSwift))('on EventKit', () => {
  const helper = hasSwift && standinHelper();

  /** A Mac whose owner has an event among the dates of the checks. */
  function mac(more) {
    const [file, TMPDIR] = [join(tempFolder(), 'data.json'), tempFolder()];
    editStandin(file, (data) => {
      for (const each of data.sources) each.title = 'zqx account';
      const start = `${new Date().getUTCFullYear() + 1}-03-01`;
      data.events.push({
        id: 'e',
        calendar: 'calendar',
        title: 'zqx',
        start,
        end: start,
        rules: [{ frequency: 'daily' }],
      });
      Object.assign(data, more);
    });
    const env = environment({
      APPLE_EVENTS_STORE: 'eventkit',
      APPLE_EVENTS_HELPER: helper,
      EVENTKIT_STANDIN_DATA: file,
      TMPDIR,
    });
    const contents = () => [
      ...['calendars', 'events', 'reminders'].map((key) => readStandin(file)[key]),
      readdirSync(TMPDIR),
    ];
    return { env, contents, before: contents() };
  }

  slowTest.each([
    [{ quirks: { ignoresWrites: true } }, /^FAIL {2}reminders, make a list: not_saved/m],
    [
      { quirks: { dropsAlarms: true } },
      /^FAIL {2}calendar, alarms are those asked for.*\nok {4}calendar, a time zone/m,
    ],
    [{ permissions: { events: 'denied' } }, /^FAIL {2}calendar, eventkit store: permission_denied/m],
  ])('with %j it fails, names the check, shows nothing personal and cleans up', (more, line) => {
    const { env, contents, before } = mac(more);
    const { status, stdout, stderr } = runCli(SELF_TEST, env);
    expect([status, stdout]).toEqual([1, expect.stringMatching(line)]);
    expect(stdout).toMatch(/^\? +your client's permission: .*can pass while.*To check a client/m);
    expect(stdout + stderr).not.toContain('zqx');
    expect(contents()).toEqual(before);
  });

  slowTest('Ctrl-C, which also ends the helper, leaves nothing behind on a slow Mac', async () => {
    const { env, contents, before } = mac({ quirks: { commitDelayMs: 1_600 } });
    const child = spawn(process.execPath, [bundle, ...SELF_TEST], { env, detached: true });
    const closed = once(child, 'close');
    let output = '';
    child.stdout.on('data', (text) => {
      output += text;
    });
    await expect.poll(() => contents()[2], { timeout: 60_000 }).toHaveLength(1);
    process.kill(-child.pid, 'SIGINT');
    expect([(await closed)[0], contents()]).toEqual([1, before]);
    expect(output).toMatch(/^ok {4}reminders, remove the list\nFAIL {2}self-test: It was stopped/m);
  });
});
