/**
 * Terms as the index file holds them. macOS guards Mail's folder and not ours, so each term is a keyed hash, and the
 * key comes from Mail's folder and is never stored.
 */
import { type Cipher, createCipheriv, createHmac } from 'node:crypto';
import { basename } from 'node:path';
import { storeFolders } from '../content/paths.ts';
import type { MailScope } from '../scope.ts';
import { chunksOf, shortestPrefix, termsOf } from './terms.ts';

const BLOCK_BYTES = 16;
/** The lengths of a token's hashes in base 36, which FTS5's tokenizer leaves alone. */
const FIRST_DIGITS = 6;
const DIGITS_A_CHARACTER = 3;
const CHUNKS_REMEMBERED = 50_000;
/** V8 keeps a longer piece as a slice, which would hold its whole message in memory. */
const LONGEST_REMEMBERED = 12;

/** The random UUID that names Mail's data folders. There is none until Mail has stored a message. */
export function secretOf({ root, all }: MailScope): string | undefined {
  for (const mailbox of [...all.values()].sort((a, b) => a.row - b.row)) {
    const folder = storeFolders(root, mailbox).find((path) => /\/[\dA-F-]{32,}$/i.test(path));
    if (folder) return basename(folder);
  }
  return undefined;
}

interface Chunk {
  tokens: string;
  /** The number of the last text that had the chunk, so that each text gives its tokens once. */
  lastText: number;
}

export class Tokenizer {
  /** Tells this key from another, and gives nothing of it away. */
  readonly fingerprint: number;
  readonly #cipher: Cipher;
  readonly #remembered = { words: new Map<string, Chunk>(), parts: new Map<string, Chunk>() };
  #texts = 0;

  constructor(secret: string) {
    const derived = createHmac('sha256', secret).update('apple-events-mcp mail index').digest();
    this.#cipher = createCipheriv('aes-128-ecb', derived.subarray(0, 16), null).setAutoPadding(false);
    this.fingerprint = derived.readInt32LE(16) || 1;
  }

  /**
   * One hash for each beginning of the term, joined, so that the token of a beginning begins the token of the word.
   * Each beginning is reduced to one block, and AES serves as the keyed hash of all of them in one call.
   */
  tokenOf(term: string): string {
    const skipped = Math.min(shortestPrefix(term), term.length) - 1;
    const blocks = Buffer.alloc((term.length - skipped) * BLOCK_BYTES);
    let [low, high] = [1, 1];
    for (let at = 0; at < term.length; at++) {
      low = Math.imul(low ^ term.charCodeAt(at), 0x9e3779b1) ^ (high >>> 15);
      high = Math.imul(high ^ low, 0x85ebca6b) ^ (low >>> 13);
      if (at < skipped) continue;
      blocks.writeInt32LE(low, (at - skipped) * BLOCK_BYTES);
      blocks.writeInt32LE(high, (at - skipped) * BLOCK_BYTES + 4);
    }
    const hashes = this.#cipher.update(blocks);
    const pieces: string[] = [];
    for (let at = 0; at < hashes.length; at += BLOCK_BYTES) {
      const digits = at === 0 ? FIRST_DIGITS : DIGITS_A_CHARACTER;
      pieces.push((hashes.readUInt32LE(at) % 36 ** digits).toString(36).padStart(digits, '0'));
    }
    return pieces.join('');
  }

  /** A text's tokens, joined by spaces. `parts` lets any part of a word be found, and not only its beginning. */
  tokensOf(text: string, kind: 'words' | 'parts'): string {
    const remembered = this.#remembered[kind];
    if (remembered.size > CHUNKS_REMEMBERED) remembered.clear();
    const all: string[] = [];
    const textNumber = ++this.#texts;
    for (const chunk of chunksOf(text)) {
      let known = remembered.get(chunk);
      if (!known) {
        const tokens = termsOf(chunk, kind === 'parts').map((term) => this.tokenOf(term));
        known = { tokens: tokens.join(' '), lastText: 0 };
        if (chunk.length <= LONGEST_REMEMBERED) remembered.set(chunk, known);
      }
      if (known.lastText !== textNumber) all.push(known.tokens);
      known.lastText = textNumber;
    }
    return all.join(' ');
  }
}
