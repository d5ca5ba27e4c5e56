import { AppError, invalidInput, quote } from '../../core/errors.ts';
import { willCreate } from '../../core/gate/apply/write-ahead.ts';
import { type Applied, type Plan, planEach, type Step } from '../../core/gate/plan.ts';
import { counted } from '../../core/plural.ts';
import type { StoreApp } from '../../core/settings/policy.ts';
import type { Context } from '../../core/tools/definition.ts';
import { patchBetween } from '../../model/patch.ts';
import type { Collection, CollectionFields } from '../../model/types.ts';
import { ATTENDEES_TOLD } from '../items/consent.ts';
import { changedFields, checkGone, checkSaved } from '../items/read-back.ts';
import { requireAllowedName, requireFreeName, requireMutable } from './guards.ts';
import type { CreateInput, DeleteInput, UpdateInput } from './inputs.ts';
import { findCollection } from './read.ts';
import { collectionRecord } from './record.ts';
import { openScope, type Scope } from './scope.ts';

const UNLISTED_ARE_LOST =
  'This server lists only the items within a window of dates. Any outside it are deleted too, and undo cannot bring those back.';

function labelOf(scope: Scope, title: string): string {
  return `${scope.nouns.collection} ${quote(title)}`;
}

/** `formerId` is the id of a deleted collection that the step brings back. */
export function collectionCreateStep(scope: Scope, fields: CollectionFields, formerId?: string): Step {
  requireAllowedName(scope, fields.title);
  const after = collectionRecord(fields, scope.app);
  return {
    verb: 'create',
    label: labelOf(scope, fields.title),
    after,
    revives: formerId === undefined ? undefined : { id: formerId },
    touches: [],
    async apply(): Promise<Applied> {
      const except = scope.collections.flatMap(({ id, title }) => (title === fields.title ? id : []));
      willCreate({ subject: scope.nouns.collection, title: fields.title, except });
      const collection = await scope.store.createCollection(fields, formerId);
      const record = collectionRecord(collection, scope.app);
      const created = [{ recorder: scope.collectionRecorder, ref: { id: collection.id } }];
      return {
        records: [record],
        created,
        failure: checkSaved(after, record, fields.color ? ['title', 'color'] : ['title']),
      };
    },
  };
}

export function collectionUpdateStep(scope: Scope, current: Collection, { title, color }: CollectionFields): Step {
  const patch = patchBetween<CollectionFields>({ title: current.title, color: current.color }, { title, color });
  requireMutable(scope, current, patch.title !== undefined);
  if (patch.title) requireAllowedName(scope, title, current.id);
  const before = collectionRecord(current, scope.app);
  const after = collectionRecord({ ...current, title, color }, scope.app);
  const changesNothing = Object.keys(patch).length === 0;
  return {
    verb: 'update',
    changesNothing,
    label: labelOf(scope, current.title),
    before,
    after,
    touches: [{ recorder: scope.collectionRecorder, ref: { id: current.id } }],
    async apply(): Promise<Applied> {
      if (changesNothing) return { records: [before], changed: [] };
      const record = collectionRecord(await scope.store.updateCollection(current.id, patch), scope.app);
      const asked = changedFields(before, after).filter((name) => after[name] !== undefined);
      return { records: [record], changed: changedFields(before, record), failure: checkSaved(after, record, asked) };
    },
  };
}

/** Deleting someone else's collection only ends the sharing, and only they can begin it again. */
function leaveStep(scope: Scope, collection: Collection): Step {
  const { id, title } = collection;
  const { item, collection: noun } = scope.nouns;
  requireMutable(scope, collection, true);
  const effect = `Someone else owns the ${labelOf(scope, title)}, so deleting it only takes it out of this account. Its owner keeps it and its ${item}s. Undo cannot bring it back: subscribe to it again, or ask them to share it again.`;
  return {
    verb: 'delete',
    label: `your subscription to the shared ${labelOf(scope, title)}`,
    before: collectionRecord(collection, scope.app),
    consent: ['delete-lists'],
    irreversible: [effect],
    isFinal: true,
    touches: [{ recorder: scope.collectionRecorder, ref: { id } }],
    apply: async () => ({
      ...(await deleteCollection(scope, collection)),
      summary: `Unsubscribed from the shared ${noun}.`,
    }),
  };
}

