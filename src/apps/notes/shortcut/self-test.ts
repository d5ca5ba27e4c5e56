/** The checks that turn on each ability of the Notes shortcut. They send and read back what a real write would. */
import { AppError, errorText, quote, toAppError } from '../../../core/errors.ts';
import type { SelfTest } from '../../../macos/generated-shortcuts/self-test.ts';
import type { Abilities } from '../../../macos/generated-shortcuts/shortcut.ts';
import { type DraftParagraph, plainParagraphs } from '../draft/draft.ts';
import { draftOfMarkdown } from '../draft/from-markdown.ts';
import { sameWords } from '../scripting/html.ts';
import { asHtml } from '../scripting/paragraphs-html.ts';
import { notesScript } from '../scripting/source.ts';
import { blocksOf } from './blocks.ts';
import {
  findCreated,
  lookupScript,
  type NoteBefore,
  type NotesAccess,
  type Place,
  readBack,
  storedBody,
} from './read-back.ts';
import type { NotesAbility, NotesRequest } from './workflow.ts';

/** Only the database shows styles, and it can be some seconds behind the app. */
const DATABASE_MS = 15_000;

/** Each sample has signs that are markup, and must arrive as text. */
const SAMPLES = {
  appends: 'Plain \\*text\\* & "more"',
  checklists: '- [ ] Open \\*item\\*',
  ticks: '- [x] Ticked \\*item\\*',
  formats:
    '# One\n## Two\n### Three\n**Bold** *italic* [link](https://example.com) \\<b> \\*\n- Bullet\n\n1. First\n2. Second',
  tables: '| Left | Right |\n| --- | --- |\n| North | South \\* |',
};

function draft(markdown: string): DraftParagraph[] {
  return draftOfMarkdown(markdown, { formatting: true, headings: true, tables: true, checklists: true, ticks: true })
    .paragraphs;
}

function unsafe(what: string): AppError {
  return new AppError('unsupported', `In the self-test, Shortcuts ${what}. The shortcut stays off.`);
}

async function runChecks(test: SelfTest, access: NotesAccess): Promise<Abilities<NotesAbility>> {
  const [app, lookup] = [notesScript(access), lookupScript(access)];
  const { throwaway: place, defaultFolder } = await lookup.write('createThrowaway', { name: test.place });
  const add = async (title: string): Promise<NoteBefore> => {
    test.options.signal.throwIfAborted();
    const made = await app.write('create', { place, html: asHtml(plainParagraphs(title)) });
    if (!made) throw new AppError('not_saved', 'Notes does not show the folder that was made for the self-test.');
    return { id: made.id, place, text: title };
  };
  const textNow = async ({ id }: NoteBefore): Promise<string> => {
    const note = await lookup.read('read', { id, place });
    return typeof note === 'string' ? '' : note.text;
  };
  const isChanged = async (note: NoteBefore): Promise<boolean> => !sameWords(await textNow(note), note.text);
  const request = (word: string, markdown: string, action: NotesRequest['action'] = 'append'): NotesRequest => ({
    action,
    title: test.titled(word),
    blocks: blocksOf(draft(markdown), true),
  });
  // The decoys come first, as an append that goes astray takes the first that it finds.
  const decoys = [
    await add(`${test.titled('Target')} too`),
    await add(test.titled('Twin')),
    await add(test.titled('Twin')),
  ];
  const [first, target] = [await add(test.titled('First')), await add(test.titled('Target'))];

  /** Every sample goes into one note, so each also shows that an append keeps what the earlier ones made. */
  const lands = async (markdown: string): Promise<boolean> => {
    const text = await textNow(target);
    const { paragraphs } = (await storedBody(access, { id: target.id, text }, DATABASE_MS)) ?? {};
    if ((await test.ask(request('Target', markdown))) !== 'done') return false;
    const result = await readBack(access, { ...target, text, paragraphs }, draft(markdown), DATABASE_MS);
    if (result?.damage.length) throw unsafe(`damaged the note that it added to (${result.damage.join('; ')})`);
    return result?.lost?.length === 0;
  };
  const creates = async (from: Place): Promise<boolean> => {
    const knownIds = await lookup.read('defaultFolderNotes', { place: from, to: place });
    if (!knownIds || (await test.ask(request('New', SAMPLES.appends, 'create'))) !== 'done') return false;
    const made = await findCreated(access, from, knownIds, test.titled('New'));
    if (!made || sameWords(made.text, test.titled('New'))) return false;
    return typeof (await app.write('move', { id: made.id, place: from, to: place })) !== 'string';
  };

  if (!(await test.authorise(request('First', Object.values(SAMPLES).join('\n\n')), () => isChanged(first)))) return {};
  const appends =
    (await test.ask(request('Twin', SAMPLES.appends))) === 'refused' &&
    (await test.ask(request('Nobody', SAMPLES.appends))) === 'missing' &&
    (await lands(SAMPLES.appends));
  const checklists = appends && (await lands(SAMPLES.checklists));
  const ticks = checklists && (await lands(SAMPLES.ticks));
  const formats = appends && (await lands(SAMPLES.formats));
  const tables = formats && (await lands(SAMPLES.tables));
  // One more append shows that the last of those survives too.
  const abilities =
    appends && (await lands('The end'))
      ? { appends, formats, tables, checklists, ticks, creates: await creates(defaultFolder) }
      : {};
  for (const decoy of decoys) if (await isChanged(decoy)) throw unsafe('changed a note that it was not asked to');
  return abilities;
}

export function testNotesShortcut(test: SelfTest): Promise<Abilities<NotesAbility>> {
  const { settings } = test.options;
  const access = { settings, policy: settings.policy };
  const remove = (): Promise<void> => lookupScript(access).write('deleteThrowaway', { name: test.place });
  // Ctrl-C reaches the script too, and can end it under the first try.
  const cleanUp = (): Promise<void> =>
    remove()
      .catch(remove)
      .catch((error) => {
        const cause = errorText(toAppError(error));
        throw new AppError('not_saved', `If Notes has the folder ${quote(test.place)}, delete it yourself. ${cause}`);
      });
  return test.run(() => runChecks(test, access), cleanUp);
}
