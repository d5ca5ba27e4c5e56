import { totalOf } from '../time/digits.ts';
import { toEvent } from './fields.ts';
import { instanceAt } from './instances.ts';
import type { Series } from './series.ts';

const UNCOMPARED = ['id', 'collectionId', 'externalId', 'createdAt', 'modifiedAt', 'rules'];

/** The deleted, added and edited occurrences of a series, as text that depends only on what they mean. */
export function exceptionsOf(series: Series): string {
  const edited = [...series.overrides.keys()].sort().flatMap((occurrence) => {
    const instance = instanceAt(series, occurrence);
    return instance ? toEvent(series, instance, { id: '', collectionId: '' }) : [];
  });
  const deleted = [...series.excluded.keys()].sort();
  const added = series.added.map(({ moment, length }) => (length ? `${moment}+${totalOf(length)}` : moment)).sort();
  return JSON.stringify({ deleted, added, edited }, (name, value) => (UNCOMPARED.includes(name) ? undefined : value));
}
