import type { CalendarEvent, Participant } from '../../model.ts';
import { type Component, lineOf, linesOf } from '../format/component.ts';
import { type Line, partsOf } from '../format/line.ts';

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

function person(line: Line): Pick<Participant, 'url' | 'name'> {
  const { parameters, value } = partsOf(line);
  const url = value.trim().replace(/^mailto:/i, 'mailto:');
  return parameters.CN ? { url, name: parameters.CN } : { url };
}

function attendee(line: Line): Participant {
  const { PARTSTAT = 'NEEDS-ACTION', ROLE = 'REQ-PARTICIPANT', CUTYPE = 'INDIVIDUAL' } = partsOf(line).parameters;
  return {
    ...person(line),
    status: STATUSES.get(PARTSTAT.toUpperCase()) ?? 'unknown',
    role: ROLES.get(ROLE.toUpperCase()) ?? 'unknown',
    type: TYPES.get(CUTYPE.toUpperCase()) ?? 'unknown',
    // A file does not say whose calendar it is in.
    isCurrentUser: false,
  };
}

export function readPeople(component: Component): Pick<CalendarEvent, 'hasAttendees' | 'attendees' | 'organizer'> {
  const attendees = linesOf(component, 'ATTENDEE').map(attendee);
  const organizer = lineOf(component, 'ORGANIZER');
  return { ...(attendees.length > 0 && { hasAttendees: true, attendees }), organizer: organizer && person(organizer) };
}
