import { setTimeout } from 'node:timers/promises';

/** Polls until `look` finds something or time runs out. An app stores a change a moment after it answers. */
export async function pollUntil<Found>(
  look: () => Promise<Found | undefined> | Found | undefined,
  patienceMs = 3_000,
): Promise<Found | undefined> {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    const found = await look();
    if (found !== undefined || Date.now() >= deadline) return found;
    await setTimeout(50);
  }
}
