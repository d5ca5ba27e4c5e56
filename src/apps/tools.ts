import type { Tool } from '../core/tools/definition.ts';
import { withReadTools } from '../core/tools/read-tools.ts';
import { APPS } from './definitions.ts';
import { historyTool } from './history/tools.ts';
import { plannerTool } from './planner/tools.ts';
import { withTransfers } from './transfer/actions.ts';

const { reminders, calendar, ...otherApps } = APPS;

/** The one list from which the server, the command line and the reference page are derived. */
export const TOOLS: Tool[] = [
  ...[...reminders.tools, ...calendar.tools].map(withTransfers),
  plannerTool,
  historyTool,
  ...Object.values(otherApps).flatMap(({ tools }) => tools),
];

/** What the server answers: those tools, and the read tools that are derived from them. */
export const SERVED_TOOLS: Tool[] = withReadTools(TOOLS);
