/** Sentences about what a delete or move loses of a reminder's native tags, section and subtasks. */
import { quote } from '../../core/errors.ts';
import { subtasksText } from '../../model/subtasks.ts';
import type { NativeFields } from './structure.ts';

/** Describes a reminder's section and parent. These words go to the journal, so they name no parent and no tag. */
export function placesOf({ section, parentId }: NativeFields = {}): string[] {
  return [...(section ? [`the section ${quote(section)}`] : []), ...(parentId ? ['its place under its parent'] : [])];
}

export function tagsLostNotice(title: string): string {
  return `Undo brings ${quote(title)} back without its tags from the Reminders app.`;
}

/** What the undo of a deletion cannot bring back. `others` is what else the store knows that it would lose. */
export function deletionNotices(title: string, marks: NativeFields = {}, others: string[] = []): string[] {
  const lost = [...placesOf(marks), ...others];
  const { nativeSubtasks } = marks;
  return [
    ...(nativeSubtasks
      ? [
          `Undo cannot nest subtasks again, and brings them back as ordinary reminders: deleting ${quote(title)} takes its ${subtasksText(nativeSubtasks)}.`,
        ]
      : []),
    ...(lost.length > 0 ? [`Undo brings ${quote(title)} back without ${lost.join(', ')}.`] : []),
    ...(marks.nativeTags ? [tagsLostNotice(title)] : []),
  ];
}
