import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AppError, quote, systemCode } from '../errors.ts';
import { APP_NAMES, type AppName } from './policy.ts';

export const ALLOWLIST_VARIABLES: Record<AppName, string> = {
  reminders: 'REMINDERS_LISTS',
  calendar: 'CALENDAR_CALENDARS',
  notes: 'NOTES_FOLDERS',
  mail: 'MAIL_MAILBOXES',
  contacts: 'CONTACTS_GROUPS',
  shortcuts: 'SHORTCUTS_NAMES',
};

/** For these, an empty value means "none". For the rest it means "not set". */
const LISTS = new Set(['APPLE_EVENTS_APPS', 'MAC_ORGANISER_APPS', ...Object.values(ALLOWLIST_VARIABLES)]);

export const VARIABLE_NAMES = new Set([
  ...LISTS,
  ...APP_NAMES.flatMap((app) => [`${app.toUpperCase()}_READ_ONLY`, `${app.toUpperCase()}_MAX_RESULTS`]),
  'APPLE_EVENTS_PRIVATE',
  'APPLE_EVENTS_CONFIRM_WRITES',
  'APPLE_EVENTS_STORE',
  'REMINDERS_STORE',
  'CALENDAR_STORE',
  'REMINDERS_ALLOW_NOTES',
  'CALENDAR_ALLOW_DETAILS',
  'REMINDERS_ALLOW_DELETE',
  'CALENDAR_ALLOW_DELETE',
  'NOTES_MAX_CHARS',
  'APPLE_EVENTS_HELPER',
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
]);

export type Variables = Record<string, string | undefined>;

export function invalidSetting(message: string): AppError {
  return new AppError('invalid_setting', message);
}

export const ASSIGNMENT = /^(?:export\s+)?(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^"'].*?)??)(?:\s+#(?:\s.*)?)?$/;

/** Stricter than dotenv, which skips lines it cannot read and cuts `Work #2` to `Work`: either would widen a policy. */
function parseSettingsFile(text: string, path: string): Variables {
  const variables: Variables = {};
  for (const [index, line] of text
    .split(/\r\n|\r|\n/)
    .map((raw) => raw.trim())
    .entries()) {
    if (line === '' || line.startsWith('#')) continue;
    const where = `${path}, line ${index + 1}`;
    const [, name, double, single, bare] = ASSIGNMENT.exec(line) ?? [];
    if (!name) throw invalidSetting(`${where}: expected NAME=value, in a UTF-8 text file.`);
    if (!VARIABLE_NAMES.has(name))
      throw invalidSetting(`${where}: ${quote(name)} is not a setting. See docs/configuration.md.`);
    if (name in variables) throw invalidSetting(`${where}: ${name} is set twice. Keep one.`);
    variables[name] = double ?? single ?? bare ?? '';
  }
  return variables;
}

function readSettingsFile(home: string): Variables {
  const path = join(home, 'settings.env');
  try {
    return parseSettingsFile(readFileSync(path, 'utf8'), path);
  } catch (error) {
    const code = systemCode(error);
    if (code === 'ENOENT') return {};
    throw code ? invalidSetting(`${path} cannot be read (${code}). Fix its permissions or remove it.`) : error;
  }
}

/** The environment, with `settings.env` supplying what it does not set. */
export function readVariables(environment: Variables, home: string): Variables {
  const file = readSettingsFile(home);
  const variables: Variables = {};
  for (const name of VARIABLE_NAMES) {
    variables[name] = [environment[name], file[name]]
      .find((value) => (LISTS.has(name) ? value !== undefined : value?.trim()))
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

/** Comma-separated, or a JSON array for names that hold a comma. */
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
