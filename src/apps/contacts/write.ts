/** Writes start from what Contacts itself says of a card, since its database can lag behind. */

import { canonical } from '../../core/digest.ts';
import { AppError, invalidInput, notFound, quote } from '../../core/errors.ts';
import { type Applied, type JournalTarget, type Plan, planEach, type Step } from '../../core/gate/plan.ts';
import type { State } from '../../core/journal/entry.ts';
import { chooseFrom, fold } from '../../core/names.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { Context } from '../../core/tools/definition.ts';
import { type ScriptRunner, scriptRunner } from '../../macos/osascript.ts';
import { pollUntil } from '../../macos/poll.ts';
import { requireChange } from '../items/edits.ts';
import { changedFields, checkSaved } from '../items/read-back.ts';
import { type AddressBook, findCard, getCard, openAddressBook, STORE } from './address-book.ts';
import script, { type Refusal, type Saved } from './contacts.jxa.js';
import { BLANK_CONTACT, editedContact } from './edit.ts';
import type { CreateInput, UpdateInput } from './inputs.ts';
import { type ContactFields, LIST_FIELDS, storedLabel } from './model.ts';
import { displayName, fieldsRecord } from './record.ts';

/** What the journal keeps of a card: never its note. This is a stored format. */
export interface ContactState extends State {
  fields: ContactFields;
}

const REFUSALS: Record<Refusal['refused'], [AppError['code'], string]> = {
  unsaved: [
    'conflict',
    'Contacts has an unsaved edit, which a write would save too, so nothing was written. Finish the edit or quit Contacts, and try again.',
  ],
  changed: ['conflict', 'The card changed a moment ago, so nothing was written. Read it, and try again.'],
  group: [
    'not_saved',
    'Contacts would not put a new card in that group, so none was made. New cards go to the default account (Contacts > Settings > General): choose a group of that account.',
  ],
};

function contactsScript({ settings }: Context): ScriptRunner<typeof script.operations> {
  return scriptRunner('Contacts', script, settings.helper);
}

function unlessRefused(result: Saved | Refusal): Saved {
  if ('refused' in result) throw new AppError(...REFUSALS[result.refused]);
  return result;
}

function groupIdsOf({ groups }: AddressBook): string[] {
  return groups.map(({ id }) => id);
}

function contactTarget({ settings }: Context, latest: () => Saved): JournalTarget {
  const ref = { id: latest().id };
  const snapshot = async (): Promise<ContactState> => ({ ref, fields: latest().fields });
  return { ref, recorder: { subject: 'contact', store: STORE, origin: settings.library, snapshot } };
}

export function contactLabel(fields: ContactFields): string {
  return `contact ${quote(displayName(fields))}`;
}

/** Scripting can only add a value at the end, so order is no part of what is compared. Nor is a label's form. */
export function withSortedValues(fields: ContactFields): ContactFields {
  const sorted = [...LIST_FIELDS, 'addresses' as const].map((name) => [
    name,
    fields[name]
      ?.map((entry) => ({ ...entry, label: storedLabel(entry.label) }))
      .sort((a, b) => (canonical(a) < canonical(b) ? -1 : 1)),
  ]);
  return { ...fields, ...Object.fromEntries(sorted) };
}

function unsavedFieldsError(
  { groups }: AddressBook,
  held: ContactFields,
  wanted: ContactFields,
  { id, fields }: Saved,
): AppError | undefined {
  const [before = {}, asked = {}, saved = {}] = [held, wanted, fields].map((each) =>
    fieldsRecord(id, withSortedValues(each), groups),
  );
  return checkSaved(asked, saved, changedFields(before, asked));
}

/** Waits until the database shows a write, so that the next read agrees with it. */
async function awaitStore(context: Context, isStored: (book: AddressBook) => boolean): Promise<void> {
  const look = async (): Promise<true | undefined> => isStored(await openAddressBook(context)) || undefined;
  if (!(await pollUntil(look).catch(() => undefined)))
    context.warn('Contacts has the change, but a search or read may take a moment to show it. Do not repeat it.');
}

/** Reads a card from Contacts.app. Returns undefined if the card is hidden or gone. */
export async function freshFields(context: Context, book: AddressBook, id: string): Promise<ContactFields | undefined> {
  if (!findCard(book, id)) return undefined;
  const fields = await contactsScript(context).read('read', { id, groupIds: groupIdsOf(book) });
  const isHidden = policyOf(context.policy, 'contacts').allowlist && fields?.groupIds.length === 0;
  return fields && !isHidden ? fields : undefined;
}

