/** Works out the files to write, from the client's present state and the choices. Nothing is written here. */

import { join } from 'node:path';
import { APPS, VARIABLE_NAMES } from '../../apps/definitions.ts';
import { AppError, quote } from '../../core/errors.ts';
import { NO_ICLOUD_REMINDERS } from '../../core/settings/caldav.ts';
import { APP_NAMES } from '../../core/settings/policy.ts';
import type { Flags } from '../../core/settings/read-policy.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { readList, type Variables } from '../../core/settings/variables.ts';
import type { SettingsFor } from '../actions/options.ts';
import { serverFlags } from '../flags.ts';
import { APPLE_ID, type Choices } from './choices.ts';
import type { Client } from './clients.ts';
import { ConfigFile, type ConfigTable } from './config-file.ts';
import { findEntry, predecessors, type ServerEntry } from './entry.ts';
import type { FileEdit } from './files.ts';
import { type Launch, launchOf } from './launch.ts';
import { editSettings, listText } from './settings-file.ts';

/** The client as it is now. */
export interface ClientState {
  client: Client;
  config: ConfigFile;
  entry: ServerEntry;
  /** What its server would start with. The shell's variables are left out, as a desktop app does not have them. */
  settings: Settings;
  settingsFor: SettingsFor;
}

export interface SetupPlan {
  entryName: string;
  entry: ConfigTable;
  /** The lines of settings.env that change. */
  changes: Variables;
  /** The policy comes first, so that no entry is ever there without it. */
  files: [settings: FileEdit, config: FileEdit];
  launch: Launch;
  settings: Settings;
  notes: string[];
}

export function clientStateOf(client: Client, path: string | undefined, settingsFor: SettingsFor): ClientState {
  const config = new ConfigFile(client, path);
  const entry = findEntry(config);
  const { APPLE_EVENTS_HOME, XDG_DATA_HOME } = process.env;
  // The client may not have these variables, and would then miss settings.env. An entry that exists keeps its data
  // folder.
  if (!entry.table && (APPLE_EVENTS_HOME || XDG_DATA_HOME))
    entry.env.APPLE_EVENTS_HOME = settingsFor({}, { APPLE_EVENTS_HOME }).home;
  return { client, config, entry, settings: settingsFor(entry.flags, { ...entry.env }), settingsFor };
}

function liftsLimits({ mode }: Choices): boolean {
  return mode === 'read-write' || mode === 'confirm';
}

/** The variables that the choices set. A switch that is off already is not written as off. */
function policyVariables(choices: Choices, current: Variables): Variables {
  const variables: Variables = {};
  const setSwitch = (name: string, isOn: boolean | undefined): void => {
    if (isOn || (isOn === false && current[name])) variables[name] = String(isOn);
  };
  if (choices.apps) variables.APPLE_EVENTS_APPS = listText(choices.apps);
  for (const app of APP_NAMES) {
    const names = choices.allowlists[app];
    if (names) variables[APPS[app].settings.allowlistVariable] = listText(names);
  }
  setSwitch('APPLE_EVENTS_PRIVATE', choices.isPrivate);
  const { mode } = choices;
  setSwitch('APPLE_EVENTS_CONFIRM_WRITES', choices.confirm ?? (liftsLimits(choices) ? mode === 'confirm' : undefined));
  // This covers apps that are off too, so that switching one on later opens no writes.
  for (const app of APP_NAMES)
    setSwitch(`${app.toUpperCase()}_READ_ONLY`, choices.readOnly ?? (mode && mode === 'read-only'));
  return variables;
}

/** A flag is removed from the entry only if the choices lift what it imposes. */
function flagsAfter(flags: Flags, choices: Choices): Flags {
  return {
    private: flags.private && choices.isPrivate !== false,
    readOnly: flags.readOnly && !liftsLimits(choices),
    requireWriteConfirmation: flags.requireWriteConfirmation && choices.mode !== 'read-write',
    allow: choices.allow ?? flags.allow,
  };
}

function wordsFor(flags: Flags): string[] {
  const kinds = flags.allow?.filter(Boolean).join(',');
  return [
    flags.private && '--private',
    flags.readOnly && '--read-only',
    flags.requireWriteConfirmation && '--require-write-confirmation',
    kinds && `--allow=${kinds}`,
  ].flatMap((word) => word || []);
}

function definedOnly(variables: Variables): Variables {
  return Object.fromEntries(Object.entries(variables).filter(([, value]) => value !== undefined));
}

