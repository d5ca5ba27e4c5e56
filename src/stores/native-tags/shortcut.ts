/** The shortcut that writes tags and parents. Any change to its workflow makes every user set it up again. */
import { defineShortcut } from '../../macos/generated-shortcuts/shortcut.ts';
import { attachment, INPUT, type Reference, tokenString, Workflow } from '../../macos/generated-shortcuts/workflow.ts';

/** `parent` is the title of a reminder in the same list. */
export type Change = { tags: string[] } | { remove: string[] } | { parent: string };

function build(): Workflow {
  const flow = new Workflow({ action: 'AE', group: 'AF' });
  const request = flow.dictionary(INPUT);
  const value = (key: string): Reference => flow.valueIn(request, key);
  const [title, list] = [value('title'), value('list')];
  // Edit Reminder changes the first of several without an error, so every edit is inside this.
  const withReminder = (wanted: Reference, body: (reminder: Reference) => void): void => {
    const inList = { Enumeration: { WFSerializationType: 'WFStringSubstitutableState', Value: attachment(list) } };
    const found = flow.find('reminders', [
      ['Title', 'is', { String: tokenString(wanted), Unit: 4 }],
      ['List', 'is', inList],
    ]);
    flow.ifExactlyOne(found, () => body(found));
  };
  const edit = (reminder: Reference, property: string, Mode: 'Set' | 'Remove', key: string, to: Reference): void => {
    const WFInput = attachment(reminder);
    flow.add('setters.reminders', { WFInput, WFContentItemPropertyName: property, Mode, [key]: attachment(to) });
    flow.stopWith('done');
  };
  const ifAskedFor = (key: string, body: (given: Reference) => void): void => {
    const given = value(key);
    flow.ifGiven(given, () => body(given));
  };
  flow.ifGiven(title, () =>
    flow.ifGiven(list, () =>
      withReminder(title, (reminder) => {
        ifAskedFor('tags', (tags) => edit(reminder, 'Tags', 'Set', 'WFReminderContentItemTags', tags));
        ifAskedFor('remove', (tags) => edit(reminder, 'Tags', 'Remove', 'RemoveSpecifiedValue', tags));
        ifAskedFor('parent', (parentTitle) =>
          withReminder(parentTitle, (parent) =>
            edit(reminder, 'Parent Reminder', 'Set', 'WFReminderContentItemParentReminder', parent),
          ),
        );
      }),
    ),
  );
  flow.stopWith('refused');
  return flow;
}

export const TAGS_SHORTCUT = defineShortcut({
  subject: 'tags',
  workflow: build(),
  folder: 'native-tags',
  abilities: ['setsTags', 'clearsTags', 'nests'],
});
