/** Every id that a caller may see, for finding the item behind a short one. */
import { DAY } from '../../core/time/zone.ts';
import type { Context } from '../../core/tools/definition.ts';
import { openEvents, openReminders } from './scope.ts';

const NEAR_DAYS = 370;

export async function* reminderIds(context: Context): AsyncGenerator<string[]> {
  const scope = await openReminders(context);
  const { rows } = await scope.store.find({ includeCompleted: true });
  yield rows.flatMap(({ id, collectionId }) => (scope.collection(collectionId) ? id : []));
}

/** EventKit lists a whole calendar only by expanding two centuries of it, so there the years around today come first. */
export async function* eventIds(context: Context): AsyncGenerator<string[]> {
  const scope = await openEvents(context);
  if (scope.store.name === 'eventkit') {
    const { rows } = await scope.store.find({ from: context.now - NEAR_DAYS * DAY, to: context.now + NEAR_DAYS * DAY });
    yield rows.flatMap(({ id, collectionId }) => (scope.collection(collectionId) ? id : []));
  }
  yield (await Promise.all(scope.collections.map(({ id }) => scope.store.contents(id)))).flat();
}
