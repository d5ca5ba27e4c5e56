import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { helperVersion } from '../../src/stores/eventkit/helper/sealed-copy.ts';
import { standinHelper } from '../support/helper.ts';
import { projectRoot } from '../support/requires.ts';
import { failure, mac, noSwift, script, setEnv, tempFolder } from './fixture.ts';

/** The shipped files in a folder with a space in its name, and stand-ins for Apple's tools on the PATH. */
function installed(tools = {}) {
  const folder = tempFolder();
  const root = join(folder, 'my package');
  for (const path of ['scripts/build-event.mjs', 'vendor/event', 'check-permissions.sh']) {
    cpSync(join(projectRoot, path), join(root, path), { recursive: true });
  }
  mkdirSync(join(folder, 'usr/bin'), { recursive: true });
  script(folder, 'usr/bin/swiftc', 'exit 1');
  const bodies = {
    'xcode-select': `echo ${folder}`,
    xcrun: `for last; do case $last in *.swift|*.plist) test -f "$last" || exit 1;; esac; done; cp ${standinHelper()} "$last"`,
    codesign: 'for last; do :; done; test -x "$last"',
    ...tools,
  };
  const log = join(folder, 'log');
  for (const [name, body] of Object.entries(bodies)) script(folder, name, `echo ${name} "$@" >>${log}\n${body}`);
  setEnv({ PATH: `${folder}:${process.env.PATH}` });
  return {
    root,
    folder,
    calls: () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []),
    build: (...args) =>
      spawnSync(process.execPath, [join(root, 'scripts/build-event.mjs'), ...args], { encoding: 'utf8' }),
  };
}

describe.skipIf(noSwift)('building the helper', () => {
  test('first use compiles it once, for macOS 14, and signs it without the hardened runtime', async () => {
    const { root, calls } = installed();
    const { reminders, events } = mac({ helperPath: undefined, packageRoot: root });
    const lists = await Promise.all([reminders.collections(), events.collections()]);
    expect(lists.map(({ visible }) => visible[0].title)).toEqual(['Reminders', 'Calendar']);
    expect(calls()).toEqual([
      'xcode-select -p',
      expect.stringMatching(
        /^xcrun --sdk macosx swiftc .*-swift-version 5 .*-apple-macos14\.0 .*main\.swift.*__info_plist/,
      ),
      expect.stringMatching(/^codesign --force --sign - --identifier \S+ \//),
    ]);
    expect(readdirSync(join(root, 'bin'))).toEqual(['event', 'event.version']);
  });

  test('records a version that changes with the sources, and only when they are built', () => {
    const { root, build } = installed();
    const version = () => helperVersion({ packageRoot: root });
    build();
    const first = version();
    appendFileSync(join(root, 'bin/event'), '# The same sources, built again.\n');
    appendFileSync(join(root, 'vendor/event/Sources/main.swift'), '\n');
    expect(version()).toBe(first);
    build();
    expect(version()).not.toBe(first);
  });

  test('under an Intel Node on Apple silicon it starts the tools, and builds, for Apple silicon', () => {
    const { calls, build } = installed({
      sysctl: 'test "$*" = "-n hw.optional.arm64" && echo 1',
      arch: 'test "$1" = -arm64 && shift && IS_NATIVE=1 exec "$@"',
      xcrun: 'test "$IS_NATIVE" || { echo "error: need x86_64" >&2; exit 1; }; for last; do :; done; cp "$0" "$last"',
    });
    expect(build()).toMatchObject({ status: 0, stderr: '' });
    expect(calls().find((call) => call.startsWith('xcrun'))).toContain('-target arm64-apple');
  });

  test('a helper that was unpacked without its mode still starts', async () => {
    const { root, calls } = installed();
    mkdirSync(join(root, 'bin'));
    writeFileSync(join(root, 'bin/event'), readFileSync(standinHelper()), { mode: 0o600 });
    const { visible } = await mac({ helperPath: undefined, packageRoot: root }).events.collections();
    expect([visible.length, calls()]).toEqual([1, []]);
  });

  test.each([
    [{ 'xcode-select': 'echo /gone' }, 'xcode-select --install'],
    [{ 'xcode-select': 'exit 2' }, 'APPLE_EVENTS_STORE=local'],
    [{ xcrun: 'echo "error: this SDK is not supported by the compiler" >&2; exit 1' }, 'do not match'],
    [{ xcrun: 'echo "You have not agreed to the Xcode license" >&2; exit 69' }, 'xcodebuild -license'],
    [{ xcrun: 'echo "a.swift:1: error: no such thing" >&2; exit 1' }, 'no such thing'],
    [{ codesign: 'exit 1' }, 'Signing'],
  ])('a failure names its remedy and leaves no helper: %j', async (tools, remedy) => {
    const { root, calls } = installed(tools);
    const error = await failure(mac({ helperPath: undefined, packageRoot: root }).events.collections());
    expect(error).toEqual({ code: 'helper_missing', message: expect.stringContaining(remedy) });
    expect(existsSync(join(root, 'bin')) ? readdirSync(join(root, 'bin')) : []).toEqual([]);
    if (tools['xcode-select']) expect(calls()).toHaveLength(1);
  });

  test('postinstall does nothing here, and on a Mac reports a failure without failing', () => {
    const { root, folder, calls, build } = installed({ 'xcode-select': 'exit 2' });
    expect(build('--if-macos')).toMatchObject({ status: 0, stdout: '', stderr: '' });
    expect(calls()).toEqual([]);

    writeFileSync(join(folder, 'mac.cjs'), "Object.defineProperty(process, 'platform', { value: 'darwin' });");
    const { postinstall } = JSON.parse(readFileSync(join(projectRoot, 'package.json'), 'utf8')).scripts;
    const env = { ...process.env, NODE_OPTIONS: `--require ${folder}/mac.cjs` };
    const result = spawnSync('sh', ['-c', postinstall], { cwd: root, env, encoding: 'utf8' });
    expect(result).toMatchObject({ status: 0, stderr: expect.stringContaining('xcode-select --install') });
  });

  test('check-permissions.sh finds the package through a link', () => {
    const { root, folder } = installed();
    mkdirSync(join(root, 'dist'));
    writeFileSync(join(root, 'dist/index.js'), 'console.log(process.argv[2])');
    symlinkSync(join(root, 'check-permissions.sh'), join(folder, 'link'));
    expect(spawnSync(join(folder, 'link'), { encoding: 'utf8' }).stdout).toBe('doctor\n');
  });
});

test.each([
  'let lock = Mutex(0)',
  'func f() throws(Failure) {}',
  'items.count(where: isDone)',
  'nonisolated(unsafe) var x = 0',
  'internal import EventKit',
  'import Glibc',
  'let calendar = Calendar.current',
])('the check for macOS 14 refuses: %s', (line) => {
  const file = join(tempFolder(), 'a.swift');
  writeFileSync(file, `import Foundation\n// ${line}\n${line}\n`);
  const { status, stderr } = spawnSync(process.execPath, [join(projectRoot, 'scripts/check-swift-apis.mjs'), file], {
    encoding: 'utf8',
  });
  expect([status, stderr.match(/a\.swift:\d+/g)]).toEqual([1, ['a.swift:3']]);
});
