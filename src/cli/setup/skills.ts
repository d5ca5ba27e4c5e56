/** `setup skills`: copies the package's skills to where an agent looks for them. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { AppError } from '../../core/errors.ts';
import { shellWord } from '../../core/own-command.ts';
import { PRODUCT } from '../../core/product.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { asJson, say } from '../output/terminal.ts';
import { SKILL_FOLDERS } from './clients.ts';
import { type FileEdit, isChange, readUserFile, writeFiles } from './files.ts';
import { launchOf, onPath } from './launch.ts';
import { makeCopy } from './program-copy.ts';

export function installSkills(
  settings: Settings,
  agents: string[],
  { print, json }: { print?: boolean; json?: boolean },
): void {
  const { packageRoot } = settings.helper;
  const launch = launchOf(settings);
  const isOnPath = onPath(PRODUCT.name, join(packageRoot, `bin/${PRODUCT.name}.cjs`)) !== undefined;
  const command = [launch.node, launch.script].map(shellWord).join(' ');
  const footer = isOnPath ? '' : `\nOn this machine, run \`${command}\` in place of \`${PRODUCT.name}\`.\n`;

  const source = join(packageRoot, 'skills');
  const skills = readdirSync(source, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const folders = Object.entries(SKILL_FOLDERS).flatMap(([agent, folder]) => (agents.includes(agent) ? folder() : []));
  const edits = folders.flatMap((folder) =>
    skills.map(({ name }): FileEdit => {
      const path = join(folder, name, 'SKILL.md');
      return { path, before: readUserFile(path), after: readUserFile(join(source, name, 'SKILL.md')) + footer };
    }),
  );
  // Other projects have skills named for the same apps.
  const taken = edits.filter(({ before }) => before !== undefined && !before.includes(PRODUCT.name));
  const changes = edits.filter((edit) => !taken.includes(edit) && isChange(edit));
  if (!print && !isOnPath && launch.copy) makeCopy(launch.copy);
  const backups = print ? undefined : writeFiles(changes, settings.home);

  const paths = changes.map(({ path }) => path);
  const notes = isOnPath
    ? []
    : [`${PRODUCT.name} is not on the PATH, so the skills give its full command.`, ...launch.notes];
  if (json) {
    say(asJson({ [print ? 'toWrite' : 'written']: paths, backups, notes }));
  } else {
    for (const path of paths) say(`${print ? 'Would write' : 'Wrote'} ${path}`);
    if (paths.length + taken.length === 0) say('The skills are up to date.');
    if (backups) say(`Backups are in ${backups}.`);
    for (const note of notes) say(`Note: ${note}`);
  }
  if (taken.length > 0) {
    throw new AppError(
      'conflict',
      `Another project's skill has the same name, and was left as it is: ${taken.map(({ path }) => path).join(', ')}. Remove or rename it, and run this again.`,
    );
  }
}
