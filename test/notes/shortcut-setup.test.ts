/** `setup notes` on Macs that differ. */
import { describe, expect, it } from 'vitest';
import { onMac } from '../support/osascript.ts';
import { runCli, serve } from '../support/product.ts';
import { ALL_ON, macWithShortcuts } from './shortcut-support.ts';
import { notesLibrary } from './support.ts';

function newMac(quirks) {
  const notes = notesLibrary();
  const { id } = notes.note('List', 'text');
  return { ...macWithShortcuts(notes, quirks), id };
}

describe.skipIf(onMac)('setup notes', { timeout: 200_000 }, () => {
  it('ticks items in another way on macOS 27, which refuses to import the usual action', async () => {
    const mac = newMac({ macOS: 27, lacksTables: true });
    expect(JSON.parse(mac.setUp().stdout)).toEqual({ ...ALL_ON, tables: false });
    const server = await serve({ env: mac.allowing('Notes') });
    await server.call('notes', { action: 'append', id: mac.id, text: '- [x] 2 \\* 3', format: 'markdown' });
    expect((await server.one('notes_read', { action: 'read', id: mac.id })).text).toBe('# List\ntext\n- [x] 2 \\* 3');
  });

  it('turns on only what it saw work', () => {
    const { stdout } = newMac({ lacksHeadings: true, lacksTicks: true }).setUp();
    expect(JSON.parse(stdout)).toEqual({ ...ALL_ON, formats: false, tables: false, ticks: false });
  });

  it.each([
    [{ findsOnlyOne: true }, 'changed a note that it was not asked to'],
    [{ flattensChecklists: true }, 'damaged the note that it added to'],
  ])('stays off, and cleans up, on a Mac with %j', async (quirks, cause) => {
    const mac = newMac(quirks);
    expect(mac.setUp().stderr).toContain(cause);
    expect(mac.app().folders.map(({ name }) => name)).toEqual(['Notes', 'Recently Deleted']);
    const server = await serve({ env: mac.allowing('Notes') });
    const runs = mac.runs().length;
    await server.call('notes', { action: 'append', id: mac.id, text: 'x' });
    expect(mac.runs()).toHaveLength(runs);
  });

  it('changes nothing on a dry run, without a yes, or when Notes is read-only', () => {
    const mac = newMac();
    expect(JSON.parse(mac.setUp('--dry-run').stdout)).toEqual({ written: [] });
    expect(runCli(['setup', 'notes'], mac.env).stderr).toContain('add --yes');
    expect(mac.setUp('--read-only').stderr).toMatch(/^forbidden/);
    const readOnly = { ...mac.allowing('Notes'), NOTES_READ_ONLY: 'true' };
    expect(runCli(['setup', 'notes', '--yes'], readOnly).stderr).toMatch(/^forbidden/);
    expect(mac.osascript.runs()).toEqual([]);
  });
});
