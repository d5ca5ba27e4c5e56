/** What the copies of one call lack, told in a few warnings however many items there are. */
import { quote } from '../../../core/errors.ts';
import { namesText } from '../../../core/names.ts';
import type { Alarm } from '../../../model/types.ts';
import type { Scope } from '../../collections/scope.ts';

export interface Losses {
  title: string;
  /** In words, as in "its attendees". */
  lost: string[];
}

const HIDDEN = {
  reminders: 'notes, tags, checklists, links and places',
  calendar: 'notes, locations and links',
};

/** The losses whose condition holds. */
export function thatApply(losses: Record<string, unknown>): string[] {
  return Object.keys(losses).filter((words) => losses[words]);
}

export function titlesText(items: { title: string }[]): string {
  return namesText([...new Set(items.map(({ title }) => quote(title)))]);
}

/**
 * The alarms that a copy can have. One that would send a mail or run a program becomes a plain alert, and a place is
 * left out while the settings hide it.
 */
export function copiedAlarms({ access }: Scope, alarms: Alarm[] = []): { alarms?: Alarm[]; lost: string[] } {
  const visible = alarms.filter(({ trigger }) => !trigger || access.details);
  const acts = ({ type }: Alarm): boolean => type === 'email' || type === 'procedure';
  const plain = visible.map((alarm) => (acts(alarm) ? { ...alarm, type: undefined } : alarm));
  return {
    alarms: plain.length > 0 ? plain : undefined,
    lost: visible.some(acts) ? ['the mail or file of an alarm, which is now a plain alert'] : [],
  };
}

/** Hidden fields are spoken of whether or not an item has them, so that the warning gives nothing away. */
export function warnOfLosses({ context, access, app }: Scope, copies: Losses[]): void {
  if (!access.details) context.warn(`The settings hide ${HIDDEN[app]}, so none were copied.`);
  const lossesByTitles = new Map<string, string[]>();
  for (const loss of new Set(copies.flatMap(({ lost }) => lost))) {
    const titles = titlesText(copies.filter(({ lost }) => lost.includes(loss)));
    lossesByTitles.set(titles, [...(lossesByTitles.get(titles) ?? []), loss]);
  }
  for (const [titles, losses] of lossesByTitles)
    context.warn(`Not copied: ${losses.join('; ')}. This concerns ${titles}.`);
}
