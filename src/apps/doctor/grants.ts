/**
 * Checks each sealed copy of the helper in the data folder. A copy reports its permissions to anyone, so this works
 * from a terminal.
 */
import { basename } from 'node:path';
import type { StoreApp } from '../../core/settings/policy.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { permissionsOf } from '../../stores/eventkit/helper/helper.ts';
import { grantCommand } from '../../stores/eventkit/helper/host-apps.ts';
import { copiesIn, programIn, requireCurrent, type SealedCopy } from '../../stores/eventkit/helper/sealed-copy.ts';
import { type Check, failedCheck } from '../definition/check.ts';

async function checkCopy(copy: SealedCopy, { helper }: Settings, apps: StoreApp[]): Promise<Check> {
  const name = `grant for ${basename(copy.app, '.app')}`;
  const command = grantCommand(copy.client);
  try {
    requireCurrent(copy, helper, command);
    const reports = await permissionsOf({ ...helper, helperPath: programIn(copy.bundle), grant: undefined });
    const granted = reports.filter(({ state }) => state === 'granted').map(({ entity }) => entity);
    const lacking = apps.filter((app) => !granted.includes(app === 'calendar' ? 'events' : app));
    if (lacking.length === 0)
      return { name, status: 'ok', message: `The copy has full access to ${apps.join(' and ')}.` };
    // The client may reach that app through another store, which its entry names and this report cannot see.
    const status = granted.length === 0 ? 'failed' : 'warning';
    return {
      name,
      status,
      message: `The copy has no access to ${lacking.join(' or ')}. To be asked again, run: ${command}`,
    };
  } catch (error) {
    return failedCheck(name, error);
  }
}

export function checkGrants(settings: Settings, apps: StoreApp[]): Promise<Check[]> {
  return Promise.all(apps.length === 0 ? [] : copiesIn(settings.home).map((copy) => checkCopy(copy, settings, apps)));
}
