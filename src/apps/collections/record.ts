import { type ResultRecord, withoutEmpty } from '../../core/results/envelope.ts';
import type { StoreApp } from '../../core/settings/policy.ts';
import type { Collection } from '../../model/types.ts';

/** Calendars also carry `source` and the like, the names that callers of mcp-server-apple-events know. */
export function collectionRecord(collection: Partial<Collection>, app: StoreApp): ResultRecord {
  const { id, title, color, account, accountType, writable, immutable, isDefault, isUnreadable } = collection;
  return withoutEmpty({
    id,
    title,
    color,
    account,
    isDefault: isDefault || undefined,
    isUnreadable,
    allowsContentModifications: writable,
    ...(app === 'calendar' && { source: account, sourceType: accountType, isImmutable: immutable === true }),
  });
}
