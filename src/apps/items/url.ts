/** A URL is stored and never fetched, but someone will tap it: scripts, files and private hosts are refused. */
import { BlockList, isIP } from 'node:net';
import { invalidInput } from '../../core/errors.ts';

const SCHEMES = ['file:', 'javascript:', 'vbscript:', 'data:', 'jar:', 'dict:', 'gopher:'];
const HOSTS = ['localhost', 'localhost.localdomain', 'local', 'internal', 'metadata.google.internal'];
const IPV4 = {
  '0.0.0.0': 8,
  '10.0.0.0': 8,
  '127.0.0.0': 8,
  '169.254.0.0': 16,
  '172.16.0.0': 12,
  '192.168.0.0': 16,
  '100.100.100.200': 32,
  '224.0.0.0': 3,
};
const IPV6 = { '::': 127, 'fe80::': 10, 'fc00::': 7, 'ff00::': 8, '2001:db8::': 32 };

const privateAddresses = new BlockList();
for (const [address, bits] of Object.entries(IPV4)) {
  privateAddresses.addSubnet(address, bits, 'ipv4');
  privateAddresses.addSubnet(`64:ff9b::${address}`, 96 + bits, 'ipv6');
}
for (const [address, bits] of Object.entries(IPV6)) privateAddresses.addSubnet(address, bits, 'ipv6');

function isPrivateHost(hostname: string): boolean {
  const host = hostname.replace(/^\[|\]$|\.$/g, '');
  const family = isIP(host);
  return family === 0 ? HOSTS.includes(host) : privateAddresses.check(host, family === 4 ? 'ipv4' : 'ipv6');
}

export function checkUrl(text: string | undefined): string | undefined {
  if (text === undefined) return undefined;
  if (/\s/.test(text) || !URL.canParse(text))
    throw invalidInput('url', 'must be a whole URL with no spaces, such as https://example.com/page.');
  const { protocol, hostname } = new URL(text);
  if (SCHEMES.includes(protocol)) throw invalidInput('url', `${protocol} links are not stored.`);
  if (/^https?:$/.test(protocol) && isPrivateHost(hostname)) {
    throw invalidInput(
      'url',
      'links to local and private hosts are not stored. Put the address in the note if it is needed.',
    );
  }
  return text;
}
