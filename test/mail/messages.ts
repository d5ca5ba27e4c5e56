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

/** One page that shows this text. Readers rebuild the table of offsets that it lacks. */
export function pdf(text) {
  const stream = deflateSync(text ? `BT /F1 12 Tf 50 700 Td (${text}) Tj ET` : '').toString('latin1');
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    '<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << /Font << /F1 5 0 R >> >> >>',
    `<< /Length ${stream.length} /Filter /FlateDecode >>\nstream\n${stream}\nendstream`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join('');
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<< /Root 1 0 R >>\n%%EOF`, 'latin1');
}
