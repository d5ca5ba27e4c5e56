/** All that a user can see, without the ids and time stamps that a store may renew. */
export async function visibleState(server) {
  const content = ({ id, storeId, listId, calendarId, externalId, creationDate, lastModifiedDate, ...rest }) => rest;
  // EventKit brings a deleted occurrence back as an event of its own, which looks the same in a calendar.
  const occurrence = ({ occurrenceDate, isDetached, recurrenceRules, ...rest }) => content(rest);
  const sorted = (records) => records.map((record) => JSON.stringify(record)).sort();
  return {
    lists: sorted((await server.all('reminders_lists', {})).map(content)),
    calendars: sorted((await server.all('calendar_calendars', {})).map(content)),
    reminders: sorted((await server.all('reminders_tasks', { showCompleted: true, detail: true })).map(content)),
    events: sorted(
      (await server.all('calendar_events', { startDate: '2027-01-01', endDate: '2027-12-31', detail: true })).map(
        occurrence,
      ),
    ),
  };
}
