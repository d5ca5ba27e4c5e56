import { isICloud } from '../../core/settings/caldav.ts';
import { invalidSetting, type Variables } from '../../core/settings/variables.ts';
import { keychainPassword } from '../../macos/keychain.ts';

export const KEYCHAIN_SERVICE = 'icloud-caldav-mcp';

async function iCloudLogin({ ICLOUD_APPLE_ID: user, ICLOUD_APP_PASSWORD: given }: Variables): Promise<string> {
  if (!user) throw invalidSetting('The iCloud store needs ICLOUD_APPLE_ID. See docs/guides/caldav.md.');
  const password = given ?? (await keychainPassword(KEYCHAIN_SERVICE, user));
  if (password) return `${user}:${password}`;
  throw invalidSetting(
    `The iCloud store needs an app-specific password: in ICLOUD_APP_PASSWORD, or in a Keychain item "${KEYCHAIN_SERVICE}" for that Apple ID that this program may read. See docs/guides/caldav.md.`,
  );
}

function serverLogin({ CALDAV_USERNAME: user, CALDAV_PASSWORD: password }: Variables): string {
  if (user && password) return `${user}:${password}`;
  throw invalidSetting('A CalDAV store needs CALDAV_USERNAME and CALDAV_PASSWORD. See docs/guides/caldav.md.');
}

/** The Authorization header. Neither kind of server is ever given the other's login. */
export async function authorization(server: URL, variables: Variables): Promise<string> {
  const login = isICloud(server) ? await iCloudLogin(variables) : serverLogin(variables);
  return `Basic ${Buffer.from(login).toString('base64')}`;
}

export function loginAdvice(server: URL): string {
  return isICloud(server)
    ? 'Check ICLOUD_APPLE_ID and the app-specific password, which a change of the main password revokes.'
    : 'Check CALDAV_USERNAME and CALDAV_PASSWORD.';
}
