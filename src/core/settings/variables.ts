import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AppError, quote, systemCode } from '../errors.ts';
import type { SettingsByApp } from './app-settings.ts';
import { APP_NAMES } from './policy.ts';

const GENERAL_VARIABLES = [
  'APPLE_EVENTS_PRIVATE',
  'APPLE_EVENTS_CONFIRM_WRITES',
  'APPLE_EVENTS_DIALOGS',
  'APPLE_EVENTS_STORE',
  'REMINDERS_STORE',
  'CALENDAR_STORE',
  'NOTES_MAX_CHARS',
  'APPLE_EVENTS_HELPER',
  'APPLE_EVENTS_GRANT',
  'APPLE_EVENTS_LIBRARY',
  'APPLE_EVENTS_HISTORY_DAYS',
  'LOG_LEVEL',
  'EVENTKIT_CLI_TIMEOUT_MS',
  'EVENT_PERMISSION_TIMEOUT_MS',
  'SWIFT_BINARY_HASH',
  'ICLOUD_APPLE_ID',
  'ICLOUD_APP_PASSWORD',
  'CALDAV_USERNAME',
  'CALDAV_PASSWORD',
];

/** The variables for which an empty value means "none". For the rest it means "not set". */
function listVariables(apps: SettingsByApp): string[] {
  return ['APPLE_EVENTS_APPS', 'MAC_ORGANISER_APPS', ...APP_NAMES.map((app) => apps[app].settings.allowlistVariable)];
}

export function variableNames(apps: SettingsByApp): Set<string> {
  const ofApps = APP_NAMES.flatMap((app) => {
    const { detailsVariable, deleteVariable } = apps[app].settings;
    return [`${app.toUpperCase()}_READ_ONLY`, `${app.toUpperCase()}_MAX_RESULTS`, detailsVariable, deleteVariable];
  });
  return new Set([...listVariables(apps), ...ofApps.filter((name) => name !== undefined), ...GENERAL_VARIABLES]);
}

export type Variables = Record<string, string | undefined>;

export function invalidSetting(message: string): AppError {
  return new AppError('invalid_setting', message);
}

export const ASSIGNMENT = /^(?:export\s+)?(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^"'].*?)??)(?:\s+#(?:\s.*)?)?$/;

/** Stricter than dotenv, which skips lines it cannot read and cuts `Work #2` to `Work`: either would widen a policy. */
function parseSettingsFile(text: string, path: string, names: Set<string>): Variables {
  const variables: Variables = {};
  for (const [index, line] of text
    .split(/\r\n|\r|\n/)
    .map((raw) => raw.trim())
    .entries()) {
    if (line === '' || line.startsWith('#')) continue;
    const where = `${path}, line ${index + 1}`;
    const [, name, double, single, bare] = ASSIGNMENT.exec(line) ?? [];
    if (!name) throw invalidSetting(`${where}: expected NAME=value, in a UTF-8 text file.`);
    if (!names.has(name))
      throw invalidSetting(`${where}: ${quote(name)} is not a setting. See docs/reference/configuration.md.`);
    if (name in variables) throw invalidSetting(`${where}: ${name} is set twice. Keep one.`);
    variables[name] = double ?? single ?? bare ?? '';
  }
  return variables;
}

function readSettingsFile(home: string, names: Set<string>): Variables {
  const path = join(home, 'settings.env');
  try {
    return parseSettingsFile(readFileSync(path, 'utf8'), path, names);
  } catch (error) {
    const code = systemCode(error);
    if (code === 'ENOENT') return {};
    throw code ? invalidSetting(`${path} cannot be read (${code}). Fix its permissions or remove it.`) : error;
  }
}

/** The environment, with `settings.env` supplying what it does not set. */
export function readVariables(environment: Variables, home: string, apps: SettingsByApp): Variables {
  const [names, lists] = [variableNames(apps), listVariables(apps)];
  const file = readSettingsFile(home, names);
  const variables: Variables = {};
  for (const name of names) {
    variables[name] = [environment[name], file[name]]
      .find((value) => (lists.includes(name) ? value !== undefined : value?.trim()))
      ?.trim();
  }
  return variables;
}

export function readSwitch(variables: Variables, name: string): boolean | undefined {
  const value = variables[name];
  if (value === undefined) return undefined;
  if (/^(1|true|yes)$/i.test(value)) return true;
  if (/^(0|false|no)$/i.test(value)) return false;
  throw invalidSetting(`${name} must be 1, true, yes, 0, false or no, not ${quote(value)}.`);
}

export function readCount(variables: Variables, name: string, least: number): number | undefined {
  const value = variables[name];
  if (value === undefined) return undefined;
  if (/^\d{1,9}$/.test(value) && Number(value) >= least) return Number(value);
  throw invalidSetting(`${name} must be a whole number of at least ${least}, not ${quote(value)}.`);
}

/** A list is comma-separated, or a JSON array for names that hold a comma. */
export function readList(variables: Variables, name: string): string[] | undefined {
  const value = variables[name];
  if (value === undefined) return undefined;
  if (!/^\[\s*["\]]/.test(value))
    return value
      .split(',')
      .map((entry) => entry.trim())
      .filter(Boolean);
  try {
    return (JSON.parse(value) as unknown[]).map(String);
  } catch {
    throw invalidSetting(`${name} starts like a JSON array but is not one.`);
  }
}
