/** `setup <client>`: ask, show, write. */

import { resolve } from 'node:path';
import { VARIABLE_NAMES } from '../../apps/definitions.ts';
import { policyLines, summarizePolicy } from '../../apps/doctor/policy.ts';
import { AppError } from '../../core/errors.ts';
import { isObject } from '../../core/json.ts';
import type { SettingsFor } from '../actions/options.ts';
import { asJson, hasTerminal, say, sayOnStderr } from '../output/terminal.ts';
import type { Choices } from './choices.ts';
import type { Client } from './clients.ts';
import { ConfigFile, type ConfigTable } from './config-file.ts';
import { type FileEdit, isChange, writeFiles } from './files.ts';
import { giveGrant, planGrant, takeBackGrants } from './grant.ts';
import { denialWarning, eventKitApps, stepsFor } from './hosts.ts';
import { type ClientState, clientStateOf, planFor, type SetupPlan } from './plan.ts';
import { makeCopy } from './program-copy.ts';
import { requireClosed } from './running-client.ts';

interface Options {
  yes?: boolean;
  print?: boolean;
  json?: boolean;
  config?: string;
  grant?: boolean;
  hostApp?: string;
}

/** Hides the entry's passwords, and any variable that we do not know, since that may be a secret too. */
function withoutSecrets({ variables }: Client, entry: ConfigTable): ConfigTable {
  const given = entry[variables];
  if (!isObject(given)) return entry;
  const isPlain = (name: string): boolean =>
    name === 'APPLE_EVENTS_HOME' || (VARIABLE_NAMES.has(name) && !name.endsWith('PASSWORD'));
  const env = Object.entries(given).map(([name, value]) => [name, isPlain(name) ? value : '(kept)']);
  return { ...entry, [variables]: Object.fromEntries(env) };
}

function show(client: Client, plan: SetupPlan, notes: string[]): void {
  const [settingsFile, config] = plan.files;
  const lines = Object.entries(plan.changes).map(([name, value]) => `${name}=${value}`);
  const entry = new ConfigFile(client).withEntry(plan.entryName, withoutSecrets(client, plan.entry)).after.trim();
  const sections = [
    `${client.file ? `In ${config.path}` : `For ${client.title}`}:\n${entry}`,
    ...(lines.length > 0
      ? [`In ${settingsFile.path}, which every client and the command line follow:\n${lines.join('\n')}`]
      : []),
    `Policy:\n${policyLines(summarizePolicy(plan.settings)).join('\n')}`,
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
  const currentState = (): ClientState => clientStateOf(client, path, settingsFor);
  const isAsking = !options.yes && !options.print;
  if (isAsking && (options.json || !hasTerminal())) {
    throw new AppError(
      'invalid_input',
      'Setup cannot ask its questions here. Add --yes to write, or --dry-run to see what it would.',
    );
  }
  const questions = isAsking ? await import('./questions.ts') : undefined;
  const flagged: Choices = options.grant === false ? { ...given, grant: false } : given;
  // The command that an error gives is about the grant alone, so a client that is set up is not asked about the rest.
  const isAboutGrant = options.grant !== undefined && currentState().entry.table !== undefined;
  const answers = isAboutGrant ? undefined : await questions?.ask(currentState(), flagged, options.grant === true);
  const asked = answers?.choices ?? flagged;
  const { settings: current } = planFor(currentState(), asked);
  // A client that has a grant keeps it, so running setup again is what renews it after an upgrade.
  const wantsGrant = options.grant ?? (current.helper.grant !== undefined && eventKitApps(current).length > 0);
  const target = wantsGrant ? await planGrant(client, current, options.hostApp) : answers?.target;
  const choices = target ? { ...asked, grant: target.bundle } : asked;
  const plan = planFor(currentState(), choices);
  const notes = [...(answers ? [] : denialWarning(client, plan.settings, options.grant !== false)), ...plan.notes];
  const steps = stepsFor(client, plan.settings);
  const filesOf = ({ files }: SetupPlan): FileEdit[] => files.filter((file) => file.path && isChange(file));
  if (!options.json) show(client, plan, notes);

  if (filesOf(plan).length > 0) await questions?.mayWrite();
  const outcomes: string[] = [];
  if (options.print) {
    if (target) outcomes.push(`A copy of the helper would be sealed to ${target.app}, and macOS would ask about it.`);
    else if (options.grant === false)
      outcomes.push('Any grant that only this client uses would be reset, and its copy removed.');
  } else {
    const changesOwnFile = path === client.file?.() && isChange(plan.files[1]);
    const whenClosed = async (): Promise<void> =>
      changesOwnFile ? requireClosed(client, questions?.askToQuit) : undefined;
    await whenClosed();
    if (target) {
      await giveGrant(target, plan.settings, options.json ? sayOnStderr : say);
      outcomes.push(`macOS has granted access to ${target.bundle}, which serves only what ${target.app} starts.`);
    }
    if (choices.grant !== undefined)
      outcomes.push(...(await takeBackGrants(client, currentState().settings, target?.bundle)));
    // The client may have been opened again while macOS was asking.
    if (target) await whenClosed();
    if (plan.launch.copy) makeCopy(plan.launch.copy);
  }
  // The files are planned afresh after a question or a prompt, since a running client rewrites its file at any time.
  const files = options.print ? [] : filesOf(questions || target ? planFor(currentState(), choices) : plan);
  const backups = writeFiles(files, plan.settings.home);

  const written = files.map((file) => file.path);
  if (options.json) {
    const { entryName: name, entry, changes, settings } = plan;
    const policy = summarizePolicy(settings);
    return say(
      asJson({
        config: path,
        name,
        entry: withoutSecrets(client, entry),
        settings: changes,
        policy,
        written,
        backups,
        notes: [...notes, ...outcomes],
        steps,
      }),
    );
  }
  for (const outcome of outcomes) say(outcome);
  if (options.print) say('Nothing was written. Once it is:');
  else if (written.length === 0)
    say(client.file ? 'The entry was set up like this already.' : 'There was nothing to write.');
  else say(`Wrote ${written.join(' and ')}.${backups ? `\nBackups are in ${backups}.` : ''}`);
  for (const step of steps) say(`- ${step}`);
}
