/** Removing the list or calendar that a self-test made. */
import { AppError, errorText, quote, toAppError } from '../core/errors.ts';
import type { EventStore, ReminderStore } from './store.ts';

/** Deletes by name, since a create that failed may have gone through. Each name must be unique to the self-test. */
export async function removeThrowaway(store: EventStore | ReminderStore, names: string[]): Promise<void> {
  const ours = async (): Promise<string[]> =>
    (await store.collections()).visible.filter(({ title }) => names.includes(title)).map(({ id }) => id);
  async function remove(): Promise<void> {
    for (const id of await ours()) await store.deleteCollection(id);
    if ((await ours()).length > 0)
      throw new AppError('not_saved', 'The store reported success, but still has the list or calendar.');
  }
  // Ctrl-C reaches the helper too, and can end it under the first try.
  await remove()
    .catch(remove)
    .catch((error) => {
      throw new AppError(
        'not_saved',
        `Delete ${names.map(quote).join(' and ')} yourself. ${errorText(toAppError(error))}`,
      );
    });
}
