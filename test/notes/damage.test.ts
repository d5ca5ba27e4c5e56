import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { onMac } from '../support/osascript.ts';
import { body, encode } from './generated-store.mjs';
import { notesLibrary } from './support.ts';

describe.skipIf(onMac)('damaged notes', () => {
  it('cost one item each, and little memory', async () => {
    const { note, store, open } = notesLibrary();
    const good = body(['Title\nneedle']);
    const megabyte = gzipSync(Buffer.alloc(1 << 20));
    const bomb = gzipSync(Buffer.alloc(64 << 20));
    const lying = Buffer.concat([bomb.subarray(0, -4), Buffer.from([9, 0, 0, 0])]);
    const unsearchable = [good.subarray(0, 30), Buffer.from('bplist00'), gzipSync('not protobuf'), null, bomb, lying];
    unsearchable.push(Buffer.concat(Array(2_000).fill(megabyte)));
    const repeatedLink = body([['x\n'.repeat(100_000), { 9: 'u'.repeat(100_000) }]]);
    const tinyRuns = gzipSync(encode({ 2: { 3: { 2: 'x', 5: Array(300_000).fill(new Uint8Array()) } } }));
    const all = [...unsearchable, body(['\n'.repeat(10_000_000)]), repeatedLink, tinyRuns];
    const bad = all.map((data, index) => note(`Bad ${index}`, '', { data }));
    const table = note('Table', '', { runs: ['needle ', ['\ufffc', { 12: { 1: 'T' } }]] });
    const fields = { ZNOTE: table.key, ZIDENTIFIER: 'T', ZTYPEUTI: 'com.apple.notes.table', ZMERGEABLEDATA1: lying };
    store.insert('ICAttachment', fields);

    const { server, call, refusal } = await open();
    const { records, warnings } = await call('search', { search: 'needle' });
    expect(records).toMatchObject([{ title: 'Table' }]);
    expect(warnings).toHaveLength(unsearchable.length);
    for (const { id } of bad)
      expect(await refusal('read', { id })).toMatch(/^store_error: The note "Bad \d" cannot be read/);
    expect(await refusal('append', { id: bad[0].id, text: 'x' })).toMatch(/^store_error/);
    expect((await call('read', { id: table.id })).records[0].text).toBe(
      '# Table\nneedle [attachment: unreadable table]',
    );
    const peakKilobytes = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'))[1];
    expect(peakKilobytes / 1024).toBeLessThan(400);
  });
});
