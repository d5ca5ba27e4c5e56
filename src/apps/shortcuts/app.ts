import type { AppDefinition } from '../definition/app.ts';
import { shortcutsTool } from './tools.ts';

export const shortcutsApp: AppDefinition = {
  title: 'Shortcuts',
  tools: [shortcutsTool],
  settings: {
    allowlistVariable: 'SHORTCUTS_NAMES',
    allowlistNoun: 'shortcuts',
    needsAllowlist: 'always',
    whyNotAll: 'a shortcut can do anything',
  },
  history: {
    shortcut: async (context) => (await import('./history.ts')).shortcutHistory(context),
  },
  check: async (context) => (await import('./check.ts')).checkShortcuts(context),
};
