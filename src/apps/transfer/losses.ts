/** What a store that knows only the model does not keep of an imported item. */
import type { ResultRecord } from '../../core/results/envelope.ts';
import { unshownIn } from '../../ical/items/unshown.ts';
import { isSilenced } from '../../ical/transfer/people.ts';
import type { Feature } from '../../stores/store.ts';
import { checkSaved } from '../shared/edits.ts';
import type { Scope } from '../shared/scope.ts';
import type { IncomingItem } from './import.ts';
import type { ImportReport } from './report.ts';

/** Notes the properties that the model has no place for, and gives a function that drops what the store lacks. */
export function dropUnsupported<Fields extends object>(
  { store }: Scope,
  needs: Partial<Record<keyof Fields, Feature>>,
  { item, title }: IncomingItem,
): { fit<Given extends Fields>(fields: Given): Given; tell(report: ImportReport): void } {
  const lost = new Set(item.components.flatMap(unshownIn).flatMap(({ name }) => (isSilenced(name) ? [] : name)));
  return {
    fit(fields) {
      const kept = { ...fields };
      for (const name in needs) {
        const [feature, value]: [Feature | undefined, unknown] = [needs[name], kept[name]];
        if (!feature || !store.lacks[feature] || value === undefined) continue;
        if (value !== 'busy') lost.add(name);
        delete kept[name];
      }
      return kept;
    },
    tell(report) {
      if (lost.size > 0) report.note(`This store cannot hold ${[...lost].sort().join(', ')}`, title);
    },
  };
}

export function noteUnsaved(
  asked: ResultRecord,
  saved: ResultRecord,
  { title }: IncomingItem,
  report: ImportReport,
): void {
  const lost = Object.keys(asked).filter((name) => asked[name] !== undefined && checkSaved(asked, saved, [name]));
  if (lost.length > 0) report.note(`The store did not keep ${lost.join(', ')} as given`, title);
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

/** Stores may respell a title's spaces and accents. */
export function duplicateKey(title: string, ...rest: unknown[]): string {
  return JSON.stringify([title.normalize('NFC').replace(/\s+/g, ' ').trim(), ...rest]);
}
