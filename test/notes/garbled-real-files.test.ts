/** Set FUZZ_RUNS (and FUZZ_SEED) for a longer hunt. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeBody, textBytes } from '../../src/apps/notes/body/document.ts';
import { asMarkdown } from '../../src/apps/notes/body/markdown.ts';
import { inflate, UnreadableNote } from '../../src/apps/notes/body/protobuf.ts';
import { decodeTable } from '../../src/apps/notes/body/table.ts';
import { missing, realFiles } from '../support/requires.ts';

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
