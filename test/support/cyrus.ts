/** A real CalDAV server that delivers invitations between its users: one for each test process, started on first use. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { expect } from 'vitest';
import { DavUser } from './dav-user.ts';
import { missing, projectRoot } from './requires.ts';

const ROOT = process.env.CYRUS_ROOT ?? '/var/cache/apple-events-mcp/cyrus';

export const lacksCyrus = () => missing('Cyrus', existsSync(join(ROOT, '.ready')));

let started;
let accounts = 0;

async function start() {
  // It ends when its input closes, which is when this process does.
  const child = spawn(process.execPath, [join(projectRoot, 'test/support/cyrus-server.mjs'), ROOT], {
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  for await (const line of createInterface(child.stdout)) {
    for (const handle of [child, child.stdin, child.stdout]) handle.unref();
    return JSON.parse(line);
  }
  throw new Error('Cyrus did not start.');
}

/** Cyrus keeps calendars as mailboxes, so accounts and shares are managed by IMAP. */
async function imap(login, command) {
  started ??= start();
  const socket = connect((await started).imap, '127.0.0.1');
  await once(socket, 'data');
  socket.write(`a LOGIN ${login} unchecked\r\nb ${command}\r\nc LOGOUT\r\n`);
  expect(await text(socket)).toMatch(/^b OK/m);
}

/** A new user. Cyrus gives each one calendar, `Default`, which takes both events and reminders. */
export async function cyrusUser(name = 'user') {
  const address = `${name}${++accounts}@example.test`;
  await imap('admin@example.test', `CREATE user/${name}${accounts}`);
  return DavUser.logIn(`http://127.0.0.1:${(await started).http}/`, address, 'open-sesame');
}

/** Lets `reader` see, and unless `rights` says otherwise write, one of the owner's calendars. */
export async function share(owner, folder, reader, rights = 'lrswipkxtecdn9') {
  const mailbox = `user/${owner.address.split('@')[0]}/#calendars/${folder}`;
  await imap('admin@example.test', `SETACL "${mailbox}" ${reader.address} ${rights}`);
  await imap(reader.address, `SUBSCRIBE "Other Users/${mailbox.slice('user/'.length)}"`);
}

/** The settings for a new account, which has the list `Reminders` and the calendar `Calendar`. */
export async function cyrusAccount() {
  const user = await cyrusUser();
  const types = '<c:supported-calendar-component-set><c:comp name="VEVENT"/></c:supported-calendar-component-set>';
  await user.setProperties('Default/', `<displayname>Calendar</displayname>${types.replace('>', ' force="yes">')}`);
  await user.makeCalendar('tasks/', 'Reminders', 'VTODO');
  return user.env;
}
