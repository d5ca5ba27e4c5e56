import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { builtProject } from '../package/project.ts';
import { converse, ENTER, START } from '../setup/terminal.ts';
import { CONFIGS, DATA, filesIn, SETTINGS } from '../setup/user.ts';
import { slowTest } from '../support/extent.ts';
import { standinHelper } from '../support/helper.ts';
import { CLAUDE, CURSOR, newMac, noSwift } from './mac.ts';

const READ = ['calendar_events', { action: 'read', startDate: '2027-03-10' }];
const CLAUDE_CODE = { ...CLAUDE, identifier: 'com.anthropic.claude-code' };

const grantCheck = (mac) =>
  JSON.parse(mac.run('doctor', '--json').stdout).checks.find(({ name }) => name.startsWith('grant'));
const failing = (mac, ...args) => {
  const { status, stderr } = mac.run('setup', ...args, '--yes');
  expect(status).toBe(1);
  return stderr;
};

describe.skipIf(noSwift)('a grant for one host', () => {
  test('a denied host is told the command, after which its entry reads and writes, until it is taken back', async () => {
    const mac = newMac();
    expect(mac.setup('claude-desktop')).toMatch(/deny Calendar.*setup claude-desktop --grant.*icloud/s);
    expect(mac.toolCalls()).toEqual([]);
    const denied = await (await mac.serve('claude-desktop', CLAUDE, {})).refusal(...READ);
    const [, command] = /^host_cannot_ask: .*: (node .* setup claude-desktop --grant)$/m.exec(denied);
    expect(mac.run('doctor').stdout).toContain(`Where it is denied, run: ${command}\n`);

    const { stdout } = spawnSync('sh', ['-c', `${command} --yes`], { env: mac.env, encoding: 'utf8' });
    expect(stdout).toContain('macOS has granted access');
    expect(mac.run('doctor').stdout).not.toContain('--grant');
    const copy = mac.copyOf('claude-desktop');
    expect([copy, mac.data().prompts]).toEqual([
      mac.path(`${DATA}/grants/${CLAUDE.identifier}/Apple Events for Claude.app`),
      2,
    ]);
    const signature = JSON.parse(readFileSync(join(copy, 'Contents/_CodeSignature/standin.json'), 'utf8'));
    expect([signature.options, signature.entitlements.match(/(?<=<key>com\.apple\.security\.).*(?=<)/g)]).toEqual([
      'runtime',
      ['personal-information.calendars', 'personal-information.reminders'],
    ]);
    const server = await mac.serve('claude-desktop', CLAUDE, {});
    await server.call(READ[0], { action: 'create', title: 'Trip', startDate: '2027-03-10', endDate: '2027-03-10' });
    expect(await server.one(...READ)).toMatchObject({ title: 'Trip' });
    expect(grantCheck(mac)).toMatchObject({ name: 'grant for Claude', status: 'ok' });

    expect(await (await mac.serve('claude-desktop', CURSOR)).refusal(...READ)).toContain('setup cursor --grant');
    const impostor = await mac.serve('claude-desktop', { ...CLAUDE, category: 10 });
    expect(await impostor.refusal(...READ)).toMatch(/^host_cannot_ask: .*serves only the app.* run node .* setup /);

    mac.setup('claude-desktop', '--read-only');
    expect([mac.copyOf('claude-desktop'), mac.data().prompts]).toEqual([copy, 2]);

    mac.setup('claude-desktop', '--no-grant');
    expect([mac.grants(), existsSync(dirname(copy)), mac.copyOf('claude-desktop')]).toEqual([[], false, undefined]);
    expect(mac.data().permissions).toEqual({ events: 'cannotAsk', reminders: 'cannotAsk' });
  });

  slowTest(
    'after an upgrade of the helper, the server and doctor say to run setup, which renews the copy',
    async () => {
      const mac = newMac();
      mac.setup('cursor', '--grant');
      mac.upgradeHelper();
      const advice = /another version.*setup again.* setup cursor --grant$/;
      const server = await mac.serve('cursor', CURSOR);
      expect(await server.refusal(...READ)).toMatch(advice);
      expect(grantCheck(mac)).toMatchObject({ status: 'failed', message: expect.stringMatching(advice) });
      mac.setup('cursor');
      expect([(await server.call(...READ)).records, mac.data().prompts]).toEqual([[], 4]);
    },
  );

  slowTest(
    'a grant given to other code is an error and not an empty calendar, and a deleted copy is made again',
    async () => {
      const mac = newMac();
      mac.setup('cursor', '--grant');
      mac.allow(Object.fromEntries(mac.grants().map((key) => [key, 'granted to other code'])));
      const server = await mac.serve('cursor', CURSOR);
      expect(await server.refusal(...READ)).toMatch(/^permission_denied: .*setup cursor --grant/);
      mac.setup('cursor', '--grant');
      expect(await server.all('calendar_calendars', {})).toHaveLength(1);

      rmSync(dirname(mac.copyOf('cursor')), { recursive: true });
      const later = await mac.serve('cursor', CURSOR);
      expect(mac.run('doctor').stdout).toMatch(/Cursor: The copy .* is missing.*setup cursor --grant/);
      expect(await later.refusal(...READ)).toMatch(/is missing.*setup cursor --grant/);
      mac.setup('cursor', '--grant');
      expect(await later.all('calendar_calendars', {})).toHaveLength(1);
    },
  );

  slowTest("Claude Code shares the app's grant, and in a terminal keeps the terminal's permission", async () => {
    const mac = newMac();
    mac.setup('claude-code');
    expect(await (await mac.serve('claude-code', CLAUDE, CLAUDE_CODE)).refusal(...READ)).toContain(
      'setup claude-code --grant\n',
    );
    for (const client of ['claude-desktop', 'claude-code']) mac.setup(client, '--grant');
    expect(mac.setup('claude-desktop', '--no-grant')).toContain('setup claude-code --no-grant');
    await (await mac.serve('claude-code', CLAUDE, CLAUDE_CODE)).call(...READ);
    mac.allow({ events: 'granted' });
    await (await mac.serve('claude-code', CLAUDE_CODE)).call(...READ);
    expect(mac.data().prompts).toBe(2);
    mac.setup('claude-code', '--no-grant');
    expect(mac.grants()).toEqual([]);
  });

  slowTest('a package with its helper prebuilt needs no compiler, and only a new version outdates the copy', () => {
    const [mac, root] = [newMac(), builtProject()];
    mac.write(SETTINGS, 'APPLE_EVENTS_STORE=eventkit\n');
    cpSync(standinHelper(), join(root, 'bin/event'));
    appendFileSync(join(root, 'bin/event.version'), '1');
    const run = (...args) =>
      spawnSync(process.execPath, [join(root, 'dist/index.js'), ...args], { env: mac.env, encoding: 'utf8' }).stdout;
    expect(run('setup', 'cursor', '--grant', '--yes')).toContain('macOS has granted access');
    appendFileSync(join(root, 'bin/event'), '# The same sources, built again.\n');
    expect(run('doctor')).toMatch(/^ok +grant for Cursor/m);
    for (const file of ['bin/event.version', 'vendor/event/Info.plist', 'vendor/event/entitlements.plist']) {
      appendFileSync(join(root, file), '\n');
      expect(run('doctor'), file).toMatch(/^FAIL +grant for Cursor: .*run setup again/m);
      expect(run('setup', 'cursor', '--yes')).toContain('macOS has granted access');
    }
  });

  slowTest('a pinned hash holds for the copy too', async () => {
    const mac = newMac();
    const hashOf = (path) => createHash('sha256').update(readFileSync(path)).digest('hex');
    mac.write(SETTINGS, `${mac.read(SETTINGS)}SWIFT_BINARY_HASH=0123, ${hashOf(standinHelper())}\n`);
    expect(mac.setup('cursor', '--grant')).toContain('to SWIFT_BINARY_HASH');
    await (await mac.serve('cursor', CURSOR)).call(...READ);
    appendFileSync(join(mac.copyOf('cursor'), 'Contents/MacOS/event'), '# Changed.\n');
    expect(await (await mac.serve('cursor', CURSOR)).refusal(...READ)).toContain('does not match SWIFT_BINARY_HASH');
  });

  slowTest('a prompt that is refused leaves the entry alone, and is raised again the next time', () => {
    const mac = newMac({ 'events prompt': 'willRefuse' });
    expect(failing(mac, 'cursor', '--grant')).toMatch(/^permission_denied: .*setup cursor --grant/s);
    expect(mac.read(CONFIGS.cursor[0])).toBeUndefined();
    mac.allow({ 'events prompt': 'willGrant' });
    mac.setup('cursor', '--grant');
    expect(mac.data().prompts).toBe(3);
  });

  slowTest(
    'a reset that fails stops no grant, and a copy that cannot be reset is kept, with what to do by hand',
    () => {
      const mac = newMac({ 'events prompt': 'willRefuse' });
      mac.breakTool('tccutil');
      expect(failing(mac, 'claude-desktop', '--grant')).toContain('Switch on "Apple Events for Claude"');
      mac.allow({ 'events prompt': 'willGrant' });
      mac.setup('cursor', '--grant');
      expect(failing(mac, 'cursor', '--no-grant')).toContain('Switch off "Apple Events for Cursor"');
      expect(existsSync(mac.copyOf('cursor'))).toBe(true);
    },
  );

  slowTest('where none can be sealed, setup says why, offers the other routes and changes nothing', () => {
    const mac = newMac();
    mac.write('Home-made.app/Contents/_CodeSignature/standin.json', { identifier: 'a.out' });
    const before = filesIn(mac.home);
    expect(failing(mac, 'vscode', '--grant')).toMatch(/not found.*--host-app.*--calendar-store icloud/s);
    expect(failing(mac, 'vscode', '--host-app', mac.path('Home-made.app'))).toContain("no developer's signature");
    expect(mac.setup('cursor', '--grant', '--dry-run')).toMatch(/Apple Events for Cursor.*Nothing was written/s);
    mac.setSystem({ recordsParentVersions: false });
    expect(failing(mac, 'cursor', '--grant')).toMatch(/macOS 15\.4.*icloud.*scripted/s);
    expect([filesIn(mac.home), mac.data().prompts]).toEqual([before, undefined]);

    mac.setSystem({});
    mac.breakTool('xattr');
    expect(failing(mac, 'cursor', '--grant')).toContain('xattr failed');
    expect(readdirSync(mac.path(`${DATA}/grants`))).toEqual([]);
  });

  slowTest('at a terminal it is offered first, and the other routes only without it', async () => {
    const mac = newMac();
    const start = [...START, ['Which lists', ENTER], ['Which calendars', ENTER]];
    const declined = [
      ['this grant', 'n'],
      ['How should Claude Desktop reach Calendar', ENTER],
      ['Write it', ENTER],
    ];
    await converse(mac, 'claude-desktop', [...start, ...declined]);
    expect(mac.grants()).toEqual([]);
    const { status } = await converse(mac, 'cursor', [...start, ['this grant', ENTER], ['Write it', ENTER]]);
    expect([status, mac.grants().length, existsSync(mac.copyOf('cursor'))]).toEqual([0, 2, true]);
    expect((await converse(mac, 'claude-desktop --grant', [['Write it', ENTER]])).status).toBe(0);
    expect(mac.grants()).toHaveLength(4);
  });
});
