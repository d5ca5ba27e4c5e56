import { quote } from '../errors.ts';
import type { AppSettings, SettingsByApp } from './app-settings.ts';
import { APP_NAMES, type AppName, type AppPolicy, CONSENT_KINDS, type ConsentKind, type Policy } from './policy.ts';
import { invalidSetting, readCount, readList, readSwitch, type Variables } from './variables.ts';

export interface Flags {
  private?: boolean;
  readOnly?: boolean;
  requireWriteConfirmation?: boolean;
  allow?: string[];
}

function oneOf<Name extends string>(names: readonly Name[], value: string, setting: string): Name {
  const name = names.find((known) => known === value.toLowerCase());
  if (!name) throw invalidSetting(`${setting} takes ${names.join(', ')}; not ${quote(value)}.`);
  return name;
}

function readApps(variables: Variables, isPrivate: boolean, known: SettingsByApp): AppName[] {
  const [ours, theirs] = ['APPLE_EVENTS_APPS', 'MAC_ORGANISER_APPS'].map((name) =>
    readList(variables, name)?.map((app) => oneOf(APP_NAMES, app, name)),
  );
  if (ours && theirs) return ours.filter((app) => theirs.includes(app));
  return (
    ours ?? theirs ?? (isPrivate ? [] : APP_NAMES.filter((app) => known[app].settings.needsAllowlist !== 'always'))
  );
}

function readAppPolicy(
  variables: Variables,
  app: AppName,
  settings: AppSettings,
  isPrivate: boolean,
  flags: Flags,
): AppPolicy {
  const { allowlistVariable, whyNotAll, detailsVariable, deleteVariable, maxResults = 500 } = settings;
  const prefix = app.toUpperCase();
  const entries = readList(variables, allowlistVariable);
  if (whyNotAll && entries?.includes('*'))
    throw invalidSetting(`${allowlistVariable} cannot be *, because ${whyNotAll}. Name each one.`);
  return {
    allowlist: entries?.includes('*') ? undefined : entries,
    readOnly: readSwitch(variables, `${prefix}_READ_ONLY`) === true || flags.readOnly === true,
    allowDelete: (deleteVariable ? readSwitch(variables, deleteVariable) : undefined) ?? !isPrivate,
    details: detailsVariable ? (readSwitch(variables, detailsVariable) ?? !isPrivate) : true,
    maxResults: readCount(variables, `${prefix}_MAX_RESULTS`, 1) ?? (isPrivate ? maxResults / 10 : maxResults),
  };
}

/** `notices` say why an app that was asked for is off. */
export function readPolicy(
  variables: Variables,
  flags: Flags,
  known: SettingsByApp,
): { policy: Policy; notices: string[] } {
  const isPrivate =
    readSwitch(variables, 'APPLE_EVENTS_PRIVATE') === true ||
    flags.private === true ||
    variables.MAC_ORGANISER_APPS !== undefined;
  const wanted = readApps(variables, isPrivate, known);
  const notices = wanted.length === 0 ? ['No app is on. Name some in APPLE_EVENTS_APPS.'] : [];
  const apps: Policy['apps'] = {};
  for (const app of APP_NAMES) {
    const { settings } = known[app];
    const rules = readAppPolicy(variables, app, settings, isPrivate, flags);
    if (!wanted.includes(app)) continue;
    const needsAllowlist = settings.needsAllowlist === 'always' || (isPrivate && settings.needsAllowlist !== 'never');
    const variable = settings.allowlistVariable;
    if (needsAllowlist && !variables[variable])
      notices.push(`The ${app} app stays off until ${variable} names what it may see.`);
    else apps[app] = rules;
  }
  const kinds = Object.keys(CONSENT_KINDS) as ConsentKind[];
  const policy: Policy = {
    isPrivate,
    apps,
    consented: (flags.allow ?? [])
      .flatMap((list) => list.split(','))
      .map((kind) => oneOf(kinds, kind.trim(), '--allow')),
    confirmEveryWrite: readSwitch(variables, 'APPLE_EVENTS_CONFIRM_WRITES') || flags.requireWriteConfirmation === true,
    dialogs: readSwitch(variables, 'APPLE_EVENTS_DIALOGS') ?? true,
    notesMaxChars: readCount(variables, 'NOTES_MAX_CHARS', 1) ?? 20_000,
    historyDays: readCount(variables, 'APPLE_EVENTS_HISTORY_DAYS', 0) ?? 30,
  };
  return { policy, notices };
}
