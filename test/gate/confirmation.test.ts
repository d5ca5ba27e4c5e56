import { describe, expect, test } from 'vitest';
import { CLIENTS, confirming, serve } from '../support/product.ts';
import { rawSession } from '../support/raw-session.ts';

const TOOL = 'reminders_tasks';
const args = ['--require-write-confirmation'];
const CREATE = { action: 'create', title: 'Milk', subtasks: ['One'] };

describe.each(CLIENTS)('under the %s client', (client) => {
  test('a write runs once after a yes, and a read or a preview asks nothing', async () => {
    const forms = [];
    const server = await serve({ client, args, onForm: (form) => forms.push(form) && confirming() });
    await server.call(TOOL, { ...CREATE, dryRun: true });
    await server.call(TOOL, CREATE);
    expect((await server.call(TOOL, { action: 'read' })).total).toBe(1);
    expect(forms).toHaveLength(1);
    expect(forms[0].message).toContain('subtasks: (title "One", completed no)');
    expect(forms[0].message).toContain('create reminder "Milk" in "Reminders"');
    expect(forms[0].requestedSchema).toMatchObject({
      properties: { confirm: { type: 'boolean', default: false } },
      required: ['confirm'],
    });
  });

  test('anything but a yes writes nothing', async () => {
    const accept = (content) => ({ action: 'accept', content });
    const answers = [
      { action: 'decline' },
      { action: 'cancel' },
      accept({ confirm: false }),
      accept({ confirm: 'true' }),
      accept({}),
      { action: 'decline', content: { confirm: true } },
      'throw',
    ];
    let answer;
    const server = await serve({
      client,
      args,
      onForm: () => (answer === 'throw' ? Promise.reject(new Error('no window')) : answer),
    });
    for (answer of answers)
      expect((await server.raw(TOOL, CREATE).catch(() => ({ isError: true }))).isError).toBe(true);
    expect((await server.call(TOOL, { action: 'read' })).total).toBe(0);
  });

  test('a client without forms is read-only', async () => {
    const server = await serve({ client, args });
    for (const attempt of [1, 2])
      expect(await server.refusal(TOOL, CREATE), `attempt ${attempt}`).toMatch(
        /^consent_required: .*--require-write-confirmation/,
      );
    expect((await server.call(TOOL, { action: 'read' })).total).toBe(0);
  });

  test('others can write while a form is open, and a yes does not cover what they changed', async () => {
    const other = await serve();
    const { id } = await other.one(TOOL, CREATE);
    const onForm = () => other.call(TOOL, { action: 'update', id, title: 'Passport' }).then(confirming);
    const server = await serve({ client, args, env: other.env, onForm });
    expect(await server.refusal(TOOL, { action: 'delete', id })).toMatch(/^conflict: .*while the form was open/);
    expect((await other.one(TOOL, { action: 'read', id })).title).toBe('Passport');
  });
});

test('an answer is good for those arguments alone, and only once', async () => {
  const session = rawSession(args);
  const call = (input, more) => session.modern('tools/call', { name: TOOL, arguments: input, ...more });
  const yes = (requestState) => ({ requestState, inputResponses: { confirm: confirming() } });
  const text = (result) => result.content[0].text;

  expect((await call(CREATE, yes(undefined))).requestState).toBeTypeOf('string');
  expect(text(await call(CREATE, yes('made-up')))).toMatch(/^not_confirmed/);
  expect(text(await call({ ...CREATE, title: 'Other' }, yes((await call(CREATE)).requestState)))).toMatch(/^conflict/);
  const { requestState } = await call(CREATE);
  expect(text(await call(CREATE, yes(requestState)))).toBe('Created reminder.');
  expect(text(await call(CREATE, yes(requestState)))).toMatch(/^not_confirmed: .*already used/);
  expect((await call({ action: 'read' })).structuredContent.total).toBe(1);
});
