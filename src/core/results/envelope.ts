import type { AppError } from '../errors.ts';

/** Plain JSON. Fields that are `undefined` are left out. */
export type ResultRecord = Record<string, unknown>;

/** A picture for the model to see. It travels beside the envelope, never in it. */
export interface ResultImage {
  mimeType: string;
  base64: string;
}

export interface ReadResult {
  store: string;
  records: ResultRecord[];
  /** How many records match, on all pages. */
  total: number;
  nextCursor?: string;
  /** Items may have come into the pages that were already sent. */
  hasShifted?: boolean;
  image?: ResultImage;
  /** A missing date leaves that side open. */
  window?: { startDate?: string; endDate?: string; changedSince?: string };
}

export interface Envelope extends Omit<ReadResult, 'store' | 'image' | 'hasShifted'> {
  provenance: { source: string; trust: 'untrusted'; store: string };
  now: string;
  /** The weekday of `now`. */
  weekday: string;
  changeId?: string;
  changed?: string[];
  dryRun?: true;
  warnings?: string[];
}

export interface Reply {
  /** Fixed text that holds no user data. */
  summary: string;
  envelope: Envelope;
  image?: ResultImage;
  /** History lists this write, but cannot take it back. */
  isFinal?: boolean;
  /** A bulk write stopped part way; the records say what became of each item. */
  failure?: AppError;
}

const WARNINGS_SHOWN = 8;
const WARNING_LENGTH = 400;

/** Limits the warnings, so that a store full of broken files cannot crowd out the records. */
export function boundWarnings(warnings: string[]): string[] | undefined {
  const distinct = [...new Set(warnings)];
  const shown = distinct
    .slice(0, WARNINGS_SHOWN)
    .map((text) => (text.length > WARNING_LENGTH ? `${text.slice(0, WARNING_LENGTH)}…` : text));
  if (distinct.length > WARNINGS_SHOWN) shown.push(`And ${distinct.length - WARNINGS_SHOWN} more warnings.`);
  return shown.length > 0 ? shown : undefined;
}

/** Leaves out `undefined`, empty text and empty lists. */
export function withoutEmpty(record: ResultRecord): ResultRecord {
  const kept: ResultRecord = {};
  for (const name in record) {
    const value = record[name];
    if (value !== undefined && value !== '' && !(Array.isArray(value) && value.length === 0)) kept[name] = value;
  }
  return kept;
}
