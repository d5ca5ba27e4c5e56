// Builds and signs bin/event with Apple's command line tools. With --if-macos, does nothing on other systems.
// With --check, only looks for the tools. With --universal, builds for both kinds of Mac.
// It ships in the package and runs at install, so it uses only what Node has.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const script = fileURLToPath(import.meta.url);
const root = join(script, '../..');
const INSTALL = "Install Apple's command line tools with: xcode-select --install.";
const REINSTALL =
  'Update them in System Settings > General > Software Update, or remove /Library/Developer/CommandLineTools and run: xcode-select --install.';

/**
 * @param {string} program
 * @param {string[]} args
 * @returns {{ ok: boolean, stdout: string, problem: string }}
 */
function run(program, args) {
  // A desktop app can start us with almost no PATH.
  const env = { ...process.env, PATH: [process.env.PATH, '/usr/bin', '/usr/sbin'].filter(Boolean).join(delimiter) };
  const { status, stdout, stderr, error } = spawnSync(program, args, { env, encoding: 'utf8', timeout: 540_000 });
  return { ok: status === 0, stdout: stdout?.trim() ?? '', problem: error?.message ?? stderr.trim() };
}

/** Asked of the system, because an Intel Node runs on Apple silicon too. */
function isAppleSilicon() {
  return run('sysctl', ['-n', 'hw.optional.arm64']).stdout === '1';
}

/**
 * Newer tools are for Apple silicon only, and cannot be started as Intel programs, which an Intel Node's children are.
 * @param {string} program
 * @param {string[]} args
 */
function runTool(program, args) {
  return isAppleSilicon() ? run('arch', ['-arm64', program, ...args]) : run(program, args);
}

/** Without the tools, `xcrun` and `swiftc` are stubs that open a dialog, so neither is run to find out. */
function checkTools() {
  const { ok, stdout: folder } = run('xcode-select', ['-p']);
  if (!ok && process.platform !== 'darwin') {
    throw new Error('EventKit exists only on macOS. On this system, set APPLE_EVENTS_STORE=local.');
  }
  if (!ok) throw new Error(`The Swift compiler is missing. ${INSTALL}`);
  const compilers = ['usr/bin/swiftc', 'Toolchains/XcodeDefault.xctoolchain/usr/bin/swiftc'];
  if (!compilers.some((path) => existsSync(join(folder, path)))) {
    throw new Error(`There is no Swift compiler in ${folder}. Run: sudo xcode-select --reset. ${INSTALL}`);
  }
}

/** @returns {string[]} */
function sources() {
  const folder = join(root, 'vendor/event/Sources');
  const names = readdirSync(folder).filter((name) => name.endsWith('.swift'));
  return names.sort().map((name) => join(folder, name));
}

/** A grant is renewed when this changes, and so not for another build of the same sources. */
function recordVersion() {
  const hash = createHash('sha256');
  const signedWith = ['Info.plist', 'entitlements.plist'].map((name) => join(root, 'vendor/event', name));
  for (const file of [...sources(), ...signedWith]) hash.update(readFileSync(file));
  writeFileSync(join(root, 'bin/event.version'), hash.digest('hex'));
}

/** @param {string} output */
function explain(output) {
  if (
    /SDK is not supported by the compiler|could not build (Objective-C )?module|redefinition of module/.test(output)
  ) {
    return `The compiler and the SDK in Apple's command line tools do not match. ${REINSTALL}`;
  }
  if (/agreed to the Xcode/i.test(output)) return "Accept Xcode's licence with: sudo xcodebuild -license.";
  const errors = output.split('\n').filter((line) => line.includes('error'));
  const shown = (errors.slice(0, 5).join('\n') || output).slice(0, 1500);
  return `The compiler failed:\n${shown}\nThe helper needs the tools of Xcode 16 or later. ${REINSTALL}`;
}

/**
 * @param {string} output
 * @param {string} cache
 * @param {string} architecture
 */
function compile(output, cache, architecture) {
  const plist = ['-sectcreate', '__TEXT', '__info_plist', join(root, 'vendor/event/Info.plist')];
  const { ok, problem } = runTool('xcrun', [
    ...['--sdk', 'macosx', 'swiftc', '-O', '-wmo', '-swift-version', '5', '-module-name', 'event'],
    ...['-target', `${architecture}-apple-macos14.0`, '-module-cache-path', cache],
    ...sources(),
    ...['-framework', 'EventKit', ...plist.flatMap((word) => ['-Xlinker', word]), '-o', output],
  ]);
  if (!ok) throw new Error(explain(problem));
}

/**
 * @param {string} output
 * @param {string} cache
 */
function compileUniversal(output, cache) {
  const slices = ['arm64', 'x86_64'].map((architecture) => {
    const slice = join(cache, architecture);
    compile(slice, cache, architecture);
    return slice;
  });
  const { ok, problem } = runTool('lipo', ['-create', ...slices, '-output', output]);
  if (!ok) throw new Error(`Joining the two builds failed: ${problem}`);
}

/**
 * Ad hoc and without the hardened runtime, which would block the permission prompt.
 * @param {string} path
 */
function sign(path) {
  const { ok, problem } = run('codesign', ['--force', '--sign', '-', '--identifier', 'apple-events-mcp.event', path]);
  if (!ok) throw new Error(`Signing the helper failed: ${problem}`);
}

/** Two builds may run at once, and neither leaves half a helper. */
function build() {
  checkTools();
  mkdirSync(join(root, 'bin'), { recursive: true });
  const draft = join(root, `bin/event.${process.pid}`);
  const cache = mkdtempSync(join(tmpdir(), 'event-modules-'));
  try {
    if (process.argv.includes('--universal')) compileUniversal(draft, cache);
    else compile(draft, cache, isAppleSilicon() ? 'arm64' : 'x86_64');
    sign(draft);
    renameSync(draft, join(root, 'bin/event'));
    recordVersion();
  } finally {
    rmSync(draft, { force: true });
    rmSync(cache, { recursive: true, force: true });
  }
}

try {
  if (process.argv.includes('--check')) checkTools();
  else if (process.platform === 'darwin' || !process.argv.includes('--if-macos')) build();
} catch (error) {
  console.error(`${error instanceof Error ? error.message : error}\nTo build the helper again: node "${script}"`);
  process.exitCode = 1;
}
