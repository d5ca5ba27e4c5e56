import type { AppDefinition } from '../definition/app.ts';
import { contactsTool } from './tools.ts';

export const contactsApp: AppDefinition = {
  title: 'Contacts',
  tools: [contactsTool],
  settings: {
    allowlistVariable: 'CONTACTS_GROUPS',
    allowlistNoun: 'groups',
    needsAllowlist: 'always',
  },
  history: {
    contact: async (context) => (await import('./history.ts')).contactHistory(context),
  },
  check: async (context) => (await import('./check.ts')).checkContacts(context),
};
