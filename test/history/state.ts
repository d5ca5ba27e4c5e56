/** All that a user can see, in one app or both, without the ids and time stamps that a store may renew. */
export async function visibleState(server, app) {
  const content = ({ id, storeId, listId, calendarId, externalId, creationDate, lastModifiedDate, ...rest }) => rest;
  // EventKit brings a deleted occurrence back as an event of its own, which looks the same in a calendar.
  const occurrence = ({ occurrenceDate, isDetached, recurrenceRules, ...rest }) => content(rest);
  const sorted = (records) => records.map((record) => JSON.stringify(record)).sort();
  const reads = {
    reminders: [
      ['reminders_lists', {}, content],
      ['reminders_tasks', { showCompleted: true, detail: true }, content],
    ],
    calendar: [
      ['calendar_calendars', {}, content],
      ['calendar_events', { startDate: '2027-01-01', endDate: '2027-12-31', detail: true }, occurrence],
    ],
  };
  const state = {};
  for (const [tool, input, shown] of app ? reads[app] : Object.values(reads).flat())
    state[tool] = sorted((await server.all(tool, input)).map(shown));
  return state;
}
