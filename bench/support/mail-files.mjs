// Message files of the kinds that fill a mailbox: notes, replies, newsletters, receipts and mail with attachments.
import { emlx } from '../../test/support/mail-store.mjs';

/** @typedef {{ random(below: number): number, sentence(length: number): string }} Writer */

/** @type {(boundary: string, kind: string, ...parts: string[]) => string} */
const multipart = (boundary, kind, ...parts) =>
  `Content-Type: multipart/${kind}; boundary=${boundary}\n\n${parts.map((part) => `--${boundary}\n${part}\n`).join('')}--${boundary}--\n`;

/** @type {(type: string, text: string) => string} */
function quotedPrintable(type, text) {
  const encoded = text.replace(/[^ -<>-~\n]+/g, (run) => encodeURIComponent(run).replaceAll('%', '='));
  const folded = encoded.replace(/.{72}(?<!=.?)(?=.)/g, '$&=\n');
  return `Content-Type: text/${type}; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n${folded}`;
}

/**
 * `extra` is put in the text as it is. Most messages also hold a code that no other has.
 * @param {Writer} writer
 * @param {string} extra
 */
export function messageFile({ random, sentence }, extra) {
  const code = () => random(36 ** 5).toString(36) + random(36 ** 4).toString(36);
  const paragraphs = (/** @type {number} */ count) => Array.from({ length: count }, () => sentence(10 + random(40)));
  const flourish = ['', '', 'It’s in the café.', 'Оплата получена.', '来週東京で会議。'][random(5)];
  const own = [...paragraphs(1 + random(5)), `${flourish} ${extra} Ref ${code()}`];
  const html = (/** @type {string[]} */ lines) => lines.map((line) => `<p style="color:#333">${line}</p>`).join('\n');
  const link = () =>
    `<a href="https://click.example.com/${Array.from({ length: 12 }, code).join('')}">${sentence(3)}</a>`;
  const row = (/** @type {string} */ text) =>
    `<tr><td class="c" style="padding:8px">${html([text])}${link()}</td></tr>`;
  const received = `Received: from mx.example.com by mail.example.com with ESMTPS id ${code()}\n`.repeat(6);
  const kinds = [
    () => quotedPrintable('plain', own.join('\n\n')),
    () => quotedPrintable('plain', [...own, ...paragraphs(1 + random(8)).map((line) => `> ${line}`)].join('\n')),
    () => multipart('a', 'alternative', quotedPrintable('plain', own.join('\n\n')), quotedPrintable('html', html(own))),
    () => {
      const page = `<style>.c{font-size:14px} p a{color:#06c}</style><table>${[...own, ...paragraphs(8)].map(row).join('')}</table>`;
      return `List-Id: <news.example.com>\n${quotedPrintable('html', page)}`;
    },
    () => {
      const file = `Content-Type: application/pdf; name=${sentence(1)}.pdf\nContent-Transfer-Encoding: base64\n\n`;
      return multipart(
        'm',
        'mixed',
        quotedPrintable('html', html(own)),
        file + `${'QUJD'.repeat(19)}\n`.repeat(random(200)),
      );
    },
  ];
  return emlx(received + kinds[random(kinds.length)]?.());
}
