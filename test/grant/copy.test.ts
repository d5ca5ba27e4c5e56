/** The sealed copy itself, started directly, as any program on the Mac could. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { CLAUDE, CURSOR, newMac, noSwift } from './mac.ts';

const access = { details: true, people: true };
const READ = JSON.stringify({ op: 'collections', entity: 'events', access });
const DATA = { result: { hiddenCount: 0, visible: [expect.objectContaining({ title: 'Calendar' })] } };
const refusal = (kind) => ({ error: { kind } });
const PRIVATE_CALLS = ['responsibility_get_pid_responsible_for_pid', 'responsibility_spawnattrs_setdisclaim'];

describe.skipIf(noSwift)('a copy sealed to Cursor', () => {
  let mac;
  let copy;
  beforeAll(() => {
    // The callers have full access of their own, so a copy that fell back on theirs would show it.
    mac = newMac({ events: 'granted', reminders: 'granted' });
    mac.setup('cursor', '--grant');
    copy = join(mac.copyOf('cursor'), 'Contents/MacOS/event');
  });
  afterEach(() => mac.setSystem({}));

  function ask(words, { request = READ, env = {} } = {}) {
    const [command, ...args] = [...words, copy, 'once'];
    return JSON.parse(
      spawnSync(command, args, { input: request, env: { ...mac.env, ...env }, encoding: 'utf8' }).stdout,
    );
  }
  const disclaimed = ['sh', '-c', 'STANDIN_DISCLAIMED=$$ exec "$@"', 'sh'];

  test.each([
    ['the host', [CURSOR]],
    ['a helper of the host', [CURSOR, { ...CURSOR, identifier: 'com.github.Electron.helper' }]],
    ['a shell that has since become another program', [CURSOR, { hasExecedSince: true }]],
    ["a step that is root's", [CURSOR, { isRoot: true, category: 1 }]],
    ['a step that is not validly signed', [CURSOR, { status: 0 }]],
  ])('serves what is started by %s', (_, ancestors) => {
    expect(ask(mac.under(...ancestors))).toEqual(DATA);
  });

  test.each([
    ['no host', []],
    ['another host', [CLAUDE]],
    ['the right identifier with another team', [{ ...CURSOR, team: CLAUDE.team }]],
    ['the right identifier with no team', [{ ...CURSOR, team: undefined }]],
    ['the right team with a longer identifier', [{ ...CURSOR, identifier: `${CURSOR.identifier}.helper` }]],
    ['the right identifier and team, but no Developer ID', [{ ...CURSOR, category: 10 }]],
    ['a debugged host', [{ ...CURSOR, status: 0x10010001 }]],
    ['a host whose signature is no longer valid', [{ ...CURSOR, status: 0x10000 }]],
    ['a program that became the host after starting it', [{ ...CURSOR, hasExecedSince: true }]],
    ['a program that became the host after starting its parent', [{ ...CURSOR, hasExecedSince: true }, {}]],
    ['a host more than 64 steps up', [CURSOR, ...Array(64).fill({})]],
  ])('refuses under %s', (_, ancestors) => {
    expect(ask(mac.under(...ancestors))).toEqual(refusal('otherHost'));
  });

  test('refuses every operation on data, and still reports its permissions', () => {
    const reads = [
      'contents',
      'lookUp',
      'eventIds',
      'findReminders',
      'getReminders',
      'findEvents',
      'getEvents',
      'occurrences',
    ];
    const writes = ['Collection', 'Reminder', 'Event'].flatMap((kind) => [`save${kind}`, `delete${kind}`]);
    for (const op of [...reads, ...writes])
      expect(ask([], { request: JSON.stringify({ op, entity: 'events', access }) })).toEqual(refusal('otherHost'));
    const { result } = ask([], { request: '{"op":"status"}' });
    expect(result[1]).toMatchObject({ entity: 'events', state: 'granted', host: 'Apple Events for Cursor' });
  });

  test.each([
    [{ recordsParentVersions: false }, 'unverified'],
    ...['csops', ...PRIVATE_CALLS].map((call) => [{ missing: [call] }, 'unverified']),
    ...['csops 11', 'proc_pidinfo 17', ...PRIVATE_CALLS].map((call) => [{ failing: [call] }, 'unverified']),
    ...['posix_spawnattr_init', 'posix_spawnattr_setflags', 'posix_spawn', 'disclaiming'].map((call) => [
      { failing: [call] },
      'unverified',
    ]),
    ...['csops 0', 'csops 14', 'csops 17', 'proc_pidinfo 13'].map((call) => [{ failing: [call] }, 'otherHost']),
  ])('refuses even its host on a system with %j', (system, kind) => {
    mac.setSystem(system);
    expect(ask(mac.under(CURSOR))).toEqual(refusal(kind));
  });

  test('checks for its host when the caller has disclaimed it already', () => {
    expect(ask(disclaimed)).toEqual(refusal('otherHost'));
    expect(ask([...mac.under(CURSOR), ...disclaimed])).toEqual(DATA);
  });

  test('gains nothing from a forged restart marker', () => {
    const env = { EVENT_RESTARTED: '1' };
    expect(ask(mac.under(CURSOR), { env })).toEqual(refusal('unverified'));
    expect(ask(disclaimed, { env })).toEqual(refusal('otherHost'));
  });

  test('stops serving when its host quits', async () => {
    // Node closes a child's input when the child exits, so the requests go through a process that stays.
    const [ancestor, ...args] = [...mac.under(CURSOR), copy, 'serve'];
    const child = spawn('sh', ['-c', 'cat | "$@"', 'sh', ancestor, ...args], { env: mac.env });
    onTestFinished(() => void child.stdin.end());
    const lines = createInterface({ input: child.stdout });
    const read = async () => {
      child.stdin.write(`${READ}\n`);
      return JSON.parse((await once(lines, 'line'))[0]);
    };
    expect(await read()).toEqual(DATA);
    process.kill(Number(readFileSync(join(mac.kernel, 'last'), 'utf8')), 'SIGKILL');
    await expect.poll(read, { timeout: 10_000 }).toEqual(refusal('otherHost'));
  });
});
