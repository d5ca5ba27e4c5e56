import { run } from './process.ts';
import { systemProgram } from './system-program.ts';

/** Long enough for someone to answer the Keychain's prompt. */
const TIMEOUT_MS = 30_000;

/** Reads a generic password. Returns undefined if there is none, access is refused, or there is no Keychain. */
export async function keychainPassword(service: string, account: string): Promise<string | undefined> {
  const args = ['find-generic-password', '-s', service, '-a', account, '-w'];
  const { exitCode, stdout } = await run(systemProgram('security'), args, { timeoutMs: TIMEOUT_MS });
  return (exitCode === 0 && stdout.trim()) || undefined;
}

/** Checks for the item without reading its password, so the Keychain does not prompt. */
export async function hasKeychainPassword(service: string, account: string): Promise<boolean> {
  const args = ['find-generic-password', '-s', service, '-a', account];
  return (await run(systemProgram('security'), args, { timeoutMs: TIMEOUT_MS })).exitCode === 0;
}
