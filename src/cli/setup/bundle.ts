/** Making and removing a sealed copy of the helper, with Apple's own tools. */
import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { AppError } from '../../core/errors.ts';
import { type RunResult, run } from '../../macos/process.ts';
import { needsMac, type SystemProgram, systemProgram } from '../../macos/system-program.ts';
import type { Entity } from '../../stores/eventkit/helper/protocol.ts';
import { programIn, RECORD_FILE, type SealedCopy } from '../../stores/eventkit/helper/sealed-copy.ts';

const TCC_SERVICES: Record<Entity, string> = { events: 'Calendar', reminders: 'Reminders' };

async function runProgram(name: SystemProgram, ...args: string[]): Promise<RunResult> {
  const result = await run(systemProgram(name), args, { timeoutMs: 60_000 });
  if (result.ending === 'unstarted') throw needsMac('A grant');
  return result;
}

async function mustRun(name: SystemProgram, ...args: string[]): Promise<void> {
  const { exitCode, stderr } = await runProgram(name, ...args);
  if (exitCode !== 0) throw new AppError('helper_failed', `${name} failed: ${stderr.trim() || 'it gave no reason'}.`);
}

/** Gives `undefined` for an app that no developer signed. */
export async function signatureOf(app: string): Promise<{ identifier: string; team: string } | undefined> {
  const { stderr } = await runProgram('codesign', '-dv', app);
  const identifier = /^Identifier=([A-Za-z0-9][A-Za-z0-9.-]*)$/m.exec(stderr)?.[1];
  const team = /^TeamIdentifier=([A-Z0-9]{10})$/m.exec(stderr)?.[1];
  return identifier && team ? { identifier, team } : undefined;
}

export async function isIntact({ bundle }: SealedCopy): Promise<boolean> {
  return (await runProgram('codesign', '--verify', '--strict', bundle)).exitCode === 0;
}

/** The helper's own property list, which has the usage descriptions, under the copy's identity. */
function infoPlist({ bundle, seal }: SealedCopy, packageRoot: string): string {
  const name = basename(bundle, '.app').replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const strings = {
    CFBundleIdentifier: seal,
    CFBundleName: name,
    CFBundleDisplayName: name,
    CFBundleExecutable: 'event',
    CFBundlePackageType: 'APPL',
    CFBundleVersion: '1',
    CFBundleShortVersionString: '1.0',
  };
  const keys = Object.entries(strings).map(([key, value]) => `<key>${key}</key><string>${value}</string>\n`);
  return readFileSync(join(packageRoot, 'vendor/event/Info.plist'), 'utf8')
    .replace(/<key>CFBundle\w+<\/key>\s*<string>.*<\/string>\s*/g, '')
    .replace('</dict>', () => `${keys.join('')}<key>LSUIElement</key><true/>\n</dict>`);
}

/** `tccutil` finds only a bundle that is registered. Without an identifier it would reset every app. */
export async function resetGrant({ bundle, seal }: SealedCopy, entities: Entity[]): Promise<void> {
  await mustRun('lsregister', '-f', bundle);
  for (const entity of entities) await mustRun('tccutil', 'reset', TCC_SERVICES[entity], seal);
}

/**
 * Resets the grant, then deletes the copy. Deleting alone would revoke nothing, because the same bytes can be made
 * again.
 */
export async function removeCopy(copy: SealedCopy): Promise<void> {
  await resetGrant(copy, ['events', 'reminders']).catch((error: AppError) => {
    throw new AppError(
      error.code,
      `The grant could not be reset, so its copy was kept. ${error.message} Switch off "${basename(copy.bundle, '.app')}" in System Settings > Privacy & Security, under Calendars and Reminders, and then delete ${dirname(copy.bundle)}.`,
    );
  });
  rmSync(dirname(copy.bundle), { recursive: true });
}

/** Signs in a draft folder and renames it, because macOS kills a program that was overwritten after it ran. */
export async function makeBundle(
  copy: SealedCopy,
  helper: string,
  packageRoot: string,
  old?: SealedCopy,
): Promise<void> {
  const { bundle, ...record } = copy;
  const folder = dirname(bundle);
  mkdirSync(dirname(folder), { recursive: true, mode: 0o700 });
  const draftFolder = mkdtempSync(join(dirname(folder), '.draft-'));
  const draft = join(draftFolder, basename(bundle));
  try {
    mkdirSync(dirname(programIn(draft)), { recursive: true });
    // The helper is written afresh, not copied, so that no quarantine mark comes along.
    writeFileSync(programIn(draft), readFileSync(helper), { mode: 0o755 });
    writeFileSync(join(draft, 'Contents/Info.plist'), infoPlist(copy, packageRoot));
    writeFileSync(join(draftFolder, RECORD_FILE), JSON.stringify(record));
    await mustRun('xattr', '-cr', draft);
    // The hardened runtime keeps other programs from loading their code into the copy.
    const hardened = ['--options', 'runtime', '--entitlements', join(packageRoot, 'vendor/event/entitlements.plist')];
    await mustRun('codesign', '--force', '--sign', '-', '--identifier', copy.seal, ...hardened, draft);
    await mustRun('codesign', '--verify', '--strict', draft);
    if (old) await removeCopy(old);
    rmSync(folder, { recursive: true, force: true });
    renameSync(draftFolder, folder);
  } finally {
    rmSync(draftFolder, { recursive: true, force: true });
  }
}
