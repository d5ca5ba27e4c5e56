/** How history shows writes to contacts, and undoes edits. */

import * as z from 'zod';
import { differingFields } from '../../core/digest.ts';
import type { Step } from '../../core/gate/plan.ts';
import {
  asRestored,
  changedSinceError,
  describeChange,
  openForHistory,
  requireUndoable,
} from '../../core/journal/adapter-support.ts';
import type { JournalStep, Transition } from '../../core/journal/entry.ts';
import { type HistoryAdapter, stateGuard } from '../../core/journal/history-adapter.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { Context } from '../../core/tools/definition.ts';
import { type AddressBook, findCard, openAddressBook } from './address-book.ts';
import type { ContactFields } from './model.ts';
import { fieldsRecord } from './record.ts';
import { type ContactState, contactLabel, contactUpdateStep, freshFields, withSortedValues } from './write.ts';

const storedFields = z.object({ birthday: z.string(), groupIds: z.array(z.string()) });

function differences(a: ContactFields, b: ContactFields): (keyof ContactFields)[] {
  return differingFields(withSortedValues(a), withSortedValues(b));
}

async function undo(
  context: Context,
  book: AddressBook,
  transition: Transition<ContactState>,
  step: JournalStep,
): Promise<Step[]> {
  const { before, after } = transition;
  if (!before) return [];
  const label = contactLabel(before.fields);
  const held = await freshFields(context, book, before.ref.id);
  if (!held) throw changedSinceError(label, 'it no longer exists');
  // Only what the change touched is compared and put back; a birthday cannot be taken off by script.
  const touched: string[] = (after ? differences(before.fields, after.fields) : step.fields).filter(
    (name) => name in held && name !== 'groupIds' && (name !== 'birthday' || before.fields.birthday),
  );
  const joined = after?.fields.groupIds.filter((id) => !before.fields.groupIds.includes(id)) ?? [];
  const left = before.fields.groupIds.filter((id) => after && !after.fields.groupIds.includes(id));
  if (![...joined, ...left].every((id) => book.groups.some((group) => group.id === id)))
    throw changedSinceError(label, 'a group that the change touched is not available');
  const wanted: ContactFields = {
    ...held,
    ...Object.fromEntries(Object.entries(before.fields).filter(([name]) => touched.includes(name))),
    groupIds: [...new Set([...held.groupIds.filter((id) => !joined.includes(id)), ...left])].sort(),
  };
  if (differences(held, wanted).length === 0) return [];
  const altered = after ? differences(after.fields, held).filter((name) => touched.includes(name)) : [];
  if (after && altered.length > 0) {
    const [then = {}, now = {}] = [after.fields, held].map((fields) => fieldsRecord(undefined, fields, []));
    throw changedSinceError(label, describeChange(then, now, altered));
  }
  return [asRestored(contactUpdateStep(context, book, before.ref.id, held, wanted))];
}

export async function contactHistory(context: Context): Promise<HistoryAdapter<ContactState>> {
  const book = await openForHistory(context, openAddressBook);
  return {
    isState: stateGuard<ContactState>({
      fields: z.custom<ContactFields>((fields) => storedFields.safeParse(fields).success),
    }),
    canSee: async ({ origin }, { ref }) =>
      !policyOf(context.policy, 'contacts').allowlist ||
      (origin === context.settings.library && book !== undefined && findCard(book, ref.id) !== undefined),
    show(state) {
      const { name, ...record } = fieldsRecord(state.ref.id, state.fields, book?.groups ?? []);
      return { ...record, title: name };
    },
    async undo(transition, step) {
      requireUndoable(context, 'contacts', transition);
      return undo(context, book ?? (await openAddressBook(context)), transition, step);
    },
  };
}
