import { quote } from '../errors.ts';
import { APP_NAMES, type AppName, type AppPolicy, CONSENT_KINDS, type ConsentKind, type Policy } from './policy.ts';
import { ALLOWLIST_VARIABLES, invalidSetting, readCount, readList, readSwitch, type Variables } from './variables.ts';

export interface Flags {
  private?: boolean;
  readOnly?: boolean;
  requireWriteConfirmation?: boolean;
  allow?: string[];
}

const DETAIL_VARIABLES: Partial<Record<AppName, string>> = {
  reminders: 'REMINDERS_ALLOW_NOTES',
  calendar: 'CALENDAR_ALLOW_DETAILS',
};

function oneOf<Name extends string>(names: readonly Name[], value: string, setting: string): Name {
  const name = names.find((known) => known === value.toLowerCase());
  if (!name) throw invalidSetting(`${setting} takes ${names.join(', ')}; not ${quote(value)}.`);
  return name;
}

function readApps(variables: Variables, isPrivate: boolean): AppName[] {
  const [ours, theirs] = ['APPLE_EVENTS_APPS', 'MAC_ORGANISER_APPS'].map((name) =>
    readList(variables, name)?.map((app) => oneOf(APP_NAMES, app, name)),
  );
  if (ours && theirs) return ours.filter((app) => theirs.includes(app));
  return ours ?? theirs ?? (isPrivate ? [] : ['reminders', 'calendar']);
}

function readAppPolicy(variables: Variables, app: AppName, isPrivate: boolean, flags: Flags): AppPolicy {
  const prefix = app.toUpperCase();
  const entries = readList(variables, ALLOWLIST_VARIABLES[app]);
  if (app === 'shortcuts' && entries?.includes('*')) {
    throw invalidSetting('SHORTCUTS_NAMES cannot be *, because a shortcut can do anything. Name each one.');
  }
  const detailVariable = DETAIL_VARIABLES[app];
  return {
    allowlist: entries?.includes('*') ? undefined : entries,
    readOnly: readSwitch(variables, `${prefix}_READ_ONLY`) === true || flags.readOnly === true,
    allowDelete: readSwitch(variables, `${prefix}_ALLOW_DELETE`) ?? !isPrivate,
    details: detailVariable ? (readSwitch(variables, detailVariable) ?? !isPrivate) : true,
    maxResults:
      readCount(variables, `${prefix}_MAX_RESULTS`, 1) ?? (isPrivate ? 50 : 500) * (app === 'calendar' ? 2 : 1),
  };
}

/** `notices` say why an app that was asked for is off. */
export function readPolicy(variables: Variables, flags: Flags): { policy: Policy; notices: string[] } {
  const isPrivate =
    readSwitch(variables, 'APPLE_EVENTS_PRIVATE') === true ||
    flags.private === true ||
    variables.MAC_ORGANISER_APPS !== undefined;
  const wanted = readApps(variables, isPrivate);
  const notices = wanted.length === 0 ? ['No app is on. Name some in APPLE_EVENTS_APPS.'] : [];
  const apps: Policy['apps'] = {};
  for (const app of APP_NAMES) {
    const rules = readAppPolicy(variables, app, isPrivate, flags);
    if (!wanted.includes(app)) continue;
    const needsAllowlist = app !== 'reminders' && (app !== 'calendar' || isPrivate);
    const variable = ALLOWLIST_VARIABLES[app];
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
    notesMaxChars: readCount(variables, 'NOTES_MAX_CHARS', 1) ?? 20_000,
    historyDays: readCount(variables, 'APPLE_EVENTS_HISTORY_DAYS', 0) ?? 30,
  };
  return { policy, notices };
}
