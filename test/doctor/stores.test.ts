import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { filesIn } from '../setup/user.ts';
import { everyApp } from '../support/every-app.ts';
import { editStandin, hasSwift, readStandin, standinHelper } from '../support/helper.ts';
import { onMac } from '../support/osascript.ts';
import { bundle, environment, tempFolder } from '../support/product.ts';
import { freePort, lacksRadicale, makeCalendar, radicaleAccount } from '../support/radicale.ts';
import { missing, projectRoot } from '../support/requires.ts';
import { scriptedMac } from '../support/scripted.ts';
import { cannotDenyDiskAccess, withoutDiskAccess } from '../support/sqlite.ts';
import { doctor } from './support.ts';

const statusOf = (checks, ...names) => names.map((name) => checks[name]?.status);

/** A folder with one program in it, which logs its arguments. */
function program(name, body) {
  const folder = tempFolder();
  writeFileSync(join(folder, name), `#!/bin/sh\necho "$@" >>'${folder}/log'\n${body}\n`, { mode: 0o755 });
  return folder;
}

describe.skipIf(missing('Swift', hasSwift))('EventKit', () => {
  const helper = hasSwift && standinHelper();

  test.each([
    ['granted', 'ok', 'is granted to "Chat"'],
    ['willGrant', 'failed', 'shows no prompt'],
    ['denied', 'failed', 'Switch it on'],
    ['writeOnly', 'failed', 'Full Access'],
  ])('with Calendar %s, under a host that declares only Reminders, it never prompts', (events, status, step) => {
    const folder = tempFolder();
    const [data, contents] = [join(folder, 'data.json'), join(folder, 'Chat.app/Contents')];
    mkdirSync(contents, { recursive: true });
    writeFileSync(
      join(contents, 'Info.plist'),
      '<?xml version="1.0" encoding="UTF-8"?><plist version="1.0"><dict><key>NSRemindersUsageDescription</key><string>x</string></dict></plist>',
    );
    editStandin(data, (state) =>
      Object.assign(state, { host: join(contents, 'MacOS/Chat'), permissions: { reminders: 'willGrant', events } }),
    );
    const env = { APPLE_EVENTS_STORE: 'eventkit', APPLE_EVENTS_HELPER: helper, EVENTKIT_STANDIN_DATA: data };
    const { checks, ok } = doctor(environment({ ...env, CALENDAR_CALENDARS: 'Calendar,Typo' }));
    expect(checks.host.message).toContain('Chat');
    expect(checks['calendar permission']).toMatchObject({ status, message: expect.stringContaining(step) });
    expect(checks['calendar permission'].link?.split('?')[1]).toBe(ok ? undefined : 'Privacy_Calendars');
    expect(statusOf(checks, 'helper', 'reminders permission', 'reminders', 'calendar allowlist')).toEqual([
      'ok',
      'warning',
      'unchecked',
      ok ? 'warning' : undefined,
    ]);
    expect([ok, readStandin(data).prompts]).toEqual([status === 'ok', undefined]);
  });
});

test.each([
  [true, 0, 'first use builds it'],
  [false, 1, 'xcode-select --install'],
])('a helper that is not built stays so (compiler: %s)', (hasCompiler, status, step) => {
  const root = tempFolder();
  cpSync(dirname(bundle), join(root, 'dist'), { recursive: true });
  for (const name of ['package.json', 'scripts/build-event.mjs']) cpSync(join(projectRoot, name), join(root, name));
  if (hasCompiler) cpSync(join(root, 'package.json'), join(root, 'usr/bin/swiftc'));
  const env = environment({ APPLE_EVENTS_STORE: 'eventkit', PATH: program('xcode-select', `echo '${root}'`) });
  const result = spawnSync(process.execPath, [join(root, 'dist/index.js'), 'doctor'], { env, encoding: 'utf8' });
  expect(result).toMatchObject({ status, stdout: expect.stringContaining(step) });
  expect(existsSync(join(root, 'bin'))).toBe(false);
});

