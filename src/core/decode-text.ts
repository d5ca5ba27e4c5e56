const BYTE_ORDER_MARKS: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be', efbb: 'utf-8' };

/**
 * Text from bytes whose charset may be missing or wrong. A byte order mark wins over the charset, and bytes that fit
 * neither are read as Windows-1252, as Outlook writes them. With `isCut`, half a character at the end is dropped.
 */
export function decodeText(bytes: Buffer, charset = '', isCut = false): string {
  // Mail apps label any text as ASCII.
  const label = BYTE_ORDER_MARKS[bytes.toString('hex', 0, 2)] ?? (/ascii|^$/i.test(charset) ? 'utf-8' : charset);
  // Without `stream`, Node 20 reads Windows-1252 as Latin-1, which has no euro sign, dashes or curly quotes.
  try {
    const decoder = new TextDecoder(label, { fatal: true });
    return decoder.decode(bytes, { stream: true }) + (isCut ? '' : decoder.decode());
  } catch {
    return new TextDecoder('windows-1252').decode(bytes, { stream: true });
  }
}
