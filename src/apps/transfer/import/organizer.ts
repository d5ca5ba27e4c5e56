/**
 * Whose item it is. Anyone can mail a calendar file, and every guest knows a meeting's UID, so a file acts only on what
 * came with the same organiser.
 */
import { createCipheriv, hash } from 'node:crypto';
import { quote } from '../../../core/errors.ts';
import { addressOf } from '../../../ical/events/people.ts';
import { type Component, linesOf, newComponent } from '../../../ical/format/component.ts';
import { type Line, newLine, partsOf } from '../../../ical/format/line.ts';
import { type IcalItem, isOverride } from '../../../ical/items/item.ts';
import { unshownByName } from '../../../ical/items/unshown.ts';
import type { ImportMark } from '../../../stores/import-record.ts';
import type { Verbatim } from '../../../stores/verbatim.ts';
import type { IncomingItem } from './incoming.ts';
import { hashOf } from './revision.ts';

/** An address, which is empty for no organiser. A mark from 0.2.0 has only a hash of the ORGANIZER line. */
export type Organizer = string | { lineHash: string };

const SET_ASIDE = 'X-IMPORTED-ORGANIZER';
const ADDRESS_LENGTH = 320;

function plainAddress(line: Line): string {
  const address = addressOf(line)
    .toLowerCase()
    .replace(/^mailto:\s*/, '');
  // Apple's Calendar writes this for a person who has no address.
  return address === 'invalid:nomail' ? '' : address.slice(0, ADDRESS_LENGTH);
}

export function mainOf({ components }: Pick<IcalItem, 'components'>): Component[] {
  return [components.find((component) => !isOverride(component)) ?? components[0] ?? []].flat();
}

/** The item's organiser, and another whom some part of it names, as when two people's files were joined. */
export function organizersOf(item: Pick<IcalItem, 'components'>): { organizer: string; otherOrganizer?: string } {
  const named = (components: Component[]): string[] =>
    components.flatMap((component) => linesOf(component, 'ORGANIZER').map(plainAddress));
  const [organizer = ''] = named(mainOf(item));
  return { organizer, otherOrganizer: named(item.components).find((each) => each && each !== organizer) };
}

/** Encrypts or decrypts with the UID as the key. The record holds no UID, so only a file that has it reveals the text. */
function withUidAsKey(uid: string, salt: string, bytes: Buffer): Buffer {
  return createCipheriv('aes-256-ctr', hash('sha256', `${salt} ${uid}`, 'buffer'), Buffer.alloc(16)).update(bytes);
}

/** The organiser as a mark holds it: the address's hash, which also salts the key, and the encrypted address. */
export function sealOrganizer({ uid, organizer }: IncomingItem): string {
  const salt = organizer && hashOf(uid, organizer);
  return salt && `${salt} ${withUidAsKey(uid, salt, Buffer.from(organizer)).toString('base64url')}`;
}

/** `id` is that of the item with this mark, if it still exists. */
export async function organizerIn(uid: string, mark: ImportMark, id?: string, verbatim?: Verbatim): Promise<Organizer> {
  if (mark.organizer !== undefined) {
    const [salt = '', sealed = ''] = mark.organizer.split(' ');
    return salt && withUidAsKey(uid, salt, Buffer.from(sealed, 'base64url')).toString();
  }
  const lineHash = mark.revision.properties[SET_ASIDE];
  if (!lineHash) return '';
  const [stored] = (id !== undefined && (await verbatim?.read([id]))) || [];
  return (stored && organizersOf(stored).organizer) || { lineHash };
}

/** The hashes that 0.2.0 would have recorded for the item's ORGANIZER line, in its usual spellings. */
function lineHashes({ uid, item, organizer }: IncomingItem): string[] {
  return mainOf(item)
    .flatMap((component) => linesOf(component, SET_ASIDE).slice(0, 1))
    .flatMap((line) => {
      const { parameters, value } = partsOf(line);
      return [value, `mailto:${organizer}`, `MAILTO:${organizer}`].flatMap((address) =>
        [parameters, {}, { CN: parameters.CN }, { CN: organizer }].map((each) => newLine(SET_ASIDE, address, each)),
      );
    })
    .map((line) => hashOf(uid, unshownByName([newComponent('VEVENT', [line])])[SET_ASIDE]));
}

export function isFrom(incoming: IncomingItem, organizer: Organizer): boolean {
  if (typeof organizer === 'string') return incoming.organizer === organizer;
  return incoming.organizer !== '' && lineHashes(incoming).includes(organizer.lineHash);
}

function inWords(organizer: Organizer): string {
  if (typeof organizer !== 'string') return 'another organiser, whose address was not recorded';
  return organizer ? `the organiser ${quote(organizer)}` : 'no organiser';
}

/** A clause that names both organisers. */
export function bothOrganizers(given: string, earlier: Organizer): string {
  return `the file names ${inWords(given)}, but the earlier item with its UID came with ${inWords(earlier)}`;
}
