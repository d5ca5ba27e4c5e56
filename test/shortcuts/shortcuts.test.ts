import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { slowTest } from '../support/extent.ts';
import { installStandIn, onMac } from '../support/osascript.ts';
import { confirming, runCli, serve } from '../support/product.ts';

const idOf = (number) => `5E030E8A-9037-4D3C-AE67-${String(number).padStart(12, '0')}`;
const LIBRARY = [
  { name: 'Echo', prefix: '> ' },
  { name: '--help (v2)', output: 'dashed' },
  { name: 'Quiet' },
  { name: 'Broken', error: 'The network is down' },
  { name: 'Slow', waitMs: 60_000 },
  { name: 'Several', outputs: ['one', 'two'] },
  { name: 'Picture', output: '\x89PNG\0\0' },
  { name: 'Twin' },
  { name: 'Twin' },
  { name: 'zqx Wire money', output: 'zqx' },
  { name: 'zqx\nQuiet' },
].map((shortcut, index) => ({ id: idOf(index), ...shortcut }));
const ALLOWED = 'Echo,--help (v2),Quiet,Broken,Slow,Several,Picture,Twin';

async function setUp({ env, library, ...options } = {}) {
  const { folder, PATH, logged } = installStandIn('shortcuts', 'shortcuts.mjs');
  writeFileSync(join(folder, 'library.json'), JSON.stringify({ shortcuts: LIBRARY, ...library }));
  const all = { PATH, APPLE_EVENTS_APPS: 'shortcuts', SHORTCUTS_NAMES: ALLOWED, ...env };
  const server = await serve({ ...options, env: all });
  return { server, runs: logged, run: (id, more) => server.call('shortcuts', { action: 'run', id, ...more }) };
}

describe.skipIf(onMac)('shortcuts', () => {
  it('lists the allowed ones, and neither of two that share a name', async () => {
    const { server } = await setUp({ env: { SHORTCUTS_NAMES: `Quiet,echo,Twin,${idOf(1)}` } });
    const { records, warnings, provenance } = await server.call('shortcuts', { action: 'read' });
    expect(records).toEqual([1, 0, 2].map((index) => ({ id: idOf(index), title: LIBRARY[index].name })));
    expect(warnings).toEqual([expect.stringContaining('"Twin" in SHORTCUTS_NAMES')]);
    expect(provenance.source).toBe('apple-shortcuts');
  });

  it('runs by identifier, with the text in a private file that is then removed', async () => {
    const { run, runs } = await setUp();
    const input = '--output-path /etc/x; $(reboot) "🛒"\nsecond line';
    expect((await run('Echo', { input })).records).toEqual([{ id: idOf(0), title: 'Echo', output: `> ${input}` }]);
    const [{ args, mode, outputPath }] = runs();
    expect(args.join()).not.toMatch(/Echo|reboot/);
    expect([mode, existsSync(dirname(outputPath))]).toEqual([0o700, false]);
  });

  slowTest('gives no output, several, long output and data that is not text each for what it is', async () => {
    const { run } = await setUp();
    const outputs = [];
    for (const name of ['--help (v2)', 'Quiet', 'Several']) outputs.push((await run(name)).records[0].output);
    expect(outputs).toEqual(['dashed', undefined, 'one\ntwo']);
    expect((await run('Picture')).warnings.join()).toContain('is not text');
    const long = await run('Echo', { input: '語'.repeat(90_000) });
    expect(long.records[0].outputPreview).toMatch(/^> 語{3000,}$/);
    expect(Buffer.byteLength(JSON.stringify(long))).toBeLessThan(20_000);
  });

  it('counts as a write: previewed, confirmed, kept from repeating, and off when read-only', async () => {
    const onForm = vi.fn(confirming);
    const { server, run, runs } = await setUp({ args: ['--require-write-confirmation'], onForm });
    expect((await run('Echo', { input: 'x', dryRun: true })).records[0].after).toMatchObject({ input: 'x' });
    for (const _twice of [1, 2]) await run('Echo', { idempotencyKey: 'once' });
    expect(onForm.mock.calls[0][0].message).toContain('run shortcut "Echo"');
    const readOnly = await serve({ env: server.env, args: ['--read-only'] });
    expect(await readOnly.refusal('shortcuts', { action: 'run', id: 'Echo' })).toMatch(/^forbidden/);
    expect(runs()).toHaveLength(1);
  });

  it('calls the outcome unknown when one fails or outlasts the deadline', async () => {
    const { server, runs } = await setUp({ env: { EVENTKIT_CLI_TIMEOUT_MS: '3000' } });
    const refusal = (id) => server.refusal('shortcuts', { action: 'run', id });
    expect(await refusal('Broken')).toMatch(/^outcome_unknown: .*The network is down/);
    expect(await refusal('Slow')).toMatch(/^outcome_unknown: .*3000 ms/);
    expect(runs()).toHaveLength(2);
    await vi.waitFor(() => expect(() => process.kill(runs()[1].pid, 0)).toThrow('ESRCH'), 20_000);
  });

  it('leaves no input on disk when the server ends during a run', async () => {
    const { server, run, runs } = await setUp();
    const call = run('Slow', { input: 'private' }).catch(() => {});
    await vi.waitUntil(() => runs().length > 0, { timeout: 20_000 });
    await Promise.all([server.close(), call]);
    await vi.waitFor(() => expect(existsSync(dirname(runs()[0].outputPath))).toBe(false), { timeout: 5_000 });
  });

  it('says so on a macOS that has no identifiers', async () => {
    const { server } = await setUp({ library: { lacksIdentifiers: true } });
    expect(await server.refusal('shortcuts', { action: 'read' })).toMatch(/^unsupported: .*macOS 13/);
  });

  it('lists runs in history without their text, and cannot undo them', async () => {
    const { server, run } = await setUp();
    const { changeId } = await run('Echo', { input: 'zqx' });
    expect(await server.all('history', { detail: true })).toMatchObject([
      { summary: 'ran shortcut "Echo"', irreversible: [expect.stringContaining('cannot be undone')] },
    ]);
    expect(await server.refusal('history', { action: 'undo', id: changeId })).toContain('cannot be undone');
    const journal = join(server.env.APPLE_EVENTS_HOME, 'journal');
    expect(
      readdirSync(journal)
        .map((name) => readFileSync(join(journal, name), 'utf8'))
        .join(),
    ).not.toContain('zqx');
    expect(runCli(['shortcuts', 'run', '--id', 'Echo', '--input', 'hi'], server.env).stdout).toMatch(/output +> hi\n$/);
  });

  slowTest('answers for a hidden shortcut as for an unknown one, in history too', async () => {
    const wide = await setUp({ env: { SHORTCUTS_NAMES: 'zqx Wire money' } });
    const { changeId } = await wide.run('zqx Wire money');
    const server = await serve({ env: { ...wide.server.env, SHORTCUTS_NAMES: 'Echo,Quiet', LOG_LEVEL: 'trace' } });
    const answer = async (id) => (await server.refusal('shortcuts', { action: 'run', id })).replace(id, '?');
    for (const id of ['zqx Wire money', idOf(9), idOf(10)]) expect(await answer(id)).toBe(await answer('Nothing'));
    expect(await server.refusal('history', { action: 'undo', id: changeId })).toMatch(/^not_found/);
    const seen = [
      await server.all('shortcuts', {}),
      await server.all('history', {}),
      await answer('x'),
      server.stderr(),
    ];
    expect(JSON.stringify(seen)).not.toContain('zqx');
    expect(wide.runs()).toHaveLength(1);
  });
});
