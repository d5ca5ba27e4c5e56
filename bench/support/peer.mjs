// mcp-server-apple-events from npm, with its helper replaced by one that only prints a prepared answer.
// EventKit then costs it nothing and its writes store nothing, so each of its times is a lower bound.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ZONE } from './data.mjs';
import { scratchFolder } from './measure.mjs';
import { connect } from './product.mjs';

const folder = fileURLToPath(new URL('../../.build/peer', import.meta.url));
const root = join(folder, 'node_modules/mcp-server-apple-events');

const FREE_HELPER = `#!/bin/sh
case "$*" in
  calendar*) answer=events ;;
  "reminders list"*--completed*) answer=all ;;
  "reminders list"*) answer=open ;;
  *) answer=first ;;
esac
exec cat "$ANSWERS/$answer"
`;

function install() {
  if (!existsSync(root)) {
    mkdirSync(folder, { recursive: true });
    execFileSync('npm', ['install', '--prefix', folder, '--ignore-scripts', 'mcp-server-apple-events@1.5.0'], {
      stdio: 'ignore',
    });
  }
  for (const name of ['event', 'event-disclaim']) rmSync(join(root, 'bin', name), { force: true });
  writeFileSync(join(root, 'bin/event'), FREE_HELPER, { mode: 0o755 });
}

/**
 * Gives the function that starts it on this data.
 * @param {import('./data.mjs').Reminder[]} reminders
 * @param {import('./data.mjs').Event[]} week
 */
export function peerOn(reminders, week) {
  install();
  const stamps = { creationDate: '2026-03-01T12:00:00Z', lastModifiedDate: '2026-03-01T12:00:00Z' };
  const all = reminders.map(({ due, ...rest }) => ({
    ...rest,
    ...stamps,
    externalId: rest.id,
    isFlagged: false,
    dueDate: due?.replace('T', ' '),
  }));
  const events = week.map(({ id, start, end, alarm, ...rest }) => ({
    ...rest,
    ...stamps,
    id: `${week[0]?.id}:${id}`,
    startDate: start.replace('T', ' '),
    endDate: end.replace('T', ' '),
    isAllDay: false,
    timeZone: ZONE,
    status: 'confirmed',
    availability: 'busy',
    alarms: alarm && [{ alarmType: 'display', relativeOffset: alarm }],
  }));
  const ANSWERS = scratchFolder();
  for (const [name, answer] of Object.entries({
    all,
    open: all.filter(({ isCompleted }) => !isCompleted),
    first: all[0],
    events,
  })) {
    writeFileSync(join(ANSWERS, name), JSON.stringify(answer, null, 2));
  }
  return () => connect({ ANSWERS }, [join(root, 'dist/index.js')]);
}
