/** What to say about a host that macOS denies EventKit, and about the routes around that. */

import { realpathSync } from 'node:fs';
import { shellWord } from '../../core/own-command.ts';
import { isICloud } from '../../core/settings/caldav.ts';
import type { StoreApp } from '../../core/settings/policy.ts';
import { STORE_APPS } from '../../core/settings/policy.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { KEYCHAIN_SERVICE } from '../../stores/caldav/login.ts';
import { grantCommand } from '../../stores/eventkit/helper/host-apps.ts';
import { programIn } from '../../stores/eventkit/helper/sealed-copy.ts';
import type { Client } from './clients.ts';

export const ROUTES = {
  icloud: 'iCloud calendars over the network, with an app-specific password',
  scripted: 'slower, cannot edit one occurrence, and needs Full Disk Access, which opens all your files to the host',
};

export function eventKitApps({ policy, stores }: Settings): StoreApp[] {
  return STORE_APPS.filter((app) => policy.apps[app] && stores[app].kind === 'eventkit');
}

/** The apps that are on, use EventKit, and may not get it under this client. */
export function deniedApps({ denial }: Client, settings: Settings): StoreApp[] {
  return settings.helper.grant ? [] : eventKitApps(settings).filter((app) => denial?.apps.includes(app));
}

/** The routes that need no grant, as lines to add to a message. */
export function otherRoutes(apps: StoreApp[]): string {
  if (apps.length === 0) return '';
  return [
    '\nTo do without a grant, run setup with --no-grant and:',
    ...(apps.includes('calendar') ? [`  --calendar-store icloud --apple-id ADDRESS: ${ROUTES.icloud}`] : []),
    `  ${apps.map((app) => `--${app}-store scripted`).join(' ')}: ${ROUTES.scripted}`,
  ].join('\n');
}

export function grantOffer({ title }: Client): string {
  return `Setup can have macOS give that permission to a copy of this server's helper instead. The copy serves only programs that the ${title} app starts, and --no-grant takes the permission back.`;
}

export function denialWarning(client: Client, settings: Settings, offersGrant: boolean): string[] {
  const apps = deniedApps(client, settings);
  if (apps.length === 0) return [];
  const offer = `\n${grantOffer(client)} For that, run:\n  ${grantCommand(client.name)}`;
  return [`${client.denial?.report}${offersGrant ? offer : ''}${otherRoutes(apps)}`];
}

/** What only the user can do: setup never handles a password, and macOS never prompts for Full Disk Access. */
export function stepsFor(client: Client, { policy, stores, logins, helper }: Settings): string[] {
  const { ICLOUD_APPLE_ID, ICLOUD_APP_PASSWORD, CALDAV_USERNAME, CALDAV_PASSWORD } = logins();
  const used = STORE_APPS.filter((app) => policy.apps[app]).map((app) => stores[app]);
  const servers = used.flatMap((store) => (store.kind === 'caldav' ? new URL(store.url) : []));
  const host =
    client.name === 'claude-desktop' ? realpathSync(process.execPath) : `the app in which ${client.title} runs`;
  const readsDatabases = policy.apps.notes || policy.apps.mail || used.some(({ kind }) => kind === 'scripted');
  return [
    servers.some(isICloud) && !ICLOUD_APPLE_ID && 'Run setup again with --apple-id, which the icloud store needs.',
    servers.some(isICloud) &&
      !ICLOUD_APP_PASSWORD &&
      `Unless you have, make an app-specific password at account.apple.com, and put it in the Keychain:\n  security add-generic-password -U -s ${KEYCHAIN_SERVICE} -a ${shellWord(ICLOUD_APPLE_ID ?? 'ADDRESS')} -w`,
    !servers.every(isICloud) &&
      !(CALDAV_USERNAME && CALDAV_PASSWORD) &&
      'Add CALDAV_USERNAME and CALDAV_PASSWORD to settings.env.',
    readsDatabases &&
      `Add ${host} in System Settings > Privacy & Security > Full Disk Access. That opens all your files to everything that it runs.`,
    helper.grant &&
      helper.binaryHash &&
      `Add the SHA-256 of ${programIn(helper.grant)} to SWIFT_BINARY_HASH, after a comma.`,
    client.lastStep,
  ].flatMap((step) => step || []);
}
