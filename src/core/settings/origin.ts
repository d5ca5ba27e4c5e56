import type { StoreApp } from './policy.ts';
import type { Settings } from './settings.ts';

/** Tells two stores of one kind apart, so that a change is never undone in the wrong one. */
export function originOf(settings: Settings, app: StoreApp): string {
  const choice = settings.stores[app];
  if (choice.kind === 'caldav') return choice.url;
  return choice.kind === 'local' && !choice.ownsRoot ? choice.root : choice.kind;
}
