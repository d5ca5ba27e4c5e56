/** The shortcut that writes tags and parents. It can see every list, so it returns only fixed words. */
import { digest } from '../../core/digest.ts';
import { PRODUCT } from '../../core/product.ts';
import { runShortcut } from '../../macos/shortcuts.ts';
import { INPUT, type Reference, Workflow } from './workflow.ts';

/** `parent` is the title of a reminder in the same list. */
export type Change = { tags: string[] } | { remove: string[] } | { parent: string };
type Request = { title: string; list: string } & Change;

const ANSWERS = ['done', 'missing', 'refused'] as const;
export type ShortcutAnswer = (typeof ANSWERS)[number];

function build(): Workflow {
  const flow = new Workflow();
  const request = flow.dictionary(INPUT);
  const value = (key: string): Reference => flow.valueIn(request, key);
  const [title, list] = [value('title'), value('list')];
  // Edit Reminder changes the first of several without an error, so every edit is inside this.
  const withExactlyOne = (wanted: Reference, body: (reminder: Reference) => void): void => {
    const found = flow.findReminders(wanted, list);
    const count = flow.count(found);
    flow.ifNumber(count, 'less', 1, () => flow.stopWith('missing'));
    flow.ifNumber(count, 'greater', 0, () => flow.ifNumber(count, 'less', 2, () => body(found)));
  };
  const editWith = (key: string, edit: (given: Reference) => void): void => {
    const given = value(key);
    flow.ifGiven(given, () => edit(given));
  };
  flow.ifGiven(title, () =>
    flow.ifGiven(list, () => {
      withExactlyOne(title, (reminder) => {
        editWith('tags', (tags) => {
          flow.setTags(reminder, tags);
          flow.stopWith('done');
        });
        editWith('remove', (tags) => {
          flow.removeTags(reminder, tags);
          flow.stopWith('done');
        });
        editWith('parent', (parentTitle) => {
          withExactlyOne(parentTitle, (parent) => {
            flow.setParent(reminder, parent);
            flow.stopWith('done');
          });
        });
      });
    }),
  );
  flow.stopWith('refused');
  return flow;
}

export const SHORTCUT = build().toPlist();
/** The name changes with the text, so an older shortcut is never taken for this one. */
export const SHORTCUT_NAME = `${PRODUCT.name} tags ${digest(SHORTCUT).slice(0, 6)}`;

/** Runs the shortcut once. A run that macOS has not authorised succeeds but gives no answer. */
export async function askShortcut(
  shortcutId: string,
  request: Request,
  timeoutMs: number,
): Promise<ShortcutAnswer | undefined> {
  const output = (await runShortcut(shortcutId, JSON.stringify(request), timeoutMs)).toString().trim();
  return ANSWERS.find((answer) => answer === output);
}
