import type { AppName } from './policy.ts';

/** The settings that one app has. Every app also has `<APP>_READ_ONLY` and `<APP>_MAX_RESULTS`. */
export interface AppSettings {
  allowlistVariable: string;
  /** What the allowlist names, which is also the option of `setup` that sets it. */
  allowlistNoun: string;
  /** When the app stays off until it has an allowlist. Unless this is `always`, the app is on by default. */
  needsAllowlist: 'always' | 'in private mode' | 'never';
  /** Why the allowlist cannot be `*`, if it cannot. */
  whyNotAll?: string;
  /** The switch that hides notes, URLs and locations. */
  detailsVariable?: string;
  deleteVariable?: string;
  /** The default of `<APP>_MAX_RESULTS`, if not 500. Private mode allows a tenth of it. */
  maxResults?: number;
}

export type SettingsByApp = Record<AppName, { settings: AppSettings }>;
