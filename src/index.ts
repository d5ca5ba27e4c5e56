/** Reads flags and settings, then starts the server or runs a command. */

import { constants } from 'node:os';
import { fileURLToPath } from 'node:url';
import { APPS } from './apps/definitions.ts';
import { SERVED_TOOLS, TOOLS } from './apps/tools.ts';
import { serverFlags } from './cli/flags.ts';
import { errorText, toAppError } from './core/errors.ts';
import { endWrites } from './core/gate/write/queue.ts';
import type { Flags } from './core/settings/read-policy.ts';
import { readSettings, type Settings } from './core/settings/settings.ts';
import { closeStores } from './stores/open.ts';

const EXIT_GRACE_MS = 1_500;

function settingsFor(flags: Flags, environment?: NodeJS.ProcessEnv): Settings {
  const settings = readSettings(APPS, flags, environment ?? process.env, fileURLToPath(new URL('..', import.meta.url)));
  if (!environment) for (const notice of settings.notices) process.stderr.write(`${notice}\n`);
  return settings;
}

/** Lets a write that is under way finish, but never waits long: a server that lingers is never cleaned up. */
async function exit(status: number): Promise<never> {
  setTimeout(() => process.exit(status), EXIT_GRACE_MS);
  await endWrites();
  await closeStores();
  process.exit(status);
}

async function main(args: string[]): Promise<number> {
  const flags = serverFlags(args);
  if (!flags) return (await import('./cli/program.ts')).runCommand(args, TOOLS, settingsFor);
  const settings = settingsFor(flags);
  if (!settings.policy.confirmEveryWrite && Object.values(settings.policy.apps).some(({ readOnly }) => !readOnly)) {
    process.stderr.write(
      'Ordinary writes run without asking. Start with --require-write-confirmation to confirm each one.\n',
    );
  }
  await (await import('./mcp/server.ts')).serve(settings, SERVED_TOOLS);
  return 0;
}

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
  process.once(signal, () => exit(128 + constants.signals[signal]));
// A reader that has closed its pipe wants no more, and that is no failure.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

main(process.argv.slice(2))
  .catch((error: unknown) => {
    process.stderr.write(`${errorText(toAppError(error))}\n`);
    return 1;
  })
  .then((status) => process.stdout.write('', () => exit(status)));
