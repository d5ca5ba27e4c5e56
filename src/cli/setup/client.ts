/** `setup <client>`: ask, show, write. */

import { resolve } from 'node:path';
import { VARIABLE_NAMES } from '../../apps/definitions.ts';
import { policyLines, summarize } from '../../apps/doctor/policy.ts';
import { AppError } from '../../core/errors.ts';
import type { SettingsFor } from '../options.ts';
import { asJson } from '../run-action.ts';
import { hasTerminal, say } from '../terminal.ts';
import type { Choices } from './choices.ts';
import type { Client } from './clients.ts';
import { ConfigFile, type ConfigTable, isConfigTable } from './config-file.ts';
import { type FileEdit, isChange, writeFiles } from './files.ts';
import { denialWarning, stepsFor } from './hosts.ts';
import { makeCopy } from './launch.ts';
import { planFor, type SetupPlan, type Situation, situationOf } from './plan.ts';

interface Options {
  yes?: boolean;
  print?: boolean;
  json?: boolean;
  config?: string;
}

/** A variable that we do not know may be a secret too. */
function withoutSecrets(entry: ConfigTable): ConfigTable {
  if (!isConfigTable(entry.env)) return entry;
  const isPlain = (name: string): boolean =>
    name === 'APPLE_EVENTS_HOME' || (VARIABLE_NAMES.has(name) && !name.endsWith('PASSWORD'));
  const env = Object.entries(entry.env).map(([name, value]) => [name, isPlain(name) ? value : '(kept)']);
  return { ...entry, env: Object.fromEntries(env) };
}

function show(client: Client, plan: SetupPlan, notes: string[]): void {
  const [settingsFile, config] = plan.files;
  const lines = Object.entries(plan.changes).map(([name, value]) => `${name}=${value}`);
  const entry = new ConfigFile(client).withEntry(plan.entryName, withoutSecrets(plan.entry)).after.trim();
  const sections = [
    `${client.file ? `In ${config.path}` : `For ${client.title}`}:\n${entry}`,
    ...(lines.length > 0
      ? [`In ${settingsFile.path}, which every client and the command line follow:\n${lines.join('\n')}`]
      : []),
    `Policy:\n${policyLines(summarize(plan.settings)).join('\n')}`,
    ...notes.map((note) => `Note: ${note}`),
  ];
  say(`${sections.join('\n\n')}\n`);
}

export async function setUpClient(
  client: Client,
  given: Choices,
  options: Options,
  settingsFor: SettingsFor,
): Promise<void> {
  const path = options.config ? resolve(options.config) : client.file?.();
  const look = (): Situation => situationOf(client, path, settingsFor);
  const isAsking = !options.yes && !options.print;
  if (isAsking && (options.json || !hasTerminal())) {
    throw new AppError(
      'invalid_input',
      'Setup cannot ask its questions here. Add --yes to write, or --print to see what it would.',
    );
  }
  const questions = isAsking ? await import('./questions.ts') : undefined;
  const choices = (await questions?.ask(look(), given)) ?? given;
  const plan = planFor(look(), choices);
  const notes = [...(questions ? [] : denialWarning(client, plan.settings)), ...plan.notes];
  const steps = stepsFor(client, plan.settings);
  const filesOf = ({ files }: SetupPlan): FileEdit[] => files.filter((file) => file.path && isChange(file));
  if (!options.json) show(client, plan, notes);

  if (filesOf(plan).length > 0) await questions?.mayWrite();
  if (!options.print) makeCopy(plan.launch);
  // Planned afresh after a question, since a client that is running rewrites its file at any time.
  const files = options.print ? [] : filesOf(questions ? planFor(look(), choices) : plan);
  const backups = writeFiles(files, plan.settings.home);

  const written = files.map((file) => file.path);
  if (options.json) {
    const { entryName: name, entry, changes, settings } = plan;
    const policy = summarize(settings);
    return say(
      asJson({
        config: path,
        name,
        entry: withoutSecrets(entry),
        settings: changes,
        policy,
        written,
        backups,
        notes,
        steps,
      }),
    );
  }
  if (options.print) say('Nothing was written. Once it is:');
  else if (written.length === 0) say(client.file ? 'It was set up like this already.' : 'There was nothing to write.');
  else say(`Wrote ${written.join(' and ')}.${backups ? `\nBackups are in ${backups}.` : ''}`);
  for (const step of steps) say(`- ${step}`);
}
