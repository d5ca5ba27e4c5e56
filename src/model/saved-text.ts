/**
 * Text in the form that stays the same through a save. Apps and servers may respell line ends and accents, and trim
 * the ends, and none of that is a change or a failed write.
 */
export function savedText(text = ''): string {
  return text.replace(/\r\n?/g, '\n').trim().normalize();
}

/** For recognising an item by its title. That is shown on one line, so a store may respell the spaces within it too. */
export function savedTitle(title = ''): string {
  return savedText(title).replace(/\s+/g, ' ');
}

export function isSameSavedText(a?: string, b?: string): boolean {
  return a === b || savedText(a) === savedText(b);
}
