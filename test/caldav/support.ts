import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { startICloud } from '../standins/icloud/server.mjs';
import { bundle, serve } from '../support/product.ts';

export const TOOL = 'calendar_events';
export const WEEK = { action: 'read', startDate: '2027-03-08', endDate: '2027-03-14' };
export const EVENT = { action: 'create', title: 'Review', startDate: '2027-03-10T09:00', endDate: '2027-03-10T10:00' };
export const TIMES = ['DTSTART:20270310T140000Z', 'DTEND:20270310T150000Z'];

export async function mockServer() {
  const mock = await startICloud();
  onTestFinished(mock.close);
  return mock;
}

export async function onMock({ env, ...options } = {}) {
  const mock = await mockServer();
  return { mock, account: mock.account, server: await serve({ env: { ...mock.env, ...env }, ...options }) };
}

/** A mock runs in this process, so the command must not block it. */
export function cli(args, env) {
  return execa(process.execPath, [bundle, ...args], { env, extendEnv: false, reject: false, input: '' });
}

export const titles = async (server) => (await server.all(TOOL, WEEK)).map(({ title }) => title);
