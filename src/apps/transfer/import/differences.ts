/** What an update changes, with old and new values, for its preview, its form and its reply. */
import { canonical, differingFields } from '../../../core/digest.ts';
import type { Applied } from '../../../core/gate/plan.ts';
import type { ResultRecord } from '../../../core/results/envelope.ts';
import { linesOf } from '../../../ical/format/component.ts';
import { readText } from '../../../ical/format/text.ts';
import { type IcalItem, isOverride } from '../../../ical/items/item.ts';
import { exported } from '../../../ical/transfer/exported.ts';
import type { Scope } from '../../collections/scope.ts';
import { changedFields } from '../../items/read-back.ts';
import type { ImportedItem } from './earlier.ts';
import type { IncomingItem } from './incoming.ts';

export interface Difference {
  before: ResultRecord;
  after: ResultRecord;
}

/** The fields that an import adds to a record, to show changes that a record has no place for. */
const ADDED_FIELDS = ['occurrences', 'otherProperties'];
const LINK_FIELDS = ['joinUrl', 'otherJoinUrls'];
const PROPERTY_LENGTH = 300;

export function pick(record: ResultRecord, names: string[]): ResultRecord {
  return Object.fromEntries(names.map((name) => [name, record[name]]));
}

export function joined(...parts: Difference[]): Difference {
  const side = (name: keyof Difference): ResultRecord => Object.assign({}, ...parts.map((part) => part[name]));
  return { before: side('before'), after: side('after') };
}

function propertyText({ components }: IcalItem, name: string): string | undefined {
  const main = components.find((component) => !isOverride(component)) ?? components[0];
  const text = main && linesOf(main, name).map(readText).join(', ');
  return text && text.length > PROPERTY_LENGTH ? `${text.slice(0, PROPERTY_LENGTH)}…` : text || undefined;
}

/** The properties beyond the model that the file changes, such as ATTACH or ATTENDEE, on a store that keeps them. */
export async function propertyDifference(
  { store, access }: Scope,
  { item, mark }: ImportedItem,
  incoming: IncomingItem,
): Promise<Difference> {
  const names = differingFields(mark.revision.properties, incoming.revision.properties)
    .map((name) => name.replace(/^X-IMPORTED-/, ''))
    .filter((name) => name !== 'STATUS');
  const [stored] = (names.length > 0 && (await store.verbatim?.read([item.id]))) || [];
  if (!stored) return joined();
  const given = exported(incoming.item, incoming.uid, access);
  const differing = names.filter((name) => propertyText(stored, name) !== propertyText(given, name));
  const side = (each: IcalItem): ResultRecord => ({
    otherProperties: differing.map((name) => `${name}: ${propertyText(each, name) ?? 'none'}`),
  });
  return differing.length > 0 ? { before: side(stored), after: side(given) } : joined();
}

/** The reply to an update: the item in brief, its changed fields as they were saved, and their old values. */
export function updateReply(
  brief: ResultRecord,
  { before, after }: Difference,
  saved: ResultRecord = after,
): Pick<Applied, 'records' | 'changed'> {
  const now = { ...saved, ...pick(after, ADDED_FIELDS) };
  const changed = changedFields(before, now).filter((name) => name !== 'id' && name !== 'occurrenceDate');
  const shown = [...changed, ...LINK_FIELDS.filter((name) => canonical(before[name]) !== canonical(now[name]))];
  const old = shown.length > 0 ? Object.fromEntries(shown.map((name) => [name, before[name] ?? null])) : undefined;
  return { records: [{ ...brief, ...pick(now, shown), before: old, result: 'updated' }], changed };
}
