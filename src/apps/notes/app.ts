import type { AppDefinition } from '../definition/app.ts';
import { notesTool } from './tools.ts';

export const notesApp: AppDefinition = {
  title: 'Notes',
  tools: [notesTool],
  settings: {
    allowlistVariable: 'NOTES_FOLDERS',
    allowlistNoun: 'folders',
    needsAllowlist: 'always',
  },
  history: {
    note: async (context) => (await import('./history.ts')).noteHistory(context),
  },
  check: async (context) => (await import('./check.ts')).checkNotes(context),
};
