/** A PDF's text, page by page. */
import { join } from 'node:path';
import { getDocumentProxy } from 'unpdf';
import { tidied } from '../text.ts';
import type { DocumentAnswer, DocumentRequest } from './types.ts';

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

const MAX_PAGES = 500;
/** No page is begun after this, so that a long file gives its start before the worker is stopped. */
const MILLISECONDS = 10_000;
const OPTIONS = {
  verbosity: 0,
  useSystemFonts: false,
  disableFontFace: true,
  // Chinese, Japanese and Korean text in a font that is not embedded is only codes without these character maps.
  cMapUrl: join(import.meta.dirname, 'cmaps/'),
  cMapPacked: true,
};

async function pageText(pdf: Pdf, number: number): Promise<string> {
  const page = await pdf.getPage(number);
  const { items } = await page.getTextContent();
  const printed = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('');
  // What someone filled in or typed on the page is not part of its content.
  const added = (await page.getAnnotations()).flatMap(({ subtype, fieldName, fieldValue, contentsObj, hidden }) => {
    if (subtype === 'FreeText') return contentsObj.str;
    return fieldValue?.length && fieldValue !== 'Off' && !hidden ? `${fieldName}: ${fieldValue}` : [];
  });
  return tidied([printed, ...new Set(added)].join('\n'));
}

export async function readPdf({ bytes, mostCharacters }: DocumentRequest): Promise<DocumentAnswer> {
  const deadline = Date.now() + MILLISECONDS;
  let pdf: Pdf | undefined;
  try {
    pdf = await getDocumentProxy(bytes, OPTIONS);
    const pageCount = pdf.numPages;
    const pages: string[] = [];
    let length = 0;
    do {
      const text = await pageText(pdf, pages.length + 1);
      pages.push(text);
      length += text.length;
    } while (pages.length < Math.min(pageCount, MAX_PAGES) && length < mostCharacters && Date.now() < deadline);
    const cut =
      pages.length < pageCount ? `Only the first ${pages.length} of ${pageCount} pages were read.` : undefined;
    return { type: 'application/pdf', text: pages.filter(Boolean).join('\n\n'), pages, pageCount, cut };
  } catch (error) {
    return { problem: error instanceof Error && error.name === 'PasswordException' ? 'password' : 'damaged' };
  } finally {
    await pdf?.destroy();
  }
}
