import type { ReadResult } from '../../../core/results/envelope.ts';
import { parseWindow } from '../../../core/time/range.ts';
import type { Context } from '../../../core/tools/definition.ts';
import type { ReadInput } from '../../collections/inputs.ts';
import { listCollections } from '../../collections/read.ts';
import { openEvents } from '../../collections/scope.ts';
import { findEventsInChunks } from './read.ts';

export async function readCalendars(input: ReadInput, context: Context): Promise<ReadResult> {
  const window = input.startDate || input.endDate ? await parseWindow(input, context) : undefined;
  const scope = await openEvents(context);
  if (!window) return listCollections(scope, input);
  const counts = new Map<string, number>();
  for await (const rows of findEventsInChunks(scope, window))
    for (const { collectionId } of rows) counts.set(collectionId, (counts.get(collectionId) ?? 0) + 1);
  return { ...(await listCollections(scope, input, counts)), window: window.shown };
}
