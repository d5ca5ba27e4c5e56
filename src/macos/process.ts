/** Starts child processes. A child gets no shell and no password, and never writes to the server's own output. */
import type { ChildProcess } from 'node:child_process';
import { Socket } from 'node:net';

const SECRETS = ['ICLOUD_APP_PASSWORD', 'CALDAV_PASSWORD'];

function commonOptions(): { env: NodeJS.ProcessEnv; extendEnv: false; killSignal: 'SIGKILL'; reject: false } {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !SECRETS.includes(name)));
  return { env, extendEnv: false, killSignal: 'SIGKILL', reject: false };
}

export interface RunResult {
  /** `unstarted`: the program is missing or cannot be run. `killed`: by a signal, or for printing over 100 MB. */
  ending: 'exited' | 'timedOut' | 'killed' | 'unstarted';
  exitCode?: number;
  stdout: string;
  stderr: string;
}

/** Runs a program to its end, or kills it at the deadline or when `signal` aborts. Never rejects. */
export async function run(
  program: string,
  args: string[],
  { input = '', timeoutMs, signal }: { input?: string; timeoutMs: number; signal?: AbortSignal },
): Promise<RunResult> {
  const { execa } = await import('execa');
  const child = execa(program, args, { ...commonOptions(), input, stripFinalNewline: false, cancelSignal: signal });
  let timedOut = false;
  const deadline = setTimeout(() => {
    timedOut = true;
    child.kill();
    // A grandchild could hold the pipes open for ever.
    child.stdout.destroy();
    child.stderr.destroy();
  }, timeoutMs);
  const { exitCode, isMaxBuffer, stdout = '', stderr = '' } = await child;
  clearTimeout(deadline);
  if (child.pid === undefined) return { ending: 'unstarted', stdout, stderr };
  if (timedOut) return { ending: 'timedOut', stdout, stderr };
  if (exitCode === undefined || isMaxBuffer) return { ending: 'killed', stdout, stderr };
  return { ending: 'exited', exitCode, stdout, stderr };
}

/** A long-running child. It does not keep the server alive, so it must exit by itself when its input ends. */
export interface Resident {
  write(text: string): void;
  /** Resolves once the process is gone. */
  kill(): Promise<void>;
}

interface ResidentListener {
  onOutput(text: string): void;
  /** Called after the last of the child's output. */
  onEnd(): void;
}

function unrefWithPipes(child: Pick<ChildProcess, 'unref' | 'stdin' | 'stdout'>): void {
  child.unref();
  for (const pipe of [child.stdin, child.stdout]) if (pipe instanceof Socket) pipe.unref();
}

/** Returns undefined if the program cannot be started. */
export async function startResident(
  program: string,
  args: string[],
  listener: ResidentListener,
): Promise<Resident | undefined> {
  const { execa } = await import('execa');
  const child = execa(program, args, { ...commonOptions(), buffer: false, stderr: 'ignore' });
  if (child.pid === undefined) return undefined;
  const exited = new Promise((resolve) => child.once('exit', resolve));
  child.stdout.setEncoding('utf8').on('data', listener.onOutput).once('close', listener.onEnd);
  unrefWithPipes(child);
  return {
    write: (text) => child.stdin.write(text),
    async kill() {
      child.ref();
      child.kill();
      await exited;
      child.stdin.destroy();
      child.stdout.destroy();
    },
  };
}
