import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { quote } from '../errors.ts';
import type { SettingsByApp } from './app-settings.ts';
import { type CalDavChoice, isICloud, NO_ICLOUD_REMINDERS, readCalDav } from './caldav.ts';
import type { Policy } from './policy.ts';
import { type Flags, readPolicy } from './read-policy.ts';
import { invalidSetting, readVariables, type Variables } from './variables.ts';

export const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

export type StoreChoice =
  { kind: 'eventkit' } | { kind: 'scripted' } | { kind: 'local'; root: string; ownsRoot: boolean } | CalDavChoice;

export interface Settings {
  policy: Policy;
  /** What each app's settings are called. */
  apps: SettingsByApp;
  /** The data folder: settings, journal, lock and the local store. */
  home: string;
  /** Where Apple's apps keep their databases. */
  library: string;
  stores: { reminders: StoreChoice; calendar: StoreChoice };
  helper: { helperPath?: string; grant?: string; packageRoot: string; timeoutMs: number; binaryHash?: string };
  /**
   * The variables that hold logins. It is a function so that nothing which hashes, stores or prints the settings can
   * reach a password.
   */
  logins(): Variables;
  logLevel: LogLevel;
  /** Things to say on stderr at start. */
  notices: string[];
}

const DEFAULT_TIMEOUT_MS = 30_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A client's configuration file has no shell to expand `~`. */
function expandHome(path: string): string {
  return path.replace(/^~(?=\/|$)/, () => homedir());
}

function readStore(variables: Variables, override: string, home: string): StoreChoice {
  const name = variables[override] ? override : 'APPLE_EVENTS_STORE';
  const value = expandHome(variables[name] ?? (process.platform === 'darwin' ? 'eventkit' : 'local'));
  if (value === 'eventkit') return { kind: 'eventkit' };
  if (value === 'scripted') return { kind: 'scripted' };
  if (value === 'local') return { kind: 'local', root: join(home, 'store'), ownsRoot: true };
  if (isAbsolute(value)) return { kind: 'local', root: resolve(value), ownsRoot: false };
  const server = readCalDav(name, value);
  if (server) return server;
  throw invalidSetting(
    `${name} must be eventkit, scripted, icloud, the URL of a CalDAV server, local or the absolute path of a vdir.`,
  );
}

/** A bad value falls back to the default, as it does in mcp-server-apple-events. */
function readTimeout(value: string | undefined, notices: string[]): number {
  if (value === undefined) return DEFAULT_TIMEOUT_MS;
  const milliseconds = /^[\d_]+$/.test(value) ? Number(value.replaceAll('_', '')) : 0;
  if (milliseconds > 0) return Math.min(milliseconds, LONGEST_TIMER_MS);
  notices.push(`EVENTKIT_CLI_TIMEOUT_MS is not a positive whole number; using ${DEFAULT_TIMEOUT_MS}.`);
  return DEFAULT_TIMEOUT_MS;
}

function readLogLevel(value = 'warn'): LogLevel {
  const level = LOG_LEVELS.find((known) => known === value.toLowerCase());
  if (!level) throw invalidSetting(`LOG_LEVEL takes ${LOG_LEVELS.join(', ')}; not ${quote(value)}.`);
  return level;
}

export function readSettings(apps: SettingsByApp, flags: Flags, environment: Variables, packageRoot: string): Settings {
  const home = resolve(expandHome(environment.APPLE_EVENTS_HOME || envPaths('apple-events-mcp', { suffix: '' }).data));
  const variables = readVariables(environment, home, apps);
  const { policy, notices } = readPolicy(variables, flags, apps);
  // The helper reads this variable itself, from the environment that it inherits.
  if (variables.EVENT_PERMISSION_TIMEOUT_MS)
    environment.EVENT_PERMISSION_TIMEOUT_MS = variables.EVENT_PERMISSION_TIMEOUT_MS;
  const reminders = readStore(variables, 'REMINDERS_STORE', home);
  if (policy.apps.reminders && reminders.kind === 'caldav' && isICloud(new URL(reminders.url)))
    notices.push(NO_ICLOUD_REMINDERS);
  return {
    policy,
    apps,
    home,
    library: resolve(expandHome(variables.APPLE_EVENTS_LIBRARY ?? '~/Library')),
    stores: {
      reminders,
      calendar: readStore(variables, 'CALENDAR_STORE', home),
    },
    helper: {
      helperPath: variables.APPLE_EVENTS_HELPER && resolve(expandHome(variables.APPLE_EVENTS_HELPER)),
      grant: variables.APPLE_EVENTS_GRANT && resolve(expandHome(variables.APPLE_EVENTS_GRANT)),
      packageRoot,
      timeoutMs: readTimeout(variables.EVENTKIT_CLI_TIMEOUT_MS, notices),
      binaryHash: variables.SWIFT_BINARY_HASH,
    },
    logins: () => variables,
    logLevel: readLogLevel(variables.LOG_LEVEL),
    notices,
  };
}
