/** For `doctor` in a terminal, where macOS's answer says nothing about the desktop clients that were set up. */
import type { Check } from '../../apps/definition/check.ts';
import { grantCommand } from '../../stores/eventkit/helper/host-apps.ts';
import { readCopy } from '../../stores/eventkit/helper/sealed-copy.ts';
import type { SettingsFor } from '../actions/options.ts';
import { CLIENTS, type Client } from './clients.ts';
import { deniedApps } from './hosts.ts';
import { clientStateOf } from './plan.ts';

function problemOf(client: Client, settingsFor: SettingsFor): string | undefined {
  try {
    const { entry, settings } = clientStateOf(client, client.file?.(), settingsFor);
    if (!entry.table) return undefined;
    if (settings.helper.grant && !readCopy(settings.helper.grant))
      return 'The copy that holds its grant is missing. Run:';
    return deniedApps(client, settings).length > 0 ? `${client.denial?.report} Where it is denied, run:` : undefined;
  } catch {
    // A file that setup cannot read is reported by setup, and may not hold this server at all.
    return undefined;
  }
}

export function checkClients(settingsFor: SettingsFor): Check[] {
  return CLIENTS.flatMap((client): Check[] => {
    const problem = problemOf(client, settingsFor);
    return problem
      ? [{ name: client.title, status: 'warning', message: `${problem} ${grantCommand(client.name)}` }]
      : [];
  });
}
