import { createInterface } from 'node:readline/promises';

/** Stored text must not be able to move the cursor, change colours or reorder a line. */
export function safeForTerminal(text: string): string {
  return text
    .replace(/[\r\u202a-\u202e\u2066-\u2069]/g, '')
    .replace(/[^\P{Cc}\n]|[\u2028\u2029]/gu, (character) => (character === '\t' ? ' ' : '\ufffd'));
}

export function say(text: string): void {
  process.stdout.write(`${safeForTerminal(text)}\n`);
}

export function complain(text: string): void {
  process.stderr.write(`${safeForTerminal(text)}\n`);
}

export function hasTerminal(): boolean {
  return process.stdin.isTTY === true && process.stderr.isTTY === true;
}

/** Anything but a yes, the end of input included, is a no. */
export async function confirm(message: string): Promise<boolean> {
  complain(message);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const answer = await Promise.race([terminal.question('Allow? [y/N] ').catch(() => ''), closed]);
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
