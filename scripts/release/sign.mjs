// Signing with a Developer ID and notarising, each only if its secrets are in the environment.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

const NOTARY_VARIABLES = ['APPLE_NOTARY_KEY_FILE', 'APPLE_NOTARY_KEY_ID', 'APPLE_NOTARY_ISSUER'];

/**
 * @param {string} helper
 * @param {string} scratch
 * @returns {string} How the helper ends up signed.
 */
export function signHelper(helper, scratch) {
  const identity = process.env.APPLE_SIGNING_IDENTITY;
  const [key, keyId, issuer] = NOTARY_VARIABLES.map((name) => process.env[name]);
  if ((key || keyId || issuer) && !(identity && key && keyId && issuer))
    throw new Error(`Notarising needs APPLE_SIGNING_IDENTITY and all of ${NOTARY_VARIABLES.join(', ')}.`);
  if (!identity) return 'signed ad hoc';

  // Notarising demands the hardened runtime, and that blocks the permission prompt without the entitlements.
  execFileSync('codesign', [
    ...['--force', '--sign', identity, '--identifier', 'apple-events-mcp.event', '--timestamp'],
    ...['--options', 'runtime', '--entitlements', 'vendor/event/entitlements.plist', helper],
  ]);
  execFileSync('codesign', ['--verify', '--strict', helper]);
  if (!key || !keyId || !issuer) return 'signed with a Developer ID, and not notarised';

  const archive = join(scratch, 'event.zip');
  execFileSync('ditto', ['-c', '-k', helper, archive]);
  const login = ['--key', key, '--key-id', keyId, '--issuer', issuer];
  const reply = execFileSync('xcrun', ['notarytool', 'submit', archive, ...login, '--wait', '--output-format', 'json']);
  // The exit status can be 0 for a submission that was refused.
  const { id, status } = JSON.parse(reply.toString());
  if (status !== 'Accepted') throw new Error(`Notarising ended as ${status}. See why with: xcrun notarytool log ${id}`);
  return 'signed with a Developer ID, and notarised';
}
