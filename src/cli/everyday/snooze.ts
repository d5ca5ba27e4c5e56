/** `snooze`, which puts one occurrence of a reminder off. */
import { readSnooze, snoozedBy } from '../../apps/quick-entry/snooze.ts';
import { AppError, quote } from '../../core/errors.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { Arguments } from '../../core/tools/arguments.ts';
import { performByReference, runAction } from '../actions/run.ts';
import { warn } from '../output/wording.ts';
import { toolNamed } from '../tools.ts';

export async function snooze(settings: Settings, words: string[], options: Arguments, json: boolean): Promise<void> {
  const tool = toolNamed('reminders');
  const now = Date.now();
  const asked = await readSnooze(words, { now, warn });
  if (!asked) throw new AppError('invalid_input', 'Say which reminder and until when, as in: snooze "call mom" 2d');
  const update = { action: 'update', id: asked.reference, span: 'this-occurrence', ...options };
  if (!asked.length) return runAction(settings, tool, { ...update, dueDate: asked.dueDate }, json);
  const [reminder] = (await performByReference(settings, tool, { action: 'read', id: asked.reference })).envelope
    .records;
  if (reminder?.isCompleted)
    throw new AppError('not_found', `${quote(String(reminder.title))} is completed, so it was not snoozed.`);
  const due = typeof reminder?.dueDate === 'string' ? reminder.dueDate : undefined;
  await runAction(settings, tool, { ...update, id: reminder?.id, ...snoozedBy(asked.length, due, now) }, json);
}
