/** A macOS dialog that asks the person at this Mac to allow something. */
import { PRODUCT } from '../../core/product.ts';
import { runScript } from '../osascript.ts';
import script from './dialog.jxa.js';

/** `failed`: there is no desktop, as over SSH, or the script broke. */
export type DialogAnswer = 'allowed' | 'refused' | 'unanswered' | 'failed';

/** Hosts give up on a call after a minute, and an answer must not outlive its call. */
export const DIALOG_SECONDS = 50;
const START_SECONDS = 5;

/** A dialog does not scroll. This many rows, with the buttons, fit the smallest screen of a Mac. */
const MOST_ROWS = 34;
const ROW_WIDTH = 56;

/** Characters that would reorder the text, or break or end it, unseen. */
const DECEPTIVE = /(?!\n)[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
/** Capitals and the letters of other scripts count double, since the dialog's font is proportional. */
const WIDE = /[^ -?[-~]/g;

function visible(text: string): string {
  return text.replace(DECEPTIVE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function fitsDialog(text: string): boolean {
  const rowsOf = (line: string): number => Math.ceil(line.replace(WIDE, '  ').length / ROW_WIDTH) || 1;
  const lines = visible(text).split('\n');
  return lines.reduce((rows, line) => rows + rowsOf(line), 0) <= MOST_ROWS;
}

/** Aborting `signal` closes the dialog. */
export async function askInDialog(text: string, signal?: AbortSignal): Promise<DialogAnswer> {
  const request = { title: PRODUCT.name, text: visible(text), seconds: DIALOG_SECONDS };
  const timeoutMs = (DIALOG_SECONDS + START_SECONDS) * 1000;
  const { ending, reply } = await runScript({ text: String(script), operation: 'ask', request, timeoutMs, signal });
  if (ending === 'timedOut' || signal?.aborted) return 'unanswered';
  return (reply?.result as DialogAnswer | undefined) ?? 'failed';
}
