import { attendeeConsent } from '../shared/consent.ts';
import type { EventScope } from '../shared/scope.ts';
import type { Selection } from './target.ts';

/** People can be invited to a single occurrence, so a write to many must look at them all. */
export async function consentFor(
  { store }: EventScope,
  { reach, series, named }: Selection,
): Promise<ReturnType<typeof attendeeConsent>> {
  const isMany = (reach === 'series' || reach === 'future') && !series.hasAttendees;
  return attendeeConsent(series, named, isMany ? (await store.snapshot({ id: series.id }))?.item : undefined);
}
