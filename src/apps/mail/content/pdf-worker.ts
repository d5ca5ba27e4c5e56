/** Reads one PDF's text. It is a bundle of its own and runs in a worker thread, which pdf.ts can stop at any time. */
import { parentPort, workerData } from 'node:worker_threads';
import { getDocumentProxy } from 'unpdf';

export type PdfAnswer = { text: string; pagesRead: number; pages: number } | { problem: 'password' | 'damaged' };

const MOST_PAGES = 200;
const MOST_CHARACTERS = 1_000_000;

async function read(bytes: Uint8Array): Promise<PdfAnswer> {
  const pdf = await getDocumentProxy(bytes, { verbosity: 0, useSystemFonts: false, disableFontFace: true });
  let [text, pagesRead] = ['', 0];
  while (pagesRead < Math.min(pdf.numPages, MOST_PAGES) && text.length < MOST_CHARACTERS) {
    const { items } = await (await pdf.getPage(++pagesRead)).getTextContent();
    text += `${items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('')}\n\n`;
  }
  return { text, pagesRead, pages: pdf.numPages };
}

void read(workerData)
  .catch((error: Error): PdfAnswer => ({ problem: error.name === 'PasswordException' ? 'password' : 'damaged' }))
  .then((answer) => parentPort?.postMessage(answer));
