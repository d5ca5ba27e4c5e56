/** Who is at an event, and the user's own part in it. */
import type { CalendarEvent, Collection, Participant } from '../../../model/types.ts';
import { MY_STATUSES } from '../inputs.ts';

type People = Pick<CalendarEvent, 'attendees' | 'organizer'>;

interface Person {
  email?: string;
  name?: string;
  status?: string;
  isOrganizer?: true;
}

export function emailOf({ url }: Pick<Participant, 'url'>): string | undefined {
  return /^mailto:([^?]+)/i.exec(url ?? '')?.[1];
}

function organizes({ organizer }: People, { url, name }: Pick<Participant, 'url' | 'name'>): boolean {
  if (url === undefined) return name !== undefined && organizer?.url === undefined && name === organizer?.name;
  return url.toLowerCase() === organizer?.url?.toLowerCase();
}

/** Whether the event is a guest's copy of someone else's meeting. A copy in a shared calendar is its owner's. */
export function isInvitation(event: People, calendar?: Collection): boolean {
  const { attendees = [], organizer } = event;
  const owner = calendar?.sharedBy?.map((address) => address.toLowerCase()) ?? [];
  const isHolder = ({ url = '', isCurrentUser }: NonNullable<People['organizer']>): boolean =>
    owner.length > 0 ? owner.includes(url.toLowerCase()) : isCurrentUser === true;
  const own = attendees.find(isHolder);
  return Boolean(own && organizer && !isHolder(organizer) && !organizes(event, own));
}

/** The user's answer, if someone else invited them. */
export function myStatusOf(event: People): (typeof MY_STATUSES)[number] | undefined {
  const own = event.attendees?.find(({ isCurrentUser }) => isCurrentUser);
  if (!own || event.organizer?.isCurrentUser || organizes(event, own)) return undefined;
  return own.status === 'unknown' ? 'pending' : MY_STATUSES.find((status) => status === own.status);
}

/** Whether the event has attendees, and the store cannot tell which of its people is the user. */
export function isUserUnknown({ attendees = [], organizer }: People): boolean {
  return attendees.length > 0 && ![organizer, ...attendees].some((person) => person?.isCurrentUser);
}

/** Everyone but the user and the rooms, the organiser first. */
export function otherPeople(event: People): Person[] {
  const { attendees = [], organizer } = event;
  const others = attendees.filter(
    (person) =>
      !person.isCurrentUser &&
      !(organizer?.isCurrentUser && organizes(event, person)) &&
      person.type !== 'room' &&
      person.type !== 'resource',
  );
  const isUnlisted = organizer && !organizer.isCurrentUser && !attendees.some((person) => organizes(event, person));
  const unlisted = isUnlisted ? [{ ...organizer, status: undefined }] : [];
  return [...unlisted, ...others]
    .map(
      (person): Person => ({
        email: emailOf(person),
        name: person.name,
        status: person.status,
        isOrganizer: organizes(event, person) || undefined,
      }),
    )
    .sort((a, b) => Number(b.isOrganizer ?? 0) - Number(a.isOrganizer ?? 0));
}
