/** An agenda lists only the most pressing overdue reminders. The week view reads the rest, in a browser or for a file. */
import type { Agenda, AgendaEntry } from './day-layout.ts';

type ReadPage = (
  tool: string,
  args: Record<string, unknown>,
) => Promise<{ records: AgendaEntry[]; nextCursor?: string }>;

const LARGEST_PAGE = 500;

/** Only what is drawn is kept, so that no notes end up in a saved page. */
function drawnPart({ id, title, titlePreview, list, dueDate, priority, isFlagged }: AgendaEntry): AgendaEntry {
  return { kind: 'reminder', isOverdue: true, id, title, titlePreview, list, dueDate, priority, isFlagged };
}

/** The entries that the agenda has stay as they are, with any tick that the user gave them. */
export async function withAllOverdue(agenda: Agenda, readPage: ReadPage): Promise<Agenda> {
  const listed = agenda.records.filter(({ isOverdue }) => isOverdue);
  if (!agenda.records.some(({ kind, count = 0 }) => kind === 'overdue' && count > listed.length)) return agenda;
  const known = new Set(
    agenda.records.flatMap(({ kind, id, isProjected }) => (kind === 'reminder' && !isProjected ? id : [])),
  );
  const query = { action: 'tasks', dueWithin: 'overdue', timezone: agenda.timezone, limit: LARGEST_PAGE };
  const added: AgendaEntry[] = [];
  let cursor: string | undefined;
  do {
    const page = await readPage('reminders_read', { ...query, cursor });
    added.push(...page.records.filter(({ id, isProjected }) => !isProjected && !known.has(id)).map(drawnPart));
    cursor = page.nextCursor;
  } while (cursor);
  const count = listed.length + added.length;
  const records = agenda.records.map((entry) => (entry.kind === 'overdue' ? { ...entry, count } : entry));
  return { ...agenda, records: [...records, ...added] };
}
