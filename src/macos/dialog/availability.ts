import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Policy } from '../../core/settings/policy.ts';

let hasOsascript: boolean | undefined;

/** Off a Mac there are no dialogs, unless a stand-in is on the PATH. */
export function showsDialogs({ dialogs }: Policy): boolean {
  hasOsascript ??=
    process.platform === 'darwin' ||
    (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, 'osascript')));
  return dialogs && hasOsascript;
}
