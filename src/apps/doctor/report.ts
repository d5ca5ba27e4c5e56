/** The report behind `doctor` and the `doctor://report` resource. Making it changes nothing and raises no prompt. */

import { homedir } from 'node:os';
import { PRODUCT } from '../../core/product.ts';
import { NO_ICLOUD_REMINDERS } from '../../core/settings/caldav.ts';
import { APP_NAMES, type AppName, isStoreApp } from '../../core/settings/policy.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { Context } from '../../core/tools/definition.ts';
import { diskAccessGrantee } from '../../macos/disk-access.ts';
import { type Check, failedCheck, pane } from '../definition/check.ts';
import { APPS } from '../definitions.ts';
import { checkEventKit } from './eventkit.ts';
import { checkGrants } from './grants.ts';
import { type PolicySummary, summarizePolicy } from './policy.ts';
import { checkHome, checkNode, checkZoneData } from './system.ts';

export interface DoctorReport {
  product: string;
  /** False if something that is on cannot work. */
  ok: boolean;
  checks: Check[];
  /** Absent when the settings cannot be read. */
  policy?: PolicySummary;
}

function noticeChecks({ notices }: Settings): Check[] {
  return notices
    .filter((notice) => notice !== NO_ICLOUD_REMINDERS)
    .map((message) => ({ name: 'settings', status: message.includes('TIMEOUT') ? 'warning' : 'failed', message }));
}

function hostChecks(named: string | undefined): Check[] {
  const host = named ?? (process.platform === 'darwin' ? diskAccessGrantee() : undefined);
  const message = `macOS holds ${host} responsible. Under another app, the permissions can differ.`;
  return host ? [{ name: 'host', status: 'ok', message }] : [];
}

function automationChecks({ policy, stores }: Settings, apps: AppName[]): Check[] {
  const isScripted = (app: AppName): boolean =>
    isStoreApp(app) ? stores[app].kind === 'scripted' : app !== 'shortcuts';
  const names = apps.filter((app) => isScripted(app) && !policy.apps[app]?.readOnly).join(', ');
  if (!names) return [];
  const name = 'automation';
  if (process.platform !== 'darwin') return [{ name, status: 'warning', message: `Writing to ${names} needs a Mac.` }];
  const message = `Writing to ${names} needs the Automation permission, for which macOS asks at the first write.`;
  return [{ name, status: 'unchecked', message, link: pane('Automation') }];
}

async function checksUnder(settings: Settings): Promise<Check[]> {
  const apps = APP_NAMES.filter((app) => settings.policy.apps[app]);
  const onEventKit = apps.filter(isStoreApp).filter((app) => settings.stores[app].kind === 'eventkit');
  const eventKit = onEventKit.length > 0 ? await checkEventKit(settings.helper, onEventKit) : undefined;
  const { policy } = settings;
  const context: Context = { settings, policy, now: Date.now(), newToken: () => '', warn() {}, fromCommandLine: false };
  const checkOne = (app: AppName): Promise<Check[]> =>
    APPS[app].check(context, eventKit?.granted.some((each) => each === app) === true);
  const perApp = await Promise.all(apps.map((app) => checkOne(app).catch((error) => [failedCheck(app, error)])));
  return [
    checkHome(settings),
    ...noticeChecks(settings),
    ...hostChecks(eventKit?.host),
    ...(eventKit?.checks ?? []),
    ...(await checkGrants(settings, onEventKit)),
    ...perApp.flat(),
    ...automationChecks(settings, apps),
  ];
}

/** People paste the report into bug reports, and their home folder holds their name. */
export function withoutUserName(check: Check): Check {
  return { ...check, message: check.message.replaceAll(`${homedir()}/`, '~/') };
}

export async function makeReport(readSettings: () => Settings): Promise<DoctorReport> {
  const zone = checkZoneData();
  let policy: PolicySummary | undefined;
  let rest: Check[];
  try {
    const settings = readSettings();
    policy = summarizePolicy(settings);
    rest = await checksUnder(settings);
  } catch (error) {
    rest = [failedCheck('settings', error)];
  }
  const checks = [checkNode(), await zone, ...rest].map(withoutUserName);
  const ok = checks.every(({ status }) => status !== 'failed');
  return { product: `${PRODUCT.name} ${PRODUCT.version}`, ok, checks, policy };
}
