/** Where MCP lists the reads of each tool, written out so that the tests do not take it from the source. */
const READS = {
  reminders_tasks: ['reminders_read', { read: 'tasks', export: 'export' }],
  reminders_lists: ['reminders_read', { read: 'lists' }],
  reminders_subtasks: ['reminders_read', { read: 'subtasks' }],
  calendar_events: ['calendar_read', { read: 'events', export: 'export' }],
  calendar_calendars: ['calendar_read', { read: 'calendars' }],
  history: ['history_read', { read: 'read' }],
  notes: ['notes_read', { folders: 'folders', search: 'search', read: 'read' }],
  mail: [
    'mail_read',
    { mailboxes: 'mailboxes', search: 'search', read: 'read', thread: 'thread', attachment: 'attachment' },
  ],
  contacts: ['contacts_read', { search: 'search', read: 'read', groups: 'groups' }],
  shortcuts: ['shortcuts_read', { read: 'read' }],
};

/** The same call, under the tool and action that are listed for it. */
export function asListed(tool, input) {
  const [readTool, actions] = READS[tool] ?? [];
  const action = actions?.[input.action];
  return action ? [readTool, { ...input, action }] : [tool, input];
}
