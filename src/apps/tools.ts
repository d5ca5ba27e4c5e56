import type { Tool } from '../core/tools/definition.ts';
import { eventsTool } from './calendar/tools.ts';
import { contactsTool } from './contacts/tools.ts';
import { historyTool } from './history/tools.ts';
import { mailTool } from './mail/tools.ts';
import { notesTool } from './notes/tools.ts';
import { plannerTool } from './planner/tools.ts';
import { subtasksTool, tasksTool } from './reminders/tools.ts';
import { calendarsTool, listsTool } from './shared/collections/tools.ts';
import { shortcutsTool } from './shortcuts/tools.ts';

/** The one list from which the server, the command line and the reference page are derived. */
export const TOOLS: Tool[] = [
  tasksTool,
  listsTool,
  subtasksTool,
  eventsTool,
  calendarsTool,
  plannerTool,
  historyTool,
  notesTool,
  mailTool,
  contactsTool,
  shortcutsTool,
];
