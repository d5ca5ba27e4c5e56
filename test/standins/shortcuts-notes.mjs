// Shortcuts' actions for Notes, on the state of the stand-in Notes.app. `path` is that state's file.
import { Marked } from 'marked';
import { addNote, decode, nameOf } from './osascript/apps/notes.mjs';
import { linesOfHtml, saveToDatabase, storeLines } from './osascript/apps/notes-database.mjs';
import { readJson, writeJson } from './osascript/session.mjs';

const CHECKLIST = 103;

const encoded = (text) =>
  text.replace(/[&<>"]/g, (sign) => ({ '&': '&amp', '<': '&lt', '>': '&gt', '"': '&quot' })[sign]);
const plainLine = (text, style) => ({ style, pieces: [[text]] });

/** How scripting shows a line: a checklist is a plain list. */
function htmlOf({ style, pieces, table }) {
  const text = pieces.map(([piece]) => encoded(piece)).join('');
  if (table) return '<div><object><table></table></object><br></div>\n';
  if (style >= 100) return style === 102 ? `<ol>\n<li>${text}</li>\n</ol>\n` : `<ul>\n<li>${text}</li>\n</ul>\n`;
  return `<div>${style === undefined ? text || '<br>' : `<h${style + 1}>${text}</h${style + 1}>`}</div>\n`;
}

/** Make Rich Text from Markdown. It makes no checklist, and a single line break is a space. */
function richText(markdown, quirks) {
  const hasShortRule = /^\|(?:.*\|)? *:?-{1,2}:? *\|/m.test(markdown);
  const renderer = { checkbox: ({ checked }) => (checked ? '[x] ' : '[ ] ') };
  const html = new Marked({ gfm: !hasShortRule && !quirks.lacksTables, renderer }).parse(markdown);
  if (/<(img|script|link|iframe)\b/.test(html)) throw new Error('The rich text loaded something');
  const lines = linesOfHtml(html, decode);
  const tableAt = lines.findIndex(({ table }) => table);
  const isSpoilt = ({ style }, index) =>
    style >= 100 ? tableAt >= 0 && index > tableAt : style !== undefined && quirks.lacksHeadings;
  return lines.map((line, index) => (isSpoilt(line, index) ? { ...line, style: undefined } : line));
}

export function notesActions({ whole, text, listOf, quirks, pause }, path) {
  function change(edit) {
    const state = readJson(path);
    const result = edit(state);
    if (state.library && !state.quirks?.databaseLags) saveToDatabase(state, nameOf);
    writeJson(path, state);
    return result;
  }

  function needed(value, what) {
    if (!value) throw new Error(`A dialog asks for ${what}`);
    return value;
  }

  /** With no note, a picker opens, and a person picks the first. With several, each is written. */
  function append(entity, lines) {
    return change((state) => {
      const ids = listOf(whole(entity)).map(({ noteId }) => noteId);
      const notes = ids.length > 0 ? state.notes.filter(({ id }) => ids.includes(id)) : state.notes.slice(0, 1);
      const from = notes[0].runs.length;
      for (const note of notes) {
        if (note.locked) throw new Error('The note is locked');
        for (const line of lines) {
          // A table straight after a list makes a plain line of the list's last item.
          const start = note.runs.findLastIndex(
            (run, at) => at < note.runs.length - 1 && [run].flat()[0].endsWith('\n'),
          );
          const demoted = line.table ? note.runs.slice(start + 1) : quirks.flattensChecklists ? note.runs : [];
          for (const [, fields] of demoted.map((run) => [run].flat())) if (fields?.[2]?.[1] >= 100) fields[2] = {};
          storeLines(note, [line]);
          note.body += htmlOf(line);
        }
        note.modified = Date.now();
      }
      return { noteId: notes[0].id, from };
    });
  }

  function tick({ noteId, from }) {
    change((state) => {
      const note = state.notes.find(({ id }) => id === noteId);
      const start = note.runs[from][0] === '\n' ? from + 1 : from;
      for (const [, fields] of note.runs.slice(start)) fields[2][5] = { 2: 1 };
      note.isUnsaved = true;
    });
  }

  /** An app's action does nothing without its descriptor. */
  const intent = (name, perform) => (parameters) => {
    const { AppIntentIdentifier, TeamIdentifier, BundleIdentifier } = parameters.AppIntentDescriptor ?? {};
    const isNotes = TeamIdentifier === '0000000000' && /^com\.apple\.(Notes|mobilenotes)$/.test(BundleIdentifier);
    return isNotes && AppIntentIdentifier === name ? perform(parameters) : undefined;
  };

  return {
    // It looks in every folder and account, and matches by words, whatever the operator.
    'filter.notes': intent('NoteEntity', async ({ WFContentItemFilter: filter }) => {
      await pause('beforeFind');
      const [{ Property, Values }] = filter.Value.WFActionParameterFilterTemplates;
      const words = Property === 'Name' ? (text(Values.String) ?? '').toLowerCase().split(/\s+/) : [];
      return readJson(path)
        .notes.filter(({ created }) => !(Date.now() - created < quirks.lagMs))
        .map((note) => ({ noteId: note.id, Name: nameOf(note) }))
        .filter(({ Name }) => words.every((word) => Name.toLowerCase().includes(word)))
        .slice(0, quirks.findsOnlyOne ? 1 : undefined);
    }),
    getrichtextfrommarkdown: ({ WFInput }) => ({ lines: richText(whole(WFInput) ?? '', quirks) }),
    appendnote: intent('AppendToNoteLinkAction', ({ WFNote, WFInput, interpretAsMarkdown }) => {
      const content = needed(text(WFInput), 'the text');
      if (quirks.ignoresAppends) return;
      const item = interpretAsMarkdown && quirks.macOS >= 27 && /^- \[x\] (.*)$/s.exec(content);
      if (item) tick(append(WFNote, [{ ...richText(item[1], quirks)[0], style: CHECKLIST }]));
      else append(WFNote, content.lines ?? content.split('\n').map((line) => plainLine(line)));
    }),
    'com.apple.Notes.CreateChecklistItemLinkAction': intent('CreateChecklistItemLinkAction', ({ noteEntity, name }) =>
      append(noteEntity, [plainLine(needed(text(name), 'the item'), quirks.lacksChecklists ? undefined : CHECKLIST)]),
    ),
    'com.apple.Notes.SetChecklistItemCheckedLinkActionv2': intent(
      'SetChecklistItemCheckedLinkActionv2',
      ({ changeOperation, entities }) =>
        changeOperation === 'check' && !quirks.lacksTicks && tick(needed(whole(entities), 'the items')),
    ),
    // Nothing chooses the folder. Notes gives the first line its Title style.
    'com.apple.mobilenotes.SharingExtension': intent('CreateNoteLinkAction', ({ WFCreateNoteInput }) =>
      change((state) => {
        const title = plainLine(needed(text(WFCreateNoteInput), 'the text'), 0);
        const note = addNote(state, state.accounts[0].defaultFolder);
        storeLines(Object.assign(note, { body: htmlOf(title), runs: [] }), [title]);
        return { noteId: note.id };
      }),
    ),
  };
}
