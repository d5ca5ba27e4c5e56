/** `setup notes`. */
import { testNotesShortcut } from '../../apps/notes/shortcut/self-test.ts';
import { ABILITY_LABELS, NOTES_SHORTCUT } from '../../apps/notes/shortcut/workflow.ts';
import { storedNotes } from '../../apps/notes/store/source.ts';
import { effectRefusal } from '../../core/settings/policy.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { type ShortcutOptions, setUpShortcut } from './shortcut.ts';

const INTRODUCTION = `This adds one shortcut to the Shortcuts app, and tries it in a new Notes folder, which it then deletes.
This terminal needs Full Disk Access, because the results are checked in the Notes database.`;

export function setUpNotes(settings: Settings, options: ShortcutOptions): Promise<void> {
  const { policy } = settings;
  return setUpShortcut(
    {
      shortcut: NOTES_SHORTCUT,
      app: 'notes',
      introduction: INTRODUCTION,
      dialogs: 'use Notes, create or add to a note, or output text',
      failure: 'The shortcut did not add to a note as it should in the self-test, so it stays off.',
      labels: ABILITY_LABELS,
      // Notes is often on in a client's configuration alone, so the command must work where it is off.
      refusal: options.readOnly
        ? '--read-only forbids that'
        : policy.apps.notes && effectRefusal(policy, 'notes', 'write'),
      async prepare(seeingAll) {
        await storedNotes({ settings: seeingAll, policy: seeingAll.policy, warn() {} });
        return testNotesShortcut;
      },
    },
    settings,
    options,
  );
}
