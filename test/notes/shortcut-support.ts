/** A Mac with Notes and Shortcuts, whose Notes database keeps up with the app. */
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import { readJson, writeJson } from '../standins/osascript/session.mjs';
import { installStandIn, standInOsascript } from '../support/osascript.ts';
import { environment, runCli, tempFolder } from '../support/product.ts';

export const ALL_ON = { appends: true, formats: true, tables: true, checklists: true, ticks: true, creates: true };

/** `notes` is a `notesLibrary`, with its notes already in it. */
export function macWithShortcuts(notes, quirks = {}) {
  const osascript = standInOsascript({ notes: { ...notes.state, library: notes.library } });
  const shortcuts = installStandIn('shortcuts', 'shortcuts.mjs', osascript.env.PATH);
  const { PATH } = installStandIn('open', 'open.mjs', shortcuts.PATH);
  const [library, paused] = ['library.json', 'paused'].map((name) => join(shortcuts.folder, name));
  writeJson(library, { shortcuts: [], quirks, notes: join(osascript.env.PATH.split(':')[0], 'notes.json') });
  const release = join(tempFolder(), 'release.cjs');
  writeFileSync(release, `require('node:os').release = () => '${quirks.macOS}.0.0';`);
  const env = environment({
    PATH,
    SHORTCUTS_STANDIN: shortcuts.folder,
    APPLE_EVENTS_LIBRARY: notes.library,
    NODE_OPTIONS: quirks.macOS && `--require=${release}`,
  });
  const editor = (read, write) => (edit) => {
    const data = read();
    edit(data);
    write(data);
  };
  const fileEditor = (path) =>
    editor(
      () => readJson(path),
      (data) => writeJson(path, data),
    );
  return {
    env,
    osascript,
    /** The environment of a client that has Notes switched on. */
    allowing: (NOTES_FOLDERS) => ({ ...env, APPLE_EVENTS_APPS: 'notes', NOTES_FOLDERS }),
    runs: shortcuts.logged,
    app: () => osascript.state('notes'),
    editApp: editor(
      () => osascript.state('notes'),
      (state) => osascript.setState('notes', state),
    ),
    editLibrary: fileEditor(library),
    editProof: fileEditor(join(env.APPLE_EVENTS_HOME, 'notes-shortcut/proof.json')),
    setQuirks: (all) => fileEditor(library)((data) => Object.assign(data, { quirks: all })),
    untilPaused: () => vi.waitUntil(() => existsSync(paused), { timeout: 20_000 }),
    resume: () => rmSync(paused, { force: true }),
    setUp: (...args) => runCli(['setup', 'notes', '--yes', '--json', ...args], env, { timeout: 200_000 }),
  };
}
