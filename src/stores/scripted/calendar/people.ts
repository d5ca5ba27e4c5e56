import type { Database } from '../../../macos/sqlite.ts';
import type { CalendarEvent, Participant } from '../../../model/types.ts';

interface Row {
  key: number;
  kind: number;
  address: string | null;
  email: string | null;
  name: string | null;
  status: number;
  isSelf: number | null;
}

const ATTENDEE = 7;
/** The database numbers statuses differently from EventKit. Its numbers for roles and types are not known. */
const STATUSES: Record<number, Participant['status']> = {
  0: 'pending',
  1: 'accepted',
  2: 'declined',
  3: 'tentative',
  7: 'pending',
};

function personOf({ email, address, name }: Row): Pick<Participant, 'url' | 'name'> {
  return { url: email ? `mailto:${email}` : address || undefined, name: name || undefined };
}

export function peopleOf(
  database: Database,
  event: { key: number; organizer: number | null },
): Pick<CalendarEvent, 'attendees' | 'organizer'> {
  const rows = database.all<Row>(
    `SELECT p.ROWID AS key, p.entity_type AS kind, p.email, ${database.optional('Identity', 'address', 'n')} AS address,
       n.display_name AS name, p.status, p.is_self AS isSelf
     FROM Participant p LEFT JOIN Identity n ON n.ROWID = p.identity_id
     WHERE p.owner_id = ? OR p.ROWID = ? ORDER BY p.ROWID`,
    [event.key, event.organizer],
  );
  const organizer = rows.find(({ key }) => key === event.organizer);
  return {
    organizer: organizer && { ...personOf(organizer), isCurrentUser: organizer.isSelf === 1 || undefined },
    attendees: rows
      .filter(({ kind }) => kind === ATTENDEE)
      .map((row) => ({
        ...personOf(row),
        status: STATUSES[row.status] ?? 'unknown',
        role: 'unknown',
        type: 'unknown',
        isCurrentUser: row.isSelf === 1,
      })),
  };
}
