/** What a person can ask of setup, by flag or by answer. What they leave out stays as it is. */
import type { AppName, StoreApp } from '../../core/settings/policy.ts';

export const MODES = ['read-write', 'confirm', 'read-only'] as const;
export type Mode = (typeof MODES)[number];

/** An address or a phone number, so that a password typed by mistake reaches no file. */
export const APPLE_ID = /^(\S+@\S+|\+\d+)$/;

export interface Choices {
  apps?: string[];
  allowlists: Partial<Record<AppName, string[]>>;
  /** Sets both kinds of restriction on writes, and so can lift one. */
  mode?: Mode;
  /** `readOnly` and `confirm` only add a restriction. */
  readOnly?: boolean;
  confirm?: boolean;
  isPrivate?: boolean;
  allow?: string[];
  stores: Partial<Record<StoreApp, string>>;
  appleId?: string;
  /** The bundle of the sealed copy to use, or false to stop using one. */
  grant?: string | false;
}
