/** What an item holds beyond the model: categories, comments, attachments, travel time and the like. */
import { canonical } from '../../core/digest.ts';
import { type Component, isComponent } from '../format/component.ts';
import { type Line, partsOf } from '../format/line.ts';
import { unescapeText } from '../format/text.ts';
import { shortHash } from './item.ts';

const SHOWN = new Set([
  ...['SUMMARY', 'DESCRIPTION', 'URL', 'LOCATION', 'GEO', 'X-APPLE-STRUCTURED-LOCATION', 'VALARM'],
  ...['DTSTART', 'DTEND', 'DUE', 'DURATION', 'RRULE', 'RDATE', 'EXDATE', 'RECURRENCE-ID'],
  ...['TRANSP', 'COMPLETED', 'X-FLAGGED', 'ATTENDEE', 'ORGANIZER'],
]);
/** Properties that clients and servers rewrite without anyone having edited the item. */
const BOOKKEEPING = [
  /^(UID|DTSTAMP|CREATED|LAST-MODIFIED|SEQUENCE|REQUEST-STATUS|)$/,
  /^X-(MOZ|MICROSOFT|MS|LIC|RADICALE|EVOLUTION|CALENDARSERVER|BUSYMAC)-/,
  /^X-APPLE-(SORT-ORDER|CREATOR-|NEEDS-REPLY|SCHEDULETAG|SERVERFILENAME|EWS-|TRAVEL-ADVISORY-BEHAVIOR)/,
];
/** Lines that say no more than their absence does, or than the model shows. */
const PLAIN = /^(CLASS:PUBLIC|PRIORITY:0|PERCENT-COMPLETE:(0|100)|STATUS:(CONFIRMED|NEEDS-ACTION|COMPLETED)|[^:]*:)$/i;

function meaningOf(line: Line): string {
  const { parameters, value } = partsOf(line);
  const text = unescapeText(value).trim();
  return PLAIN.test(`${line.name}:${text}`) ? '' : canonical([line.name, parameters, text]);
}

/** The properties outside the model, each with a text that is the same however a program spells its lines. */
export function unshownIn(component: Component): { name: string; meaning: string }[] {
  return component.children.flatMap((node) => {
    const { name } = node;
    const isShown = SHOWN.has(name) || (name === 'PRIORITY' && component.name === 'VTODO');
    if (isShown || BOOKKEEPING.some((pattern) => pattern.test(name))) return [];
    const meaning = isComponent(node) ? unshownDigest(node) : meaningOf(node);
    return meaning ? { name, meaning } : [];
  });
}

export function unshownByName(components: Component[]): Record<string, string[]> {
  const byName = new Map<string, string[]>();
  for (const { name, meaning } of components.flatMap(unshownIn)) {
    if (!byName.has(name)) byName.set(name, []);
    byName.get(name)?.push(meaning);
  }
  return Object.fromEntries([...byName].map(([name, meanings]) => [name, meanings.sort()]));
}

/** A hash of the properties outside the model, by which undo notices an edit that it would overwrite. */
export function unshownDigest(component: Component): string | undefined {
  const meanings = unshownIn(component).map(({ meaning }) => meaning);
  return meanings.length > 0 ? shortHash(meanings.sort().join(), 20) : undefined;
}
