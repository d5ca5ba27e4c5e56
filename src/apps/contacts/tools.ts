import { readAction, type Tool, writeAction } from '../../core/tools/definition.ts';
import { createInput, groupsInput, readInput, searchInput, updateInput } from './inputs.ts';

export const contactsTool: Tool = {
  name: 'contacts',
  noun: 'contacts',
  title: 'Contacts',
  app: 'contacts',
  source: 'apple-contacts',
  readTool: {
    name: 'contacts_read',
    title: 'Read contacts',
    description:
      'Read Apple Contacts. search finds people or birthdays, read gives one card by id, and groups lists the groups.',
  },
  description:
    "Create or change cards in Apple Contacts. update adds emails, phones, urls and a group to a card's own.",
  columns: ['name', 'organization', 'emails', 'phones', 'nextBirthday', 'contacts', 'id'],
  actions: {
    search: readAction({
      description: 'Find contacts, or list them all',
      done: 'Searched contacts.',
      input: searchInput,
      load: async () => (await import('./read.ts')).searchPeople,
    }),
    read: readAction({
      description: 'Read one contact in full',
      done: 'Read contact.',
      input: readInput,
      load: async () => (await import('./read.ts')).readPerson,
    }),
    groups: readAction({
      description: 'List groups',
      done: 'Read contact groups.',
      input: groupsInput,
      load: async () => (await import('./read.ts')).listGroups,
    }),
    create: writeAction({
      description: 'Create a contact',
      done: 'Created contact.',
      effect: 'write',
      input: createInput,
      bulk: {},
      load: async () => (await import('./write.ts')).planCreate,
    }),
    update: writeAction({
      description: 'Change a contact, keeping its other values',
      done: 'Updated contact.',
      effect: 'write',
      input: updateInput,
      bulk: { idArgument: 'id' },
      load: async () => (await import('./write.ts')).planUpdate,
    }),
  },
};
