/** The shortcut that adds to a note without rewriting it. */
import { release } from 'node:os';
import { ownCommand } from '../../../core/own-command.ts';
import type { ShortcutStatus } from '../../../macos/generated-shortcuts/proof.ts';
import { defineShortcut } from '../../../macos/generated-shortcuts/shortcut.ts';
import {
  attachment,
  INPUT,
  type Parameters,
  type Reference,
  tokenString,
  Workflow,
} from '../../../macos/generated-shortcuts/workflow.ts';

/** One append. `text` is Markdown for `markdown`, and for `tickedItem` where Notes reads Markdown. */
export interface Block {
  kind: 'text' | 'markdown' | 'item' | 'tickedItem';
  text: string;
}

export interface NotesRequest {
  action: 'create' | 'append';
  title: string;
  blocks: Block[];
}

/**
 * From macOS 27, Shortcuts refuses to import a shortcut that holds Set Checklist Items Checked, and Append to Note can
 * read Markdown, ticks included. Darwin 25 is macOS 26.
 */
export const NOTES_READS_MARKDOWN = Number.parseInt(release(), 10) > 25;

export const SETUP_NOTES = `\`${ownCommand()} setup notes\``;

export const ABILITY_LABELS = {
  appends: 'Adding to any note',
  formats: 'Headings and formatting',
  tables: 'Tables',
  checklists: 'Checklists',
  ticks: 'Ticked items',
  creates: 'Creating notes',
} as const;

export type NotesAbility = keyof typeof ABILITY_LABELS;
export type NotesShortcutStatus = ShortcutStatus<NotesAbility>;

function intent(AppIntentIdentifier: string): Parameters {
  const app = { TeamIdentifier: '0000000000', BundleIdentifier: 'com.apple.Notes', Name: 'Notes' };
  return { AppIntentDescriptor: { ...app, AppIntentIdentifier } };
}

function addBlock(flow: Workflow, note: Reference, block: Reference): void {
  const [kind, text] = [flow.text(flow.valueIn(block, 'kind')), flow.text(flow.valueIn(block, 'text'))];
  const ifKind = (wanted: Block['kind'], body: () => void): void => flow.ifText(kind, wanted, body);
  const append = (content: Reference, more?: Parameters): Reference =>
    flow.add('appendnote', {
      ...intent('AppendToNoteLinkAction'),
      ...{ WFNote: attachment(note), WFInput: tokenString(content), ...more },
    });
  const addItem = (): Reference =>
    flow.add('com.apple.Notes.CreateChecklistItemLinkAction', {
      ...intent('CreateChecklistItemLinkAction'),
      ...{ noteEntity: attachment(note), name: tokenString(text), OpenWhenRun: false, ShowWhenRun: false },
    });
  const tick = (item: Reference): Reference =>
    flow.add('com.apple.Notes.SetChecklistItemCheckedLinkActionv2', {
      ...intent('SetChecklistItemCheckedLinkActionv2'),
      ...{ changeOperation: 'check', entities: attachment(item), note: attachment(note) },
    });
  ifKind('text', () => append(text));
  ifKind('markdown', () => append(flow.add('getrichtextfrommarkdown', { WFInput: attachment(text) })));
  ifKind('item', addItem);
  ifKind('tickedItem', () => (NOTES_READS_MARKDOWN ? append(text, { interpretAsMarkdown: true }) : tick(addItem())));
}

function build(): Workflow {
  const flow = new Workflow({ action: 'BE', group: 'BF' });
  const request = flow.dictionary(INPUT);
  const [action, title] = [flow.text(flow.valueIn(request, 'action')), flow.text(flow.valueIn(request, 'title'))];
  const note = { Type: 'Variable', VariableName: 'Note' } as const;
  flow.ifText(action, 'create', () => {
    const made = flow.add('com.apple.mobilenotes.SharingExtension', {
      ...intent('CreateNoteLinkAction'),
      ...{ WFCreateNoteInput: tokenString(title), OpenWhenRun: false, ShowWhenRun: false },
    });
    flow.addToVariable(note, made);
  });
  // Find Notes can ask only what a name contains, so "Shopping" finds "Shopping list" too. Each name is compared again.
  flow.ifText(action, 'append', () => {
    const found = flow.find('notes', [['Name', 'contains', { String: tokenString(title) }]], intent('NoteEntity'));
    flow.forEach(found, (each) => flow.ifText(flow.text(each, 'Name'), title, () => flow.addToVariable(note, each)));
  });
  // With no note, an append opens a picker and writes to whichever is picked, so every append is inside this.
  flow.ifExactlyOne(note, () => {
    flow.forEach(flow.valueIn(request, 'blocks'), (block) => addBlock(flow, note, block));
    flow.stopWith('done');
  });
  flow.stopWith('refused');
  return flow;
}

export const NOTES_SHORTCUT = defineShortcut({
  subject: 'notes',
  workflow: build(),
  folder: 'notes-shortcut',
  abilities: Object.keys(ABILITY_LABELS) as NotesAbility[],
});
