/** What updates and cancellations share. A file is untrusted, so each first passes the checks here. */

import { forbidden } from '../../../core/gate/input/validate.ts';
import type { Applied, Step } from '../../../core/gate/plan.ts';
import type { ResultRecord } from '../../../core/results/envelope.ts';
import { effectRefusal } from '../../../core/settings/policy.ts';
import { shortId } from '../../../core/short-id.ts';
import { formatOptional } from '../../../core/time/moment.ts';
import { fieldsWhere } from '../../../model/fields.ts';
import type { ItemRef } from '../../../stores/store.ts';
import type { Item, Scope } from '../../collections/scope.ts';
import { type Difference, updateReply } from './differences.ts';
import type { EarlierImport } from './earlier.ts';
import type { Importer } from './importer.ts';
import type { IncomingItem } from './incoming.ts';

/** Thrown to leave one item out of an import. The message is worded to follow "because". */
export class LeftOut extends Error {}

const DETAILS: string[] = fieldsWhere(({ hiddenAs }) => hiddenAs === 'detail');

export async function requireChangeable(scope: Scope, { members }: EarlierImport): Promise<void> {
  for (const { item } of members) {
    if (!scope.collection(item.collectionId)?.writable) throw new LeftOut(`its ${scope.nouns.collection} is read-only`);
    // Unlike the item, a snapshot tells of people who were invited to a single occurrence.
    const whole = item.rules || 'occurrence' in item ? (await scope.store.snapshot({ id: item.id }))?.item : item;
    if (whole && 'hasAttendees' in whole && whole.hasAttendees)
      throw new LeftOut('it has attendees now, and a file never changes an event that has any');
  }
}

export function requireShown({ access }: Scope, changed: string[] = DETAILS): void {
  if (!access.details && changed.some((name) => DETAILS.includes(name)))
    throw new LeftOut('it would replace text that is hidden');
}

/** If the policy forbids deletes, a cancellation fails the whole call, and an update leaves its item out. */
export function requireDelete({ context, app }: Scope, { isCancellation }: IncomingItem): void {
  const reason = effectRefusal(context.policy, app, 'delete');
  if (reason && isCancellation) throw forbidden('A file that cancels something', reason);
  if (reason) throw new LeftOut(`its update may delete occurrences, and ${reason}`);
}

export function briefRecord(scope: Scope, item: Item): ResultRecord {
  const times =
    'end' in item
      ? { startDate: formatOptional(item.start), endDate: formatOptional(item.end) }
      : { dueDate: formatOptional(item.due) };
  return { id: shortId(item.id), title: item.title, [scope.nouns.collection]: scope.titleOf(item), ...times };
}

/** `write` gives the item as it reads back, and any item that it made beside it. */
export function updateStep<Kind extends Item>(
  { scope, recordOf }: { scope: Scope; recordOf: (item: Kind) => ResultRecord },
  { current, ref }: { current: Kind; ref: ItemRef },
  difference: Difference,
  write: () => Promise<{ saved?: Kind; madeId?: string }>,
): Step {
  const recorder = scope.itemRecorder;
  return {
    verb: 'update',
    label: scope.label(current),
    ...difference,
    basis: current,
    touches: [{ recorder, ref }],
    async apply(): Promise<Applied> {
      const { saved, madeId } = await write();
      return {
        ...updateReply(briefRecord(scope, saved ?? current), difference, saved && recordOf(saved)),
        movedTo: saved && { ...ref, id: saved.id },
        created: madeId ? [{ recorder, ref: { id: madeId } }] : [],
      };
    },
  };
}

/** Adds work to a step: `first` runs before it, and `last` runs once it has succeeded and amends its result. */
export function extended(
  step: Step,
  { first, last }: { first?: () => unknown; last: (applied: Applied) => Promise<Partial<Applied>> | Partial<Applied> },
): Step {
  return {
    ...step,
    async apply(): Promise<Applied> {
      await first?.();
      const applied = await step.apply();
      return applied.failure ? applied : { ...applied, ...(await last(applied)) };
    },
  };
}

/** The steps that delete a cancelled item. Its mark stays, so that an older file does not bring the item back. */
export async function cancelSteps<Kind extends Item>(
  importer: Pick<Importer<Kind>, 'scope' | 'imports' | 'delete'>,
  incoming: IncomingItem,
  { members }: EarlierImport<Kind>,
): Promise<Step[]> {
  const { scope, imports } = importer;
  requireDelete(scope, incoming);
  const steps: Step[] = [];
  for (const { item, mark } of members) {
    const sequence = Math.max(mark.revision.sequence, incoming.revision.sequence);
    const pending = { ...mark.revision, sequence, stamp: Math.max(mark.revision.stamp, incoming.revision.stamp) };
    const first = (): void => imports.set(item.id, { ...mark, pending, isCancelled: true });
    const last = (): Partial<Applied> => ({ records: [{ ...briefRecord(scope, item), result: 'cancelled' }] });
    steps.push(...(await importer.delete(item)).map((step) => extended(step, { first, last })));
  }
  return steps;
}
