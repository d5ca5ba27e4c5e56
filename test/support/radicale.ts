/** A real CalDAV server on loopback: one for each test file, started on first use. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { vi } from 'vitest';
import { tempFolder } from './product.ts';
import { missing, onPath } from './requires.ts';

export const lacksRadicale = () => missing('Radicale', onPath('radicale'));

let started;
let accounts = 0;

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function start() {
  const folder = tempFolder();
  const host = `127.0.0.1:${await freePort()}`;
  const users = join(folder, 'users');
  const config = [
    `[server]\nhosts = ${host}`,
    `[auth]\ntype = htpasswd\nhtpasswd_filename = ${users}\nhtpasswd_encryption = plain\ndelay = 0`,
    '[rights]\ntype = owner_only',
    `[storage]\nfilesystem_folder = ${folder}/data`,
    '[web]\ntype = none',
  ];
  writeFileSync(users, '');
  writeFileSync(join(folder, 'config'), config.join('\n'));
  // One serves all the files of a worker. It ends when its input closes, which is when the worker does.
  const untilInputEnds = 'radicale --config "$0" & read -r _; kill -9 $!';
  const child = spawn('sh', ['-c', untilInputEnds, join(folder, 'config')], { stdio: ['pipe', 'ignore', 'ignore'] });
  for (const handle of [child, child.stdin]) handle.unref();
  await vi.waitFor(() => fetch(`http://${host}/`, { method: 'OPTIONS' }), { timeout: 60_000, interval: 100 });
  return { url: `http://${host}/`, users };
}

/** A request from another client of the same account. */
export async function dav(env, method, path, body, headers = {}) {
  const Authorization = `Basic ${btoa(`${env.CALDAV_USERNAME}:${env.CALDAV_PASSWORD}`)}`;
  const url = `${env.APPLE_EVENTS_STORE}${env.CALDAV_USERNAME}/${path}`;
  const response = await fetch(url, { method, body, headers: { Authorization, ...headers } });
  return response.ok ? response.text() : Promise.reject(new Error(`${method} ${path}: ${response.status}`));
}

export function makeCalendar(env, path, title, ...types) {
  const set = `<c:supported-calendar-component-set>${types.map((type) => `<c:comp name="${type}"/>`).join('')}</c:supported-calendar-component-set>`;
  const body = `<c:mkcalendar xmlns="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav"><set><prop><displayname>${title}</displayname>${set}</prop></set></c:mkcalendar>`;
  return dav(env, 'MKCALENDAR', path, body);
}

/** The settings for a new account, which has the list `Reminders` and the calendar `Calendar`. */
export async function radicaleAccount() {
  started ??= start();
  const { url, users } = await started;
  const env = { APPLE_EVENTS_STORE: url, CALDAV_USERNAME: `user${++accounts}`, CALDAV_PASSWORD: 'open-sesame' };
  appendFileSync(users, `${env.CALDAV_USERNAME}:${env.CALDAV_PASSWORD}\n`);
  await makeCalendar(env, 'events/', 'Calendar', 'VEVENT');
  await makeCalendar(env, 'tasks/', 'Reminders', 'VTODO');
  return env;
}
