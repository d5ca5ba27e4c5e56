/** What each state of a macOS permission means, and what to do about it. */
import { AppError, type ErrorCode, quote } from '../../../core/errors.ts';
import { isMcpbBundle } from '../../../core/own-command.ts';
import { grantCommandFor } from './host-apps.ts';
import type { PermissionReport } from './protocol.ts';

const CODES: Partial<Record<PermissionReport['state'], ErrorCode>> = {
  notAsked: 'permission_not_asked',
  unanswered: 'permission_not_asked',
  cannotAsk: 'host_cannot_ask',
  noSession: 'host_cannot_ask',
};

/** The other ways to reach the data from a host that cannot ask for permission, each with its cost. */
function routesFor(report: PermissionReport): string {
  const { entity, ancestry } = report;
  const variable = entity === 'events' ? 'CALENDAR_STORE' : 'REMINDERS_STORE';
  const calDav =
    entity === 'events'
      ? `set ${variable}=icloud, or the URL of another server. It needs an app password and the network, and reaches only that account.`
      : `set ${variable} to the URL of a server. It needs a login, and iCloud does not serve its reminders this way.`;
  return [
    ancestry?.isProvable === false
      ? 'A grant for this app alone needs macOS 15.4 or later.'
      : `To fix it, the user ${isMcpbBundle() ? 'removes this extension, ' : ''}runs this in Terminal, allows full access, and restarts the client: ${grantCommandFor(report)}`,
    'There are three other routes (docs/guides/permissions.md):',
    '1. A terminal client: start the MCP client or the apple-events-mcp command from Terminal, which can ask. Everything works, but not in a desktop client.',
    `2. CalDAV: ${calDav}`,
    `3. Scripting: set ${variable}=scripted. It needs Full Disk Access, which opens every file of the user's to the host, and Automation. Writes are slow, and some cannot be made.`,
  ].join('\n');
}

export function permissionMessage(report: PermissionReport): string {
  const { entity, state, host } = report;
  const data = entity === 'events' ? 'Calendars' : 'Reminders';
  const app = host ? quote(host) : 'the app that started this server';
  const settings = `System Settings > Privacy & Security > ${data}`;
  const elsewhere = 'start your MCP client or the apple-events-mcp command from Terminal, which can ask';
  const overCalDav =
    entity === 'events'
      ? ' Or reach the calendars over CalDAV with CALENDAR_STORE=icloud: see docs/guides/caldav.md.'
      : '';
  switch (state) {
    case 'granted':
      return `Full access to ${data} is granted to ${app}.`;
    case 'notAsked':
      return `macOS has not yet asked whether ${app} may use ${data}. Make any read from that app, and allow full access at the prompt.`;
    case 'unanswered':
      return `macOS asked whether ${app} may use ${data}, and the prompt was not answered in time. Allow full access on the Mac's screen, then try again.`;
    case 'cannotAsk':
      return `macOS shows no prompt for ${data} on behalf of ${app}, which does not declare that it uses them, and System Settings cannot add it. ${routesFor(report)}`;
    case 'noSession':
      return `macOS cannot ask whether ${app} may use ${data}, because there is no desktop session (as under SSH or launchd). Log in at the Mac's screen and ${elsewhere}.${overCalDav}`;
    case 'restricted':
      return `A device profile or Screen Time keeps ${app} from using ${data}. Ask whoever manages this Mac to lift it.`;
    case 'writeOnly':
      return `Access to ${data} for ${app} is limited to adding events. Choose Full Access for it in ${settings}.`;
    default:
      return `Access to ${data} was refused for ${app}. Switch it on in ${settings}. If it is not listed there, ${elsewhere}, or run: ${grantCommandFor(report)}`;
  }
}

export function permissionError(report: PermissionReport): AppError {
  return new AppError(CODES[report.state] ?? 'permission_denied', permissionMessage(report));
}
