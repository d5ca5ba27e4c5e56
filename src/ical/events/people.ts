import type { CalendarEvent, Participant } from '../../model/types.ts';
import { type Component, lineOf, linesOf } from '../format/component.ts';
import { type Line, newLine, partsOf } from '../format/line.ts';

const STATUSES = new Map<string, Participant['status']>([
  ['NEEDS-ACTION', 'pending'],
  ['ACCEPTED', 'accepted'],
  ['DECLINED', 'declined'],
  ['TENTATIVE', 'tentative'],
  ['DELEGATED', 'delegated'],
  ['COMPLETED', 'completed'],
  ['IN-PROCESS', 'inProcess'],
]);
const ROLES = new Map<string, Participant['role']>([
  ['REQ-PARTICIPANT', 'required'],
  ['OPT-PARTICIPANT', 'optional'],
  ['CHAIR', 'chair'],
  ['NON-PARTICIPANT', 'nonParticipant'],
]);
const TYPES = new Map<string, Participant['type']>([
  ['INDIVIDUAL', 'person'],
  ['ROOM', 'room'],
  ['RESOURCE', 'resource'],
  ['GROUP', 'group'],
]);

/** iCloud replaces the address of one of its users with a path, and moves it to a parameter. */
export function addressOf(line: Line): string {
  const { parameters, value } = partsOf(line);
  const url = value.trim().replace(/^mailto:/i, 'mailto:');
  return parameters.EMAIL && !url.startsWith('mailto:') ? `mailto:${parameters.EMAIL}` : url;
}

export function isOwner(line: Line, addresses: string[]): boolean {
  const names = addresses.length > 0 ? [addressOf(line), partsOf(line).value.trim()] : [];
  return names.some((name) => addresses.some((address) => address.toLowerCase() === name.toLowerCase()));
}

function person(line: Line): Pick<Participant, 'url' | 'name'> {
  const [url, name] = [addressOf(line), partsOf(line).parameters.CN];
  return name ? { url, name } : { url };
}

function attendee(line: Line, addresses: string[]): Participant {
  const { PARTSTAT = 'NEEDS-ACTION', ROLE = 'REQ-PARTICIPANT', CUTYPE = 'INDIVIDUAL' } = partsOf(line).parameters;
  return {
    ...person(line),
    status: STATUSES.get(PARTSTAT.toUpperCase()) ?? 'unknown',
    role: ROLES.get(ROLE.toUpperCase()) ?? 'unknown',
    type: TYPES.get(CUTYPE.toUpperCase()) ?? 'unknown',
    isCurrentUser: isOwner(line, addresses),
  };
}

/** What Apple's Calendar writes for a person who has no address. */
const NO_ADDRESS = 'invalid:nomail';

export function peopleLines({ organizer, attendees = [] }: CalendarEvent): Line[] {
  const wordFor = (words: Map<string, string>, meaning: string): string | undefined =>
    [...words].find(([, each]) => each === meaning)?.[0];
  const lines = attendees.map(({ url = NO_ADDRESS, name, status, role, type }) =>
    newLine('ATTENDEE', url, {
      CN: name,
      PARTSTAT: wordFor(STATUSES, status),
      ROLE: wordFor(ROLES, role),
      CUTYPE: wordFor(TYPES, type),
    }),
  );
  return organizer ? [newLine('ORGANIZER', organizer.url ?? NO_ADDRESS, { CN: organizer.name }), ...lines] : lines;
}

export function readPeople(component: Component, addresses: string[]): Pick<CalendarEvent, 'attendees' | 'organizer'> {
  const attendees = linesOf(component, 'ATTENDEE').map((line) => attendee(line, addresses));
  const line = lineOf(component, 'ORGANIZER');
  const organizer = line && { ...person(line), ...(isOwner(line, addresses) && { isCurrentUser: true }) };
  return { attendees: attendees.length > 0 ? attendees : undefined, organizer };
}