export function contactUpdateStep(
  context: Context,
  book: AddressBook,
  id: string,
  held: ContactFields,
  wanted: ContactFields,
): Step {
  const before = fieldsRecord(id, held, book.groups);
  let latest: Saved = { id, fields: held };
  const changesNothing = canonical(withSortedValues(held)) === canonical(withSortedValues(wanted));
  return {
    verb: 'update',
    changesNothing,
    label: contactLabel(held),
    before,
    after: fieldsRecord(id, wanted, book.groups),
    irreversible:
      wanted.birthday && !held.birthday
        ? ['Undo cannot take a new birthday off again; Contacts itself can.']
        : undefined,
    touches: [contactTarget(context, () => latest)],
    async apply(): Promise<Applied> {
      if (changesNothing) return { records: [before], changed: [] };
      latest = unlessRefused(
        await contactsScript(context).write('update', { id, held, wanted, groupIds: groupIdsOf(book) }),
      );
      const record = fieldsRecord(id, latest.fields, book.groups);
      const changed = changedFields(before, record);
      if (changed.length > 0) await awaitStore(context, (now) => now !== book);
      return { records: [record], changed, failure: unsavedFieldsError(book, held, wanted, latest) };
    },
  };
}

export async function planUpdate(inputs: UpdateInput[], context: Context): Promise<Plan> {
  const book = await openAddressBook(context);
  const steps = await planEach(inputs, async (input) => {
    requireChange(input, ['id']);
    const { card } = getCard(book, input.id);
    const held = await freshFields(context, book, card.id);
    if (!held) throw notFound('Contact', input.id);
    const wanted = editedContact(book, held, input, card);
    if (policyOf(context.policy, 'contacts').allowlist && wanted.groupIds.length === 0) {
      throw new AppError(
        'forbidden',
        'That would put the card outside CONTACTS_GROUPS, where the change could be neither checked nor undone. Move it to another allowed group with group, or take it out in Contacts.',
      );
    }
    return contactUpdateStep(context, book, card.id, held, wanted);
  });
  return { store: STORE, steps };
}

/** Under an allowlist, a card in no allowed group would be out of sight as soon as it was made. */
function defaultGroup({ groups }: AddressBook, context: Context): string | undefined {
  if (!policyOf(context.policy, 'contacts').allowlist) return undefined;
  if (groups.length === 1) return groups[0]?.id;
  const choices = chooseFrom(groups.map(({ title }) => title));
  throw invalidInput('group', `is required, as only contacts in allowed groups can be seen. ${choices}`);
}

function warnOfDuplicate({ people }: AddressBook, wanted: ContactFields, context: Context): void {
  const [name, addresses] = [fold(displayName(wanted)), wanted.emails.map(({ value }) => value.toLowerCase())];
  const twin = people.find(
    (person) => fold(person.name) === name || person.emails.some((each) => addresses.includes(each.toLowerCase())),
  );
  if (twin)
    context.warn(`This looks like a duplicate of the contact ${quote(twin.name)} (id ${quote(twin.cards[0].id)}).`);
}

export async function planCreate(inputs: CreateInput[], context: Context): Promise<Plan> {
  const book = await openAddressBook(context);
  const steps = await planEach(inputs, async (input): Promise<Step> => {
    const wanted = editedContact(book, BLANK_CONTACT, { ...input, group: input.group ?? defaultGroup(book, context) });
    warnOfDuplicate(book, wanted, context);
    return {
      verb: 'create',
      label: contactLabel(wanted),
      after: fieldsRecord(undefined, wanted, book.groups),
      irreversible: ['A new contact cannot be undone, as it may gain a note or photo. Delete it in Contacts.'],
      isFinal: true,
      touches: [],
      async apply(): Promise<Applied> {
        const saved = unlessRefused(
          await contactsScript(context).write('create', { wanted, groupIds: groupIdsOf(book) }),
        );
        const failure = unsavedFieldsError(book, BLANK_CONTACT, wanted, saved);
        if (!failure) await awaitStore(context, (now) => findCard(now, saved.id) !== undefined);
        return {
          records: [fieldsRecord(saved.id, saved.fields, book.groups)],
          created: [contactTarget(context, () => saved)],
          failure,
        };
      },
    };
  });
  return { store: STORE, steps };
}
