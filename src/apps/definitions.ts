import type { AppName } from '../core/settings/policy.ts';
import { variableNames } from '../core/settings/variables.ts';
import { calendarApp } from './calendar/app.ts';
import { contactsApp } from './contacts/app.ts';
import type { AppDefinition } from './definition/app.ts';
import { mailApp } from './mail/app.ts';
import { notesApp } from './notes/app.ts';
import { remindersApp } from './reminders/app.ts';
import { shortcutsApp } from './shortcuts/app.ts';

export const APPS: Record<AppName, AppDefinition> = {
  reminders: remindersApp,
  calendar: calendarApp,
  notes: notesApp,
  mail: mailApp,
  contacts: contactsApp,
  shortcuts: shortcutsApp,
};

export const VARIABLE_NAMES = variableNames(APPS);
