/** The user's login, sent as Basic until the server asks for Digest. */
import type { DigestClient } from 'digest-fetch';
import { AppError } from '../../core/errors.ts';
import { isICloud } from '../../core/settings/caldav.ts';
import { invalidSetting, type Variables } from '../../core/settings/variables.ts';
import { keychainPassword } from '../../macos/keychain.ts';

export const KEYCHAIN_SERVICE = 'icloud-caldav-mcp';

const GOOGLE = /(^|\.)(google|googleapis|googleusercontent)\.com$/;
const USE_EVENTKIT = 'On a Mac, add the account to the Calendar app, and the EventKit store reaches it.';

export class Login {
  readonly #user: string;
  readonly #password: string;
  readonly #basic: string;
  #digest?: DigestClient;

  constructor(user: string, password: string) {
    this.#user = user;
    this.#password = password;
    this.#basic = Buffer.from(`${user}:${password}`).toString('base64');
  }

  /** The Authorization header for one request. */
  authorization(method: string, url: URL): string {
    if (!this.#digest) return `Basic ${this.#basic}`;
    const { headers } = this.#digest.addAuth(url.href, { method });
    this.#digest.digest.nc++;
    return headers.Authorization;
  }

  /** Returns whether a 401's headers hold a Digest challenge, which later requests then answer. */
  async takeChallenge(headers: Headers): Promise<boolean> {
    // A server may offer several challenges, its favourite first.
    const challenge = /\bDigest .*?(?=, *[\w-]+ +[\w-]+=|$)/i.exec(headers.get('www-authenticate') ?? '')?.[0];
    if (!challenge) return false;
    const { DigestClient } = await import('digest-fetch');
    this.#digest = new DigestClient(this.#user, this.#password, {
      algorithm: DigestClient.parse(challenge, 'algorithm'),
    });
    this.#digest.parseAuth(challenge);
    return true;
  }

  isRevealedBy(text: string): boolean {
    return text.includes(this.#password) || text.includes(this.#basic) || /\bDigest /i.test(text);
  }
}

async function iCloudLogin({ ICLOUD_APPLE_ID: user, ICLOUD_APP_PASSWORD: given }: Variables): Promise<Login> {
  if (!user) throw invalidSetting('The iCloud store needs ICLOUD_APPLE_ID. See docs/guides/caldav.md.');
  const password = given ?? (await keychainPassword(KEYCHAIN_SERVICE, user));
  if (password) return new Login(user, password);
  throw invalidSetting(
    `The iCloud store needs an app-specific password: in ICLOUD_APP_PASSWORD, or in a Keychain item "${KEYCHAIN_SERVICE}" for that Apple ID that this program may read. See docs/guides/caldav.md.`,
  );
}

function serverLogin({ CALDAV_USERNAME: user, CALDAV_PASSWORD: password }: Variables): Login {
  if (user && password) return new Login(user, password);
  throw invalidSetting('A CalDAV store needs CALDAV_USERNAME and CALDAV_PASSWORD. See docs/guides/caldav.md.');
}

/** Neither kind of server is ever given the other's login. */
export async function loginFor(server: URL, variables: Variables): Promise<Login> {
  return isICloud(server) ? iCloudLogin(variables) : serverLogin(variables);
}

/** Google takes no password over CalDAV, so none is sent there. */
export function refuseGoogle({ hostname }: URL): void {
  if (GOOGLE.test(hostname))
    throw new AppError('unsupported', `Google's CalDAV needs OAuth, which is not supported. ${USE_EVENTKIT}`);
}

/** The error for a 401. */
export function loginRefusal(server: URL, headers: Headers): AppError {
  const challenges = headers.get('www-authenticate') ?? '';
  if (/\bBearer\b/i.test(challenges) && !/\b(Basic|Digest)\b/i.test(challenges)) {
    return new AppError(
      'unsupported',
      `The CalDAV server needs OAuth, as Google's does, and that is not supported. ${USE_EVENTKIT}`,
    );
  }
  const advice = isICloud(server)
    ? 'Check ICLOUD_APPLE_ID and the app-specific password, which a change of the main password revokes.'
    : 'Check CALDAV_USERNAME and CALDAV_PASSWORD.';
  return new AppError('permission_denied', `The CalDAV server refused the login. ${advice}`);
}
