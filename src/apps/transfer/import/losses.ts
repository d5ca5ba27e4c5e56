/** What a store that knows only the model does not keep of an imported item. */

import type { ResultRecord } from '../../../core/results/envelope.ts';
import { unshownByName } from '../../../ical/items/unshown.ts';
import { isSilenced } from '../../../ical/transfer/people.ts';
import { savedTitle } from '../../../model/saved-text.ts';
import type { Feature } from '../../../stores/store.ts';
import type { Scope } from '../../collections/scope.ts';
import { checkSaved } from '../../items/read-back.ts';
import type { IncomingItem } from './incoming.ts';
import type { ImportReport } from './report.ts';

/** The fields without those that the store lacks. It notes them, and the properties that the model has no place for. */
export function dropUnsupported<Fields extends object>(
  { store }: Scope,
  needs: Partial<Record<keyof Fields, Feature>>,
  fields: Fields,
  { item, title }: IncomingItem,
  report: ImportReport,
): Fields {
  const lost = Object.keys(unshownByName(item.components)).filter((name) => !isSilenced(name) && name !== 'EXRULE');
  const kept = { ...fields };
  for (const name in needs) {
    const [feature, value]: [Feature | undefined, unknown] = [needs[name], kept[name]];
    if (!feature || !store.lacks[feature] || value === undefined) continue;
    if (value !== 'busy') lost.push(name);
    delete kept[name];
  }
  if (lost.length > 0) report.noteOnce(`This store cannot hold ${lost.sort().join(', ')}`, item, title);
  return kept;
}

export function noteLost(lost: string[], { item, title }: IncomingItem, report: ImportReport): void {
  if (lost.length > 0) report.noteOnce(`The store did not keep ${lost.join(', ')} as given`, item, title);
}

export function noteUnsaved(
  asked: ResultRecord,
  saved: ResultRecord,
  incoming: IncomingItem,
  report: ImportReport,
): void {
  const lost = Object.keys(asked).filter((name) => asked[name] !== undefined && checkSaved(asked, saved, [name]));
  noteLost(lost, incoming, report);
}

/** Says whether each key is one that the store holds. Two items with one key need two there. */
export function duplicateMatcher(present: string[]): (key: string) => boolean {
  const counts = new Map<string, number>();
  for (const key of present) counts.set(key, (counts.get(key) ?? 0) + 1);
  return (key) => {
    const count = counts.get(key) ?? 0;
    counts.set(key, count - 1);
    return count > 0;
  };
}

export function duplicateKey(title: string, ...rest: unknown[]): string {
  return JSON.stringify([savedTitle(title), ...rest]);
}
