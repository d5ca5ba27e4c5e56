/** From a TZID to its clock, and from a zone's name to its VTIMEZONE. */
import { isZone } from '../../core/time/zone.ts';
import { type Component, isComponent, linesOf, type Node } from '../format/component.ts';
import { containersOf, type Document } from '../format/document.ts';
import { fromBytes, type Line, partsOf, printable, unfold } from '../format/line.ts';
import { unescapeText } from '../format/text.ts';
import { zoneBlockLibrary } from '../libraries.ts';
import { type Clock, FLOATING, namedClock } from './clock.ts';
import { definedClock } from './defined-zone.ts';
import { labelledClock, windowsZoneName } from './zone-labels.ts';

/** Cached clocks. The keys of `otherClocks` are a TZID and the text of its definition, if any. */
const ianaClocks = new Map<string, Clock | false>();
const otherClocks = new Map<string, Clock>();

export function zoneBlocks(document: Document): Line[] {
  return containersOf(document).flatMap((container) => linesOf(container, 'VTIMEZONE'));
}

export function tzidOf(block: Line): string {
  return unescapeText(fromBytes(/^TZID[^:\r\n]*:(.*)/im.exec(unfold(block.raw))?.[1] ?? '')).trim();
}

function ianaClock(tzid: string): Clock | false {
  let clock = ianaClocks.get(tzid);
  if (clock === undefined) {
    // Some programs put a prefix before the name, as in /mozilla.org/20050126_1/Europe/Berlin.
    const parts = tzid.trim().split('/');
    const name = [3, 2].map((count) => parts.slice(-count).join('/')).find(isZone);
    clock = name !== undefined && namedClock(name, tzid);
    ianaClocks.set(tzid, clock);
  }
  return clock;
}

/** Reads a TZID as an IANA name, the file's own definition, a Windows name, or a place or offset, in that order. */
export function clockForTzid(written: string, document: Document): Clock {
  // The TZID is cleaned as an edit would write it, so that the lines which an edit adds are on the same clock.
  const tzid = /^[ -~]*$/.test(written) ? written : printable(written);
  const iana = ianaClock(tzid);
  // Node takes BST for Bangladesh, so the file has the last word on an abbreviation.
  if (iana && (tzid.includes('/') || !/^(?!UTC|GMT)[A-Z]{3}$/.test(tzid))) return iana;
  const block = zoneBlocks(document).find((candidate) => tzidOf(candidate) === unescapeText(tzid).trim());
  if (iana && !block) return iana;
  const key = `${tzid}\n${block?.raw ?? ''}`;
  let clock = otherClocks.get(key);
  if (!clock) {
    const name = windowsZoneName(tzid);
    const defined = block && definedClock(block, tzid);
    if (defined) clock = { ...defined, name };
    else if (name) clock = namedClock(name, tzid);
    else clock = iana || (labelledClock(tzid) ?? { ...FLOATING, kind: 'zoned', tzid, isUnknown: true });
    otherClocks.set(key, clock);
  }
  return clock;
}

function newTzids(node: Node): string[] {
  if (isComponent(node)) return node.children.flatMap(newTzids);
  const tzid = node.isNew && partsOf(node).parameters.TZID;
  return tzid ? [tzid] : [];
}

export function addZoneBlock(calendar: Component, block: Line): void {
  const first = calendar.children.findIndex(isComponent);
  calendar.children.splice(first < 0 ? calendar.children.length : first, 0, block);
}

const blockTexts = new Map<string, string | undefined>();

/** A zone's VTIMEZONE text. It is cached, as finding it takes longer than all else in writing an event. */
function blockText(tzid: string): string | undefined {
  if (!blockTexts.has(tzid)) {
    const canonical = new Intl.DateTimeFormat('en-US', { timeZone: tzid }).resolvedOptions().timeZone;
    const [text] = zoneBlockLibrary().tzlib_get_ical_block(canonical);
    // The library answers an alias with the zone that it links to.
    blockTexts.set(tzid, text?.replace(/^(TZID|X-LIC-LOCATION):.*/gm, `$1:${tzid}`));
  }
  return blockTexts.get(tzid);
}

/** Adds a VTIMEZONE for each IANA zone that a new line uses and the file does not define. */
export function defineZones(document: Document): void {
  for (const calendar of containersOf(document).slice(1)) {
    for (const tzid of new Set(newTzids(calendar))) {
      const clock = ianaClock(tzid);
      if (!clock || clock.name !== tzid) continue;
      if (linesOf(calendar, 'VTIMEZONE').some((block) => tzidOf(block) === tzid)) continue;
      const named = blockText(tzid);
      if (!named) continue;
      addZoneBlock(calendar, { name: 'VTIMEZONE', raw: `${named}\r\n`.replaceAll('\r\n', document.lineEnd) });
    }
  }
}
