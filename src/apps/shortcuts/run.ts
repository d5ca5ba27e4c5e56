import { quote } from '../../core/errors.ts';
import type { Applied, Plan, Step } from '../../core/gate/plan.ts';
import { findByName, type Named } from '../../core/names.ts';
import type { ResultRecord } from '../../core/results/envelope.ts';
import { splitText } from '../../core/results/split-record.ts';
import type { Context } from '../../core/tools/definition.ts';
import { runShortcut } from '../../macos/shortcuts.ts';
import { runTarget } from './history.ts';
import { allowedShortcuts, STORE } from './read.ts';
import type { RunInput } from './tools.ts';

/** A run cannot be repeated for a next page, so long output is cut. */
function outputFields(bytes: Buffer, { warn }: Context): ResultRecord {
  if (bytes.includes(0)) {
    warn('The shortcut ran, but what it returned is not text, and was left out.');
    return {};
  }
  const [output, rest] = splitText(bytes.toString());
  if (rest === undefined) return { output };
  warn('The output was too long, so only its start is here. Have the shortcut return less, or save the rest.');
  return { outputPreview: output };
}

function runStep(shortcut: Named, input: string | undefined, context: Context): Step {
  let hasRun = false;
  return {
    verb: 'run',
    label: `shortcut ${quote(shortcut.title)}`,
    after: { ...shortcut, input },
    irreversible: ['What a shortcut does cannot be undone here.'],
    isFinal: true,
    touches: [runTarget(shortcut, () => hasRun)],
    async apply(): Promise<Applied> {
      const output = await runShortcut(shortcut.id, input, context.settings.helper.timeoutMs);
      hasRun = true;
      return { records: [{ ...shortcut, ...outputFields(output, context) }] };
    },
  };
}

export async function planRun(inputs: RunInput[], context: Context): Promise<Plan> {
  const { allowed } = await allowedShortcuts(context);
  const steps = inputs.map(({ id, input }) => runStep(findByName(allowed, id, 'Shortcut'), input, context));
  return { store: STORE, steps };
}
