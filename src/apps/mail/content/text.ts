/** Text from a message, without what a person would not see in it. */

/** What U+0080 to U+009F stand for in Windows-1252, which the MIME parser decodes as Latin-1 on Node 20. */
const WINDOWS_1252 = '€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ';
/** Controls, and what takes no room: direction overrides, zero-width padding, and tags that can spell unseen text. */
const UNSEEN =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters being removed
  /[\0-\x08\x0b-\x1f\x7f\xad\u200b\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]|\u034f|(?<!\S)\u200c/gu;

export function withoutInvisible(text: string): string {
  return text.replace(/[\x80-\x9f]/g, (code) => WINDOWS_1252.charAt(code.charCodeAt(0) - 0x80)).replace(UNSEEN, '');
}

export function tidied(text: string): string {
  const lines = withoutInvisible(text).split('\n');
  return lines
    .map((line) => line.trimEnd())
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}
