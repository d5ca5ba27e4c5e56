/** How a person starts this program from a shell, for messages that give a command to paste. */
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PRODUCT } from './product.ts';

/** The entry script. Every file of the build is in one folder, so it is beside this one. */
export const OWN_SCRIPT = fileURLToPath(new URL('index.js', import.meta.url));

export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** An argument's name at the command line, as `due-date` for `dueDate`. */
export function optionName(argument: string): string {
  return argument.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** The MCPB bundle has a manifest, and unlike a clone no scripts. */
export function isMcpbBundle(): boolean {
  const has = (name: string): boolean => existsSync(join(OWN_SCRIPT, '../..', name));
  return has('manifest.json') && !has('scripts');
}

/** Only a global install puts the name on the PATH. The home folder is left out, since it is the user's name. */
export function ownCommand(): string {
  if (OWN_SCRIPT.includes(`/lib/node_modules/${PRODUCT.name}/`)) return PRODUCT.name;
  // The bundle's files go when it is removed, so no entry may name them.
  if (isMcpbBundle()) return `npx -y ${PRODUCT.name}`;
  const home = `${homedir()}/`;
  return `node ${OWN_SCRIPT.startsWith(home) ? `~/${shellWord(OWN_SCRIPT.slice(home.length))}` : shellWord(OWN_SCRIPT)}`;
}
