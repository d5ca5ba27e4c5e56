/** How history shows writes to contacts, and undoes edits. */
import { differingFields } from '../../core/digest.ts';
import type { Step } from '../../core/gate/plan.ts';
import type { JournalStep, Transition } from '../../core/journal/entry.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { Context } from '../../core/tools/definition.ts';
import { asRestored, openForHistory, requireUndoable } from '../history/apple-apps.ts';
import type { Keeper } from '../history/keeper.ts';
import { changedSince, describeChange } from '../history/stored.ts';
import { type Book, findCard, openBook } from './book.ts';
import type { Fields } from './model.ts';
import { fieldsRecord } from './record.ts';
import { type ContactState, freshFields, inOrder, labelOf, updateStep } from './write.ts';

function differences(a: Fields, b: Fields): string[] {
  return differingFields(inOrder(a), inOrder(b));
}

async function undo(context: Context, book: Book, transition: Transition, step: JournalStep): Promise<Step[]> {
  const [before, after] = [transition.before, transition.after] as (ContactState | undefined)[];
  if (!before) return [];
  const label = labelOf(before.fields);
  const held = await freshFields(context, book, before.ref.id);
  if (!held) throw changedSince(label, 'it no longer exists');
  // Only what the change touched is compared and put back; a birthday cannot be taken off by script.
  const touched = (after ? differences(before.fields, after.fields) : step.fields).filter(
    (name) => name in held && name !== 'groupIds' && (name !== 'birthday' || before.fields.birthday),
  );
  const joined = after?.fields.groupIds.filter((id) => !before.fields.groupIds.includes(id)) ?? [];
  const left = before.fields.groupIds.filter((id) => after && !after.fields.groupIds.includes(id));
  if (![...joined, ...left].every((id) => book.groups.some((group) => group.id === id)))
    throw changedSince(label, 'a group that the change touched is not available');
  const wanted: Fields = {
    ...held,
    ...Object.fromEntries(touched.map((name) => [name, Reflect.get(before.fields, name)])),
    groupIds: [...new Set([...held.groupIds.filter((id) => !joined.includes(id)), ...left])].sort(),
  };
  if (differences(held, wanted).length === 0) return [];
  const altered = after ? differences(after.fields, held).filter((name) => touched.includes(name)) : [];
  if (after && altered.length > 0) {
    const [then = {}, now = {}] = [after.fields, held].map((fields) => fieldsRecord(undefined, fields, []));
    throw changedSince(label, describeChange(then, now, altered));
  }
  return [asRestored(updateStep(context, book, before.ref.id, held, wanted))];
}

export async function contactKeeper(context: Context): Promise<Keeper> {
  const book = await openForHistory(context, openBook);
  return {
    canSee: async ({ origin }, { ref }) =>
      !policyOf(context.policy, 'contacts').allowlist ||
      (origin === context.settings.library && book !== undefined && findCard(book, ref.id) !== undefined),
    show(state) {
      const { name, ...record } = fieldsRecord(state.ref.id, (state as ContactState).fields, book?.groups ?? []);
      return { ...record, title: name };
    },
    async undo(transition, step) {
      requireUndoable(context, 'contacts', transition);
      return undo(context, book ?? (await openBook(context)), transition, step);
    },
  };
}
