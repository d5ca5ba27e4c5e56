/**
 * Starts Cyrus, the CalDAV server behind Fastmail, on loopback. Prints its ports as one line of JSON, and runs until its
 * input closes. It takes any password, and mail for an address outside example.test fails, as it has no mail server.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const [root] = process.argv.slice(2);
const programs = join(root, 'usr/lib/cyrus/bin');
const libraries = join(root, 'usr/lib', `${process.arch === 'arm64' ? 'aarch64' : 'x86_64'}-linux-gnu`);
/** Cyrus refuses to run as root. */
const user = process.getuid() === 0 ? { username: 'nobody', uid: 65_534, gid: 65_534 } : userInfo();

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

async function isListening(port) {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect')
    .then(Boolean, () => false)
    .finally(() => socket.destroy());
}

const folder = mkdtempSync(join(tmpdir(), 'cyrus-'));
for (const name of ['', 'state', 'state/db', 'state/socket', 'mail']) {
  mkdirSync(join(folder, name), { recursive: true });
  chownSync(join(folder, name), user.uid, user.gid);
}
const [http, imap] = await freePorts(2);
const [settings, services] = ['imapd.conf', 'cyrus.conf'].map((name) => join(folder, name));
const options = {
  cyrus_user: user.username,
  configdirectory: `${folder}/state`,
  defaultpartition: 'default',
  'partition-default': `${folder}/mail`,
  sievedir: `${folder}/state/sieve`,
  servername: 'example.test',
  virtdomains: 'userid',
  admins: 'admin@example.test',
  allowplaintext: 'yes',
  sasl_mech_list: 'PLAIN',
  sasl_pwcheck_method: 'alwaystrue',
  httpmodules: 'caldav',
  calendar_user_address_set: 'example.test',
  smtp_backend: 'sendmail',
  sendmail: '/bin/false',
};
const lines = Object.entries(options).map(([name, value]) => `${name}: ${value}\n`);
writeFileSync(settings, lines.join(''));
const command = (program) => `cmd="${programs}/${program} -C ${settings}"`;
writeFileSync(
  services,
  `START {\n recover ${command('ctl_cyrusdb -r')}\n}
SERVICES {
 http ${command('httpd')} listen="127.0.0.1:${http}" proto="tcp4"
 imap ${command('imapd')} listen="127.0.0.1:${imap}" proto="tcp4"
}\n`,
);

const master = spawn(join(programs, 'master'), ['-C', settings, '-M', services, '-p', join(folder, 'pid')], {
  env: { LD_LIBRARY_PATH: libraries },
  stdio: ['ignore', 'ignore', 'inherit'],
  // When it ends, it signals its whole process group.
  detached: true,
});
master.on('exit', () => {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  process.exit();
});
const stop = () => master.kill();
process.on('SIGINT', stop).on('SIGTERM', stop).stdin.on('close', stop).resume();
while (!(await isListening(imap))) await sleep(50);
console.log(JSON.stringify({ http, imap }));
