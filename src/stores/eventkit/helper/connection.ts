/** One running helper, which answers each line with a line. After any breakdown the connection cannot be used again. */
import { type Resident, startResident } from '../../../macos/process.ts';
import { cannotStart } from './program.ts';

/** `idle` means that the helper exited before it began the request, so sending the request again is safe. */
export type Breakdown = 'idle' | 'timeout' | 'died' | 'rubbish';
type HelperAnswer = { line: string } | { breakdown: Breakdown };

const IDLE_NOTICE = '{"idle":true}';
const LONGEST_LINE = 256 * 2 ** 20;

export class HelperConnection {
  #child?: Resident;
  #partial = '';
  #breakdown?: Breakdown;
  #onAnswer?: (answer: HelperAnswer) => void;

  static async open(program: string): Promise<HelperConnection> {
    const connection = new HelperConnection();
    connection.#child = await startResident(program, ['serve'], {
      onOutput: (text) => connection.#receive(text),
      onEnd: () => connection.#breakDown('died'),
    });
    if (!connection.#child) throw cannotStart(program);
    return connection;
  }

  get isUsable(): boolean {
    return !this.#breakdown;
  }

  ask(line: string, timeoutMs: number): Promise<HelperAnswer> {
    if (this.#breakdown) return Promise.resolve({ breakdown: this.#breakdown });
    return new Promise((resolve) => {
      // This timer is also what keeps Node alive while a request is out.
      const deadline = setTimeout(() => this.#breakDown('timeout'), timeoutMs);
      this.#onAnswer = (answer) => {
        clearTimeout(deadline);
        this.#onAnswer = undefined;
        resolve(answer);
      };
      this.#child?.write(`${line}\n`);
    });
  }

  async close(): Promise<void> {
    this.#breakDown('died');
    await this.#child?.kill();
  }

  #receive(text: string): void {
    if (this.#breakdown) return;
    const pieces = text.split('\n');
    const rest = pieces.pop() ?? '';
    for (const piece of pieces) {
      const line = this.#partial + piece;
      this.#partial = '';
      if (line === IDLE_NOTICE) this.#breakDown('idle');
      else if (this.#onAnswer) this.#onAnswer({ line });
      else this.#breakDown('rubbish');
    }
    this.#partial += rest;
    if (this.#partial.length > LONGEST_LINE) this.#breakDown('rubbish');
  }

  #breakDown(breakdown: Breakdown): void {
    if (this.#breakdown) return;
    this.#breakdown = breakdown;
    this.#partial = '';
    this.#onAnswer?.({ breakdown });
    void this.#child?.kill();
  }
}