/** Refuses choices under which the server would start without what was asked for. */
function requireWorkable(choices: Choices, { policy, notices, logins: variables }: Settings): void {
  const refuse = (reason: string): AppError => new AppError('invalid_input', `${reason} Nothing was changed.`);
  const theirs = readList(variables(), 'MAC_ORGANISER_APPS')?.map((app) => app.toLowerCase());
  const advice = 'Remove it from the entry or settings.env, and name the apps with --apps.';
  if (choices.isPrivate === false && policy.isPrivate)
    throw refuse(`MAC_ORGANISER_APPS keeps private mode on. ${advice}`);
  const barred = theirs && choices.apps?.find((app) => !theirs.includes(app.toLowerCase()));
  if (barred) throw refuse(`MAC_ORGANISER_APPS keeps the ${barred} app off. ${advice}`);
  const named = choices.apps || choices.isPrivate ? readList(variables(), 'APPLE_EVENTS_APPS') : [];
  const wanted = APP_NAMES.filter((app) => named?.some((name) => name.toLowerCase() === app));
  const off = wanted.find((app) => !policy.apps[app] && !variables()[APPS[app].settings.allowlistVariable]);
  if (off) throw refuse(`The ${off} app needs --${APPS[off].settings.allowlistNoun} to name what it may see.`);
  if (Object.keys(policy.apps).length === 0) throw refuse('No app would be on. Name some with --apps.');
  if (choices.stores.reminders && notices.includes(NO_ICLOUD_REMINDERS)) throw refuse(NO_ICLOUD_REMINDERS);
  if (choices.appleId !== undefined && !APPLE_ID.test(choices.appleId))
    throw refuse('--apple-id takes the address of the Apple ID, and never its password.');
}

function notesOn({ config, entry }: ClientState, choices: Choices, settings: Settings, ownEnv: ConfigTable): string[] {
  const inShell = [...VARIABLE_NAMES].filter(
    (name) => process.env[name] && process.env[name] !== settings.logins()[name],
  );
  const overriding = APP_NAMES.map((app) => APPS[app].settings.allowlistVariable).filter((name) => name in ownEnv);
  const isOtherHome = entry.table && process.env.APPLE_EVENTS_HOME && process.env.APPLE_EVENTS_HOME !== settings.home;
  return [
    ...predecessors(config, entry.name).map(
      (name) =>
        `${quote(name)} runs mcp-server-apple-events. Remove that entry: with both, the assistant sees two sets of the same tools, and that one ignores this policy.`,
    ),
    ...APP_NAMES.filter((app) => choices.allowlists[app] && !settings.policy.apps[app]).map(
      (app) => `--${APPS[app].settings.allowlistNoun} has no effect until --apps names ${app}.`,
    ),
    overriding.length > 0 && `The entry sets ${overriding.join(', ')} itself, which wins over settings.env.`,
    inShell.length > 0 &&
      `This shell sets ${inShell.join(', ')}. Setup does not copy that, and a desktop app will not see it.`,
    isOtherHome && `The entry keeps its data folder, ${settings.home}, whatever APPLE_EVENTS_HOME says in this shell.`,
  ].flatMap((note) => note || []);
}

export function planFor(state: ClientState, choices: Choices): SetupPlan {
  const { client, config, entry, settingsFor } = state;
  const { home } = state.settings;
  const asked = policyVariables(choices, state.settings.logins());
  const inFile = settingsFor({}, { APPLE_EVENTS_HOME: home }).logins();
  const changes = Object.fromEntries(Object.entries(asked).filter(([name, value]) => inFile[name] !== value));

  const forClient = definedOnly({
    REMINDERS_STORE: choices.stores.reminders,
    CALENDAR_STORE: choices.stores.calendar,
    ICLOUD_APPLE_ID: choices.appleId,
    APPLE_EVENTS_GRANT: choices.grant || undefined,
  });
  const dropped: Variables = choices.grant === false ? { APPLE_EVENTS_GRANT: undefined } : {};
  // The entry's own value would win over the one just asked for.
  const ownVariables = entry.table?.[client.variables];
  const kept = Object.entries({ ...entry.env, ...Object(ownVariables) }).filter(
    ([name]) => !(name in asked || name in dropped),
  );
  const env = { ...Object.fromEntries(kept), ...forClient };
  const words = wordsFor(flagsAfter(entry.flags, choices));
  const flags = serverFlags(words) ?? {};
  const settings = settingsFor(flags, { ...entry.env, ...asked, ...dropped, ...forClient });
  requireWorkable(choices, settings);

  const launch = launchOf(settings, client);
  const flagWords = words.join() === wordsFor(entry.flags).join() ? entry.flagWords : words;
  const args = [launch.script, ...flagWords];
  const table = {
    ...(entry.table ?? client.fixed),
    ...(client.joinsCommand ? { command: [launch.node, ...args] } : { command: launch.node, args }),
    ...((ownVariables !== undefined || Object.keys(env).length > 0) && { [client.variables]: env }),
  };
  return {
    entryName: entry.name,
    entry: table,
    changes,
    files: [editSettings(join(home, 'settings.env'), changes), config.withEntry(entry.name, table)],
    launch,
    settings,
    notes: [...settings.notices, ...launch.notes, ...notesOn(state, choices, settings, env)],
  };
}
