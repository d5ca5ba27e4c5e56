import type { Allowlist } from '../names.ts';

export const APP_NAMES = ['reminders', 'calendar', 'notes', 'mail', 'contacts', 'shortcuts'] as const;
export type AppName = (typeof APP_NAMES)[number];

/** The apps whose store the user chooses. */
export const STORE_APPS = ['reminders', 'calendar'] as const;
export type StoreApp = (typeof STORE_APPS)[number];

export function isStoreApp(app: AppName): app is StoreApp {
  return app === 'reminders' || app === 'calendar';
}

/** The writes that reach other people or cannot be fully undone. */
export const CONSENT_KINDS = {
  updates: 'changes or deletes an event that has attendees, who may be notified',
  invites: 'sends invitations',
  mail: 'sends mail, or moves it to another account',
  'delete-lists': 'deletes a list or calendar with everything in it',
} as const;
export type ConsentKind = keyof typeof CONSENT_KINDS;

export interface AppPolicy {
  allowlist: Allowlist;
  readOnly: boolean;
  allowDelete: boolean;
  /** Whether notes, URLs and event locations may be seen at all. */
  details: boolean;
  maxResults: number;
}

/** What the user allowed. Fixed at start: nothing in a call or a record can change it. */
export interface Policy {
  isPrivate: boolean;
  /** An app that is off has no entry. */
  apps: Partial<Record<AppName, AppPolicy>>;
  consented: ConsentKind[];
  confirmEveryWrite: boolean;
  /** Whether a macOS dialog may ask where the client shows no forms. */
  dialogs: boolean;
  notesMaxChars: number;
  historyDays: number;
}

const CLOSED: AppPolicy = { allowlist: [], readOnly: true, allowDelete: false, details: false, maxResults: 1 };

/** An app that is off allows nothing. */
export function policyOf(policy: Policy, app: AppName): AppPolicy {
  return policy.apps[app] ?? CLOSED;
}

export type Effect = 'read' | 'write' | 'delete';

/** Why the policy forbids this effect in this app, if it does. */
export function effectRefusal(policy: Policy, app: AppName, effect: Effect): string | undefined {
  const rules = policy.apps[app];
  const prefix = app.toUpperCase();
  if (!rules) return `the ${app} app is off (APPLE_EVENTS_APPS)`;
  if (effect !== 'read' && rules.readOnly) return `the ${app} app is read-only (--read-only or ${prefix}_READ_ONLY)`;
  if (effect === 'delete' && !rules.allowDelete) return `deleting is off (${prefix}_ALLOW_DELETE)`;
  return undefined;
}

/** In private mode, details that are allowed still come only to a read that asks for them. */
export function showsDetails(policy: Policy, app: AppName, askedForDetail: boolean | undefined): boolean {
  return policyOf(policy, app).details && (!policy.isPrivate || askedForDetail === true);
}
