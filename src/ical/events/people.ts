import type { CalendarEvent, Participant } from '../../model/types.ts';
import { type Component, lineOf, linesOf, setLines } from '../format/component.ts';
import { type Line, newLine, partsOf } from '../format/line.ts';
import type { IcalItem } from '../items/item.ts';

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

/** The SCHEDULE-STATUS by which a server says that it could not deliver to this person (RFC 6638, section 3.2.9). */
export function failureCode(line: Line): string | undefined {
  return /(?:^|,)\s*([35]\.\d+)/.exec(partsOf(line).parameters['SCHEDULE-STATUS'] ?? '')?.[1];
}

function attendee(line: Line, addresses: string[]): Participant {
  const { PARTSTAT = 'NEEDS-ACTION', ROLE = 'REQ-PARTICIPANT', CUTYPE = 'INDIVIDUAL' } = partsOf(line).parameters;
  return {
    ...person(line),
    status: STATUSES.get(PARTSTAT.toUpperCase()) ?? 'unknown',
    role: ROLES.get(ROLE.toUpperCase()) ?? 'unknown',
    type: TYPES.get(CUTYPE.toUpperCase()) ?? 'unknown',
    isCurrentUser: isOwner(line, addresses),
    ...(failureCode(line) && { isUnreached: true }),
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

function allLines(components: Component[], ...names: string[]): Line[] {
  return components.flatMap((component) => names.flatMap((name) => linesOf(component, name)));
}

/** The part that the person with these addresses has in a meeting, if any. */
export function roleIn(
  { components }: Pick<IcalItem, 'components'>,
  addresses: string[],
): 'organizer' | 'guest' | undefined {
  const [organizer] = allLines(components, 'ORGANIZER');
  if (!organizer) return undefined;
  if (isOwner(organizer, addresses)) return 'organizer';
  return allLines(components, 'ATTENDEE').some((line) => isOwner(line, addresses)) ? 'guest' : undefined;
}

export function hasOtherPeople({ components }: IcalItem, addresses: string[]): boolean {
  return allLines(components, 'ORGANIZER', 'ATTENDEE').some((line) => !isOwner(line, addresses));
}

/** This person's PARTSTAT, if they are an attendee. */
export function answerIn(component: Component, addresses: string[]): string | undefined {
  const own = linesOf(component, 'ATTENDEE').find((line) => isOwner(line, addresses));
  return own && (partsOf(own).parameters.PARTSTAT?.toUpperCase() ?? 'NEEDS-ACTION');
}

/** Sets the PARTSTAT of the chosen attendees. Only those who have yet to answer are asked to. */
export function setAnswers(component: Component, answer: string, isChosen: (line: Line) => boolean): void {
  const lines = linesOf(component, 'ATTENDEE').map((line) => {
    if (!isChosen(line)) return line;
    const { parameters, value } = partsOf(line);
    const RSVP = answer === 'NEEDS-ACTION' ? 'TRUE' : undefined;
    return newLine('ATTENDEE', value, { ...parameters, PARTSTAT: answer, RSVP });
  });
  setLines(component, 'ATTENDEE', lines);
}

const DELIVERY_FAILURES: Record<string, string> = {
  '3.7': 'the address is unknown',
  '3.8': 'it is not allowed to send there',
  '5.1': 'delivery failed for now',
  '5.2': 'it has no way to deliver there',
  '5.3': 'the message was rejected',
};

function whyUnreached(line: Line): string | undefined {
  const agent = partsOf(line).parameters['SCHEDULE-AGENT'] ?? 'SERVER';
  if (agent.toUpperCase() !== 'SERVER') return 'another app sends their messages';
  const code = failureCode(line);
  return code && (DELIVERY_FAILURES[code] ?? `status ${code}`);
}

/** The people to whom, by the server's own marks, this person's last message did not go, each with the reason. */
export function unreached(components: Component[], addresses: string[]): Map<string, string> {
  const recipients = allLines(components, roleIn({ components }, addresses) === 'guest' ? 'ORGANIZER' : 'ATTENDEE');
  return new Map(
    recipients.flatMap((line) => {
      const why = !isOwner(line, addresses) && whyUnreached(line);
      return why ? [[addressOf(line).replace(/^mailto:/, ''), why]] : [];
    }),
  );
}
