/** Reads one PDF's text. It is a bundle of its own and runs in a worker thread, which pdf.ts can stop at any time. */
import { parentPort, workerData } from 'node:worker_threads';
import { getDocumentProxy } from 'unpdf';

export type PdfAnswer = { text: string; pagesRead: number; pages: number } | { problem: 'password' | 'damaged' };

const MAX_PAGES = 200;
const MAX_CHARACTERS = 1_000_000;

async function read(bytes: Uint8Array): Promise<PdfAnswer> {
  const pdf = await getDocumentProxy(bytes, { verbosity: 0, useSystemFonts: false, disableFontFace: true });
  let [text, pagesRead] = ['', 0];
  while (pagesRead < Math.min(pdf.numPages, MAX_PAGES) && text.length < MAX_CHARACTERS) {
    const { items } = await (await pdf.getPage(++pagesRead)).getTextContent();
    text += `${items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('')}\n\n`;
  }
  return { text, pagesRead, pages: pdf.numPages };
}

void read(workerData)
  .catch((error: Error): PdfAnswer => ({ problem: error.name === 'PasswordException' ? 'password' : 'damaged' }))
  .then((answer) => parentPort?.postMessage(answer));