describe.skipIf(lacksRadicale())('CalDAV', () => {
  test('it tries the login, keeps no cache, and shows no part of the account', async () => {
    const account = await radicaleAccount();
    await makeCalendar(account, 'other/', 'zqx', 'VEVENT');
    const env = environment({
      ...account,
      APPLE_EVENTS_STORE: `${account.APPLE_EVENTS_STORE}${account.CALDAV_USERNAME}/`,
      CALENDAR_CALENDARS: 'zqx,Typo',
    });
    const good = doctor(env);
    expect(statusOf(good.checks, 'reminders', 'calendar', 'calendar allowlist')).toEqual(['ok', 'ok', 'warning']);
    const refused = doctor({ ...env, CALDAV_PASSWORD: 'zqx-wrong' });
    expect([refused.ok, refused.checks.calendar.message]).toEqual([
      false,
      expect.stringContaining('refused the login'),
    ]);
    const down = doctor({
      ...env,
      APPLE_EVENTS_STORE: `http://127.0.0.1:${await freePort()}/${account.CALDAV_USERNAME}/`,
    });
    expect(down.checks.calendar.message).toContain('cannot be reached');
    expect(good.text + refused.text + down.text).not.toMatch(
      new RegExp(`zqx|${account.CALDAV_USERNAME}|${account.CALDAV_PASSWORD}`),
    );
    expect(filesIn(env.APPLE_EVENTS_HOME)).toEqual({});
  });
});

describe.skipIf(onMac)("Apple's databases and programs", () => {
  test.each([
    ['exit 0', 'unchecked'],
    ['exit 44', 'failed'],
  ])('a Keychain item is looked for, and never read (%s)', (body, status) => {
    const PATH = program('security', body);
    const { checks, text } = doctor(
      environment({ PATH, CALENDAR_STORE: 'icloud', ICLOUD_APPLE_ID: 'zqx@example.com' }),
    );
    expect(checks.calendar.status).toBe(status);
    expect(text).not.toContain('zqx');
    if (status === 'unchecked') expect(readFileSync(join(PATH, 'log'), 'utf8')).not.toMatch(/ -[wg]/);
  });

  test('every app is opened, with no script, and only its unmatched entries are named', () => {
    const { env } = everyApp();
    const apps = ['notes', 'mail', 'contacts', 'shortcuts'];
    const good = doctor(environment(env));
    expect([good.ok, ...statusOf(good.checks, ...apps, ...apps.map((app) => `${app} allowlist`))]).toEqual([
      true,
      ...Array(4).fill('ok'),
      ...Array(4).fill(undefined),
    ]);
    const variables = ['NOTES_FOLDERS', 'MAIL_MAILBOXES', 'CONTACTS_GROUPS', 'SHORTCUTS_NAMES'];
    const typos = doctor(
      environment({ ...env, ...Object.fromEntries(variables.map((name) => [name, `${env[name]},Typo`])) }),
    );
    for (const app of apps) expect(typos.checks[`${app} allowlist`].message).toContain('nothing matches "Typo".');
    expect(good.text + typos.text).not.toMatch(/zqx|INBOX|Team|Log water|Budget/);
    expect(existsSync(join(env.PATH.split(':')[0], 'log.jsonl'))).toBe(false);
  });

  test('the scripted store is read with no script', () => {
    const mac = scriptedMac();
    const { checks } = doctor(environment({ ...mac.env, REMINDERS_LISTS: 'Reminders,Typo' }));
    expect(statusOf(checks, 'reminders', 'calendar', 'reminders allowlist')).toEqual(['ok', 'ok', 'warning']);
    expect(mac.osascript.runs()).toEqual([]);
  });

  test.skipIf(cannotDenyDiskAccess())('without Full Disk Access it links to the pane', () => {
    const { env, library } = everyApp();
    const { checks } = doctor(environment({ ...env, ...withoutDiskAccess(library) }));
    expect(statusOf(checks, 'notes', 'mail', 'contacts', 'shortcuts')).toEqual(['warning', 'failed', 'failed', 'ok']);
    expect(checks.mail.link).toMatch(/Privacy_AllFiles$/);
  });
});
