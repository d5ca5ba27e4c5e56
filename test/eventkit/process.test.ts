import { describe, expect, test } from 'vitest';
import { run } from '../../src/macos/process.ts';
import { isRunning, setEnv } from './fixture.ts';

const timeoutMs = 20_000;

describe('running a program', () => {
  test('input, output and the exit status pass unchanged', async () => {
    const input = '$(x) "é" 🛒\n';
    const result = await run('sh', ['-c', 'cat; echo no >&2; exit 3'], { input, timeoutMs });
    expect(result).toEqual({ ending: 'exited', exitCode: 3, stdout: input, stderr: 'no\n' });
  });

  test('it gets no passwords', async () => {
    setEnv({ ICLOUD_APP_PASSWORD: 'SECRET', CALDAV_PASSWORD: 'SECRET', OTHER: 'kept' });
    const { stdout } = await run('sh', ['-c', 'echo "$ICLOUD_APP_PASSWORD$CALDAV_PASSWORD$OTHER"'], { timeoutMs });
    expect(stdout).toBe('kept\n');
  });

  test('the deadline holds against one that ignores SIGTERM and whose child keeps the pipe', async () => {
    const body = 'trap "" TERM; sleep 30 & echo $$ $!; wait';
    const { ending, stdout } = await run('sh', ['-c', body], { timeoutMs: 500 });
    const [child, grandchild] = stdout.trim().split(' ').map(Number);
    expect([ending, isRunning(child)]).toEqual(['timedOut', false]);
    process.kill(grandchild, 'SIGKILL');
  });

  test('a missing program and a killed one are told apart', async () => {
    expect((await run('/nowhere/program', [], { timeoutMs })).ending).toBe('unstarted');
    expect((await run('sh', ['-c', 'kill -9 $$'], { timeoutMs })).ending).toBe('killed');
  });
});