async function deleteCollection(scope: Scope, { id, title }: Collection): Promise<Applied> {
  await scope.store.deleteCollection(id);
  const left = (await scope.refresh()).collections.filter((each) => each.id === id);
  return { records: [{ id, name: title }], failure: checkGone(left) };
}

/** `contents` are the ids of the items that are deleted with the collection. */
export async function collectionDeleteStep(scope: Scope, collection: Collection, contents: string[]): Promise<Step> {
  const { id, title, hasUnlistedItems } = collection;
  requireMutable(scope, collection, true);
  const items = await Promise.all(contents.toSorted().map((item) => scope.store.snapshot({ id: item })));
  const hasAttendees = items.some((each) => each && 'hasAttendees' in each.item && each.item.hasAttendees);
  const count = counted(contents.length, scope.nouns.item);
  return {
    verb: 'delete',
    label: labelOf(scope, title) + (contents.length > 0 ? ` and the ${count} in it` : ''),
    before: { ...collectionRecord(collection, scope.app), itemCount: contents.length },
    basis: items.map((each) => [each?.item, each?.exceptions]),
    consent:
      contents.length === 0 && !hasUnlistedItems ? [] : hasAttendees ? ['delete-lists', 'updates'] : ['delete-lists'],
    irreversible: [
      ...(contents.length > 0 ? scope.deletionLosses : []),
      ...(hasAttendees ? [ATTENDEES_TOLD] : []),
      ...(hasUnlistedItems ? [UNLISTED_ARE_LOST] : []),
    ],
    // The collection comes last, so that an undo, which runs backwards, has somewhere to put the items.
    touches: [
      ...contents.map((item) => ({ recorder: scope.itemRecorder, ref: { id: item } })),
      { recorder: scope.collectionRecorder, ref: { id } },
    ],
    apply: () => deleteCollection(scope, collection),
  };
}

async function planCollectionWrites<Input>(
  app: StoreApp,
  inputs: Input[],
  context: Context,
  step: (scope: Scope, input: Input) => Step | Promise<Step>,
): Promise<Plan> {
  const scope = await openScope(context, app);
  scope.requireFeature('collectionWrites', `a change to a ${scope.nouns.collection}`);
  const steps = await planEach(inputs, async (input) => step(scope, input));
  const names = steps.flatMap(({ before, after }) =>
    after && after.title !== before?.title ? String(after.title).normalize('NFC') : [],
  );
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated) throw invalidInput('items', `two would be named ${quote(repeated)}. Nothing was written.`);
  return { store: scope.store.name, steps };
}

export function planCreate(app: StoreApp, inputs: CreateInput[], context: Context): Promise<Plan> {
  return planCollectionWrites(app, inputs, context, (scope, { name, color, account }) => {
    if (color) scope.requireFeature('collectionColors', 'color');
    if (account) scope.requireFeature('accounts', 'account');
    requireFreeName(scope, name, account);
    return collectionCreateStep(scope, { title: name, color, account });
  });
}

export function planUpdate(app: StoreApp, inputs: UpdateInput[], context: Context): Promise<Plan> {
  return planCollectionWrites(app, inputs, context, (scope, input) => {
    const { newName, color } = input;
    if (!newName && !color)
      throw new AppError(
        'invalid_input',
        'Nothing to update: give newName or color. A blank value never clears a field.',
      );
    if (color) scope.requireFeature('collectionColors', 'color');
    const current = findCollection(scope, input);
    if (newName) requireFreeName(scope, newName, current.account, current.id);
    return collectionUpdateStep(scope, current, { title: newName ?? current.title, color: color ?? current.color });
  });
}

export function planDelete(app: StoreApp, inputs: DeleteInput[], context: Context): Promise<Plan> {
  return planCollectionWrites(app, inputs, context, async (scope, input) => {
    const collection = findCollection(scope, input);
    if (collection.sharedBy) return leaveStep(scope, collection);
    return collectionDeleteStep(scope, collection, await scope.store.contents(collection.id));
  });
}
