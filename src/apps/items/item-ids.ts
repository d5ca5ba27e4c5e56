/** Every id that a caller may see, for finding the item behind a short one that is not known. */
import { addDays, dayOf } from '../../core/time/moment.ts';
import type { Context } from '../../core/tools/definition.ts';
import { openEvents, openReminders, type Scope } from '../collections/scope.ts';

const NEAR_DAYS = 370;
/** The years that a call may name. */
const [FIRST_DAY, END_DAY] = ['1900-01-01', '2201-01-01'];
/** Beyond the near days, how many occurrences are fetched of one calendar in each direction: 55 years of a daily series. */
const MOST_OCCURRENCES = 20_000;

async function contentsOf({ store, collections }: Scope): Promise<string[]> {
  return (await Promise.all(collections.map(({ id }) => store.contents(id)))).flat();
}

export async function* reminderIds(context: Context): AsyncGenerator<string[]> {
  yield contentsOf(await openReminders(context));
}

/** Where events can be listed only by their occurrences, the search goes outwards from today, and warns if it stops short. */
export async function* eventIds(context: Context): AsyncGenerator<string[]> {
  const scope = await openEvents(context);
  const { idsBetween } = scope.store;
  if (!idsBetween) return yield contentsOf(scope);

  const [earlier, later] = [addDays(dayOf(context.now), -NEAR_DAYS), addDays(dayOf(context.now), NEAR_DAYS)];
  yield (await idsBetween({ from: earlier, to: later })).ids;
  let [first, end] = [FIRST_DAY, END_DAY];
  for (const { id: collectionId } of scope.collections) {
    const future = await idsBetween({ collectionId, from: later, to: END_DAY, limit: MOST_OCCURRENCES });
    yield future.ids;
    const past = await idsBetween({ collectionId, from: earlier, to: FIRST_DAY, limit: MOST_OCCURRENCES });
    yield past.ids;
    if (future.stoppedAt && future.stoppedAt < end) end = future.stoppedAt;
    if (past.stoppedAt && past.stoppedAt > first) first = past.stoppedAt;
  }
  const missed = [first !== FIRST_DAY && `before ${first}`, end !== END_DAY && `after ${end}`].filter(Boolean);
  if (missed.length > 0)
    context.warn(`Some events ${missed.join(' or ')} were not searched: read those by their dates.`);
}
