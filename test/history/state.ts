const READS = {
  reminders_lists: {},
  reminders_tasks: { showCompleted: true, detail: true, sort: 'title' },
  calendar_calendars: {},
  calendar_events: { startDate: '2027-01-01', endDate: '2027-12-31', detail: true },
};

/** All that a user can see, by tool, in `reminders`, in `calendar` or in both. */
export async function visibleRecords(server, app = '') {
  const records = {};
  for (const [tool, input] of Object.entries(READS))
    if (tool.startsWith(app)) records[tool] = await server.all(tool, input);
  return records;
}

/** Without the ids and time stamps that a store may renew. */
export function contentOf(records) {
  const content = ({ id, storeId, listId, calendarId, externalId, creationDate, lastModifiedDate, ...rest }) => rest;
  // EventKit brings a deleted occurrence back as an event of its own, which looks the same in a calendar.
  const occurrence = ({ occurrenceDate, isDetached, recurrenceRules, continuesAs, ...rest }) => content(rest);
  return Object.fromEntries(
    Object.entries(records).map(([tool, all]) => [
      tool,
      all.map((record) => JSON.stringify((tool === 'calendar_events' ? occurrence : content)(record))).sort(),
    ]),
  );
}

export const visibleState = async (server, app) => contentOf(await visibleRecords(server, app));
