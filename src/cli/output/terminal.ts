import { createInterface } from 'node:readline/promises';
import { jsonEscaping } from '../../core/json.ts';

/** Stored text must not be able to move the cursor, change colours or reorder a line. */
export function safeForTerminal(text: string): string {
  return text
    .replace(/[\r\u202a-\u202e\u2066-\u2069]/g, '')
    .replace(/[^\P{Cc}\n]|[\u2028\u2029]/gu, (character) => (character === '\t' ? ' ' : '\ufffd'));
}

export function say(text: string): void {
  process.stdout.write(`${safeForTerminal(text)}\n`);
}

export function sayOnStderr(text: string): void {
  process.stderr.write(`${safeForTerminal(text)}\n`);
}

export function hasTerminal(): boolean {
  return process.stdin.isTTY === true && process.stderr.isTTY === true;
}

/** The end of input is an empty answer. */
async function ask(message: string, question: string): Promise<string> {
  sayOnStderr(message);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const answer = await Promise.race([terminal.question(question).catch(() => ''), closed]);
  terminal.close();
  return answer.trim();
}

/** Anything but a yes is a no. */
export async function confirm(message: string): Promise<boolean> {
  return /^y(es)?$/i.test(await ask(message, 'Allow? [y/N] '));
}

/** `message` shows the choices, numbered from 1. Anything but one of those numbers chooses nothing. */
export async function choose<Choice>(message: string, choices: Choice[]): Promise<Choice | undefined> {
  return choices[Number(await ask(message, `Which one? [1-${choices.length}, or Enter for none] `)) - 1];
}

export function terminalWidth(): number | undefined {
  return process.stdout.columns || Number(process.env.COLUMNS) || undefined;
}

/** For a self-test: the usual handlers end the process too soon for it to remove what it made. */
export function abortOnSignals(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.removeAllListeners(signal).on(signal, () => {
      sayOnStderr('Stopping, once what the self-test made has been removed.');
      controller.abort();
    });
  }
  return controller.signal;
}

/** JSON for a terminal, which would act on some characters that plain JSON leaves as they are. */
export function asJson(value: unknown): string {
  return jsonEscaping(value, /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g);
}
