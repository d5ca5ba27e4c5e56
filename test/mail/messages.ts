/** Messages with parts, and the files that people attach. */
import { deflateSync } from 'node:zlib';
import { emlx } from '../support/mail-store.mjs';

export function multipart(boundary, ...parts) {
  const body = parts.map((part) => `--${boundary}\n${part}\n`).join('');
  return `Content-Type: multipart/mixed; boundary=${boundary}\n\n${body}--${boundary}--\n`;
}

export const textPart = (text) => `Content-Type: text/plain; charset=utf-8\n\n${text}`;

/** The file of a message with these further headers, this text and these parts. */
export function mixed(headers, text, ...parts) {
  return emlx((headers && `${headers}\n`) + multipart('outer', textPart(text), ...parts));
}

/** Without `content`, Mail has detached it. */
export function attached(name, type, content) {
  const headers = `Content-Type: ${type}\nContent-Disposition: attachment${name ? `; filename="${name}"` : ''}`;
  const encoded = Buffer.from(content ?? '')
    .toString('base64')
    .replace(/.{76}/g, '$&\n');
  return `${headers}\nContent-Transfer-Encoding: base64\n${content ? '' : 'X-Apple-Content-Length: 9\n'}\n${encoded}`;
}

export function invitation(title, method = 'REQUEST') {
  const event = [`UID:${title}@example.com`, 'DTSTAMP:20270101T000000Z', `SUMMARY:${title}`, 'LOCATION:Room 4'];
  const times = ['DTSTART:20270310T140000Z', 'DTEND:20270310T150000Z', 'ORGANIZER;CN=Ann:mailto:ann@example.com'];
  const lines = ['BEGIN:VCALENDAR', 'VERSION:2.0', `METHOD:${method}`, 'BEGIN:VEVENT', ...event, ...times];
  return [...lines, 'END:VEVENT', 'END:VCALENDAR', ''].join('\r\n');
}

const JAPANESE_FONT =
  '/Subtype /Type0 /BaseFont /HeiseiMin-W3 /Encoding /UniJIS-UCS2-H /DescendantFonts [<< /Type /Font /Subtype /CIDFontType0 /BaseFont /HeiseiMin-W3 /CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >> /FontDescriptor << /Type /FontDescriptor /FontName /HeiseiMin-W3 /Flags 6 >> >>]';

function shownLine(line) {
  const isJapanese = /[^ -~]/.test(line);
  return isJapanese
    ? `/F2 12 Tf <${Buffer.from(line, 'utf16le').swap16().toString('hex')}> '`
    : `/F1 12 Tf (${line}) '`;
}

/**
 * A page for each text, in fonts that are not embedded. A Buffer is a page's content as it is.
 * Readers rebuild the table of offsets that the file lacks.
 */
export function pdf(...pages) {
  const fonts = `/F1 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> /F2 << /Type /Font ${JAPANESE_FONT} >>`;
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Kids [${pages.map((_, at) => `${3 + 2 * at} 0 R`).join(' ')}] /Count ${pages.length} >>`,
    ...pages.flatMap((page, at) => {
      const content = Buffer.isBuffer(page)
        ? page
        : `BT 14 TL 50 750 Td ${page.split('\n').map(shownLine).join(' ')} ET`;
      const stream = deflateSync(content, { level: 1 }).toString('latin1');
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents ${4 + 2 * at} 0 R /Resources << /Font << ${fonts} >> >> >>`,
        `<< /Length ${stream.length} /Filter /FlateDecode >>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join('');
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<< /Root 1 0 R >>\n%%EOF`, 'latin1');
}

/** CMS signed data as a streaming signer writes it, with open lengths and the content in pieces. It has no signer. */
export function signedData(content) {
  const bytes = Buffer.from(content);
  const pieces = Array.from({ length: Math.ceil(bytes.length / 1_000) }, (_, at) => {
    const piece = bytes.subarray(at * 1_000, (at + 1) * 1_000);
    return Buffer.concat([Buffer.from([0x04, 0x82, piece.length >> 8, piece.length & 255]), piece]);
  });
  const start = '3080 06092a864886f70d010702 a080 3080 020101 3100 3080 06092a864886f70d010701 a080 2480';
  const [head, tail] = [start, '0000 0000 0000 3100 0000 0000 0000'].map((hex) =>
    Buffer.from(hex.replaceAll(' ', ''), 'hex'),
  );
  return Buffer.concat([head, ...pieces, tail]);
}
