/** Writing one item by script and reading it back from the app's database, for reminders and events alike. */
import { AppError, quote, toAppError } from '../../core/errors.ts';
import { storeWrite, willCreate } from '../../core/gate/apply/write-ahead.ts';
import { shortId } from '../../core/short-id.ts';
import type { Saved } from '../../macos/jxa/steps.js';
import { pollUntil } from '../../macos/poll.ts';
import type { EventFields, ReminderFields } from '../../model/types.ts';
import { PartlySaved } from '../errors.ts';

type ItemFields = EventFields | ReminderFields;

export interface Writer<Fields extends ItemFields, Item extends Fields & { id: string }> {
  app: 'Reminders' | 'Calendar';
  /** Reads an item, hidden fields included. */
  read(id: string): Promise<Item | undefined>;
  /** Runs the script that creates the item, or changes `current`. */
  send(wanted: Fields, current?: Item): Promise<Saved>;
  sendDelete(item: Item): Promise<void>;
  /** Whether the item has every value of `wanted` that a script can write. */
  holds(item: Item, wanted: Fields): boolean;
  /** Whether the change can only be made by creating the item anew and deleting the old one. */
  needsCopy(current: Item, wanted: Fields): boolean;
}

const SUBJECTS = { Reminders: 'reminder', Calendar: 'event' } as const;
const EVENT_TIMED_OUT = -1712;

export const OTHER_ROUTES = 'or use the eventkit store from a terminal client';

export function cannotScript(reason: string, app: string): AppError {
  return new AppError('unsupported', `The scripted store cannot do this: ${reason}. Do it in ${app}, ${OTHER_ROUTES}.`);
}

async function save<Fields extends ItemFields, Item extends Fields & { id: string }>(
  writer: Writer<Fields, Item>,
  wanted: Fields,
  current?: Item,
): Promise<Item> {
  const { app } = writer;
  const { collectionId, title, start } = wanted;
  const created = current ? undefined : willCreate({ subject: SUBJECTS[app], collectionId, title, start });
  const { id, stoppedBy } = await storeWrite(() => writer.send(wanted, current));
  created?.(id);
  const stored = await pollUntil(async () => {
    const item = await writer.read(id);
    return item && writer.holds(item, wanted) ? item : undefined;
  });
  if (stored) return stored;
  const cause = stoppedBy
    ? `${app} failed with error ${stoppedBy}${stoppedBy === EVENT_TIMED_OUT ? ', being busy, and may yet make the step that it was given' : ''}.`
    : `${app} took the change but does not show all of it.`;
  const item = await writer.read(id);
  if (item) throw new PartlySaved(item, cause);
  throw new AppError(
    'outcome_unknown',
    `${cause} Its database does not hold id ${quote(shortId(id))} yet. Look in ${app} before repeating this.`,
  );
}

export async function removeByScript<Fields extends ItemFields, Item extends Fields & { id: string }>(
  writer: Writer<Fields, Item>,
  item: Item,
): Promise<void> {
  await storeWrite(() => writer.sendDelete(item));
  await pollUntil(async () => ((await writer.read(item.id)) ? undefined : true));
}

/** Replaces an item with a copy. The original is deleted only once the copy has been read back whole. */
async function replace<Fields extends ItemFields, Item extends Fields & { id: string }>(
  writer: Writer<Fields, Item>,
  wanted: Fields,
  current: Item,
): Promise<Item> {
  const both = (copy: { id: string }, cause: string): AppError =>
    new AppError(
      'outcome_unknown',
      `This change is a copy and a delete, and it stopped between them: there is now the original, id ${quote(shortId(current.id))}, and a copy, id ${quote(shortId(copy.id))}. Read both, and delete one. ${cause}`,
    );
  const copy = await save(writer, wanted).catch((error) => {
    throw error instanceof PartlySaved ? both(error.item, `The copy is incomplete. ${error.message}`) : error;
  });
  await removeByScript(writer, current).catch((error) => {
    throw both(copy, `Deleting the original: ${toAppError(error).message}`);
  });
  if (await writer.read(current.id)) throw both(copy, `${writer.app} ignored the delete.`);
  return copy;
}

/** Creates the item, or changes `current`, whose id may change. */
export async function putByScript<Fields extends ItemFields, Item extends Fields & { id: string }>(
  writer: Writer<Fields, Item>,
  wanted: Fields,
  current?: Item,
): Promise<Item> {
  if (current && writer.holds(current, wanted)) return current;
  return current && writer.needsCopy(current, wanted)
    ? replace(writer, wanted, current)
    : save(writer, wanted, current);
}
