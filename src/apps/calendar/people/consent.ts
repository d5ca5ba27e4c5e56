import type { Patch } from '../../../model/patch.ts';
import type { EventFields } from '../../../model/types.ts';
import type { EventScope } from '../../collections/scope.ts';
import type { Selection } from '../write/target.ts';

/**
 * Whether a change touches only the user's own alarms, which reach nobody. It does more than that if it splits the
 * series, or detaches an occurrence, which servers pass on for a guest as for the organiser. Some servers
 * pass on every save.
 */
export function isOwnChange(
  { store }: EventScope,
  { reach, series, named = series }: Selection,
  patch: Patch<EventFields>,
): boolean {
  const reshapes = reach === 'future' || (reach === 'occurrence' && !named.isDetached);
  return !reshapes && !store.sendsEverySave && Object.keys(patch).every((name) => name === 'alarms');
}
