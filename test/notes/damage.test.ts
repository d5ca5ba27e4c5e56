/** Set FUZZ_RUNS (and FUZZ_SEED) for a longer hunt. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeBody, textBytes } from '../../src/apps/notes/body/document.ts';
import { asMarkdown } from '../../src/apps/notes/body/markdown.ts';
import { inflate, UnreadableNote } from '../../src/apps/notes/body/message.ts';
import { decodeTable } from '../../src/apps/notes/body/table.ts';
import { onMac } from '../support/osascript.ts';
import { missing, realFiles } from '../support/requires.ts';
import { body, encode } from './generated-store.mjs';
import { notesLibrary } from './support.ts';

const blobs = join(realFiles, 'apple/notes/blobs');

describe.skipIf(missing('the real Notes files', existsSync(blobs)))('the decoder', () => {
  it('gives text or says that it cannot, whatever the bytes', { timeout: 0 }, () => {
    const packed = readdirSync(blobs).flatMap((name) =>
      name.endsWith('.bin') ? [readFileSync(join(blobs, name))] : [],
    );
    const edit = fc.tuple(fc.noBias(fc.nat(1e6)), fc.nat(2), fc.uint8Array({ maxLength: 2 }), fc.boolean());
    const garble = (bytes, edits) =>
      edits.reduce((data, [at, cut, put, keepsLength]) => {
        const start = at % (data.length + 1);
        return Buffer.concat([data.subarray(0, start), put, data.subarray(start + (keepsLength ? put.length : cut))]);
      }, bytes);
    const tableSpan = [{ indent: 0, spans: [{ text: '', attachment: 'table' }] }];
    const readers = [
      (data) => Buffer.from(textBytes(inflate(data))).toString(),
      (data) => asMarkdown(decodeBody(data), () => ({ kind: 'tag', name: '#tag' })),
      (data) => asMarkdown(tableSpan, () => ({ kind: 'table', table: decodeTable(data) })),
    ];
    const property = fc.property(fc.constantFrom(...packed), fc.array(edit, { maxLength: 4 }), (original, edits) => {
      for (const data of [garble(original, edits), gzipSync(garble(gunzipSync(original), edits))]) {
        for (const read of readers) {
          try {
            expect(read(data)).toBeTypeOf('string');
          } catch (error) {
            if (!(error instanceof UnreadableNote)) throw error;
          }
        }
      }
    });
    fc.assert(property, { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 500) });
  });
});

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
