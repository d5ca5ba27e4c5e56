import { type ErrorCode, quote, toAppError } from '../../core/errors.ts';
import type { AppName } from '../../core/settings/policy.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { Settings } from '../../core/settings/settings.ts';

export interface Check {
  name: string;
  /** `failed`: something that is on cannot work. `unchecked`: finding out would raise a prompt or change something. */
  status: 'ok' | 'warning' | 'failed' | 'unchecked';
  /** The state, and the next step if there is one. Never a name from a store. */
  message: string;
  /** A link to the pane of System Settings where the problem is put right. */
  link?: string;
}

export function pane(name: 'Reminders' | 'Calendars' | 'Contacts' | 'Automation' | 'AllFiles'): string {
  return `x-apple.systempreferences:com.apple.preference.security?Privacy_${name}`;
}

const PANES: Partial<Record<ErrorCode, string>> = { disk_access_denied: pane('AllFiles') };

export function failedCheck(name: string, error: unknown): Check {
  const { code, message } = toAppError(error);
  return { name, status: 'failed', message, link: PANES[code] };
}

/**
 * Reports allowlist entries that match nothing. They are the user's own words, so naming them reveals nothing of the
 * store.
 */
export function allowlistChecks({ policy, apps }: Settings, app: AppName, unmatched: string[]): Check[] {
  const { allowlist } = policyOf(policy, app);
  if (!allowlist || (allowlist.length > 0 && unmatched.length === 0)) return [];
  const variable = apps[app].settings.allowlistVariable;
  const name = `${app} allowlist`;
  if (allowlist.length === 0)
    return [{ name, status: 'warning', message: `${variable} is empty, so nothing can be seen.` }];
  const isAll = unmatched.length === allowlist.length;
  const message = `In ${variable}, nothing matches ${unmatched.map(quote).join(', ')}${isAll ? ', so nothing can be seen' : ''}. Correct the spelling, or choose again with setup.`;
  return [{ name, status: isAll ? 'failed' : 'warning', message }];
}

/** The checks of an app that could be opened. `unmatched` are the entries of its allowlist that allow nothing. */
export function readableChecks(settings: Settings, app: AppName, unmatched: string[]): Check[] {
  return [{ name: app, status: 'ok', message: 'The app can be read.' }, ...allowlistChecks(settings, app, unmatched)];
}
