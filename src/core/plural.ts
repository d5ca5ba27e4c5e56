/** As in `1 event` and `2 events`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** From one, as people write small counts. */
export const NUMBER_WORDS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
