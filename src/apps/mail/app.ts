import type { AppDefinition } from '../definition/app.ts';
import { mailTool } from './tools.ts';

export const mailApp: AppDefinition = {
  title: 'Mail',
  tools: [mailTool],
  settings: {
    allowlistVariable: 'MAIL_MAILBOXES',
    allowlistNoun: 'mailboxes',
    needsAllowlist: 'always',
  },
  history: {
    message: async (context) => (await import('./write/history.ts')).messageHistory(context),
    draft: async (context) => (await import('./write/history.ts')).outgoingHistory(context),
    'outgoing mail': async (context) => (await import('./write/history.ts')).outgoingHistory(context),
  },
  check: async (context) => (await import('./check.ts')).checkMail(context),
};
