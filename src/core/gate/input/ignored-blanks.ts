/** Tells a caller when a `false` or `0` that was taken for a blank would have changed something. */
import { AppError, hasCode } from '../../errors.ts';
import type { ResultRecord } from '../../results/envelope.ts';
import { isRequired } from '../../tools/catalog.ts';
import type { Context, ReadAction, Reset, WriteAction } from '../../tools/definition.ts';
import type { Plan } from '../plan.ts';
import type { Call } from './validate.ts';

function notice([name, { instead = 'it in a call without blank fields' }]: [string, Reset]): string {
  return `${name} was taken for a blank, as the call fills in every field, so it changed nothing. To mean it, give ${instead}.`;
}

export function warnOfIgnoredFilters(
  { ignored, inputs: [input] }: Call,
  { resets = {}, trueOnly = {} }: ReadAction,
  { warn }: Context,
  records: ResultRecord[],
): void {
  if (records.length === 0) return;
  for (const reset of Object.entries(resets))
    if (ignored.includes(reset[0]) && records.some((record) => record[reset[1].field])) warn(notice(reset));
  for (const [name, advice] of Object.entries(trueOnly))
    if (input?.[name] === false) warn(`${name}: false leaves nothing out. ${advice}`);
}

export async function warnOfIgnoredBlanks(
  { ignored, inputs }: Call,
  action: WriteAction,
  { warn }: Context,
  planning: Promise<Plan>,
): Promise<Plan> {
  const resets = Object.entries(action.resets ?? {}).filter(([name]) => ignored.includes(name));
  const plan = await planning.catch((error) => {
    const isEmpty = inputs.some((input) => Object.keys(input).every((name) => isRequired(action, name)));
    if (!(isEmpty && hasCode(error, 'invalid_input'))) throw error;
    throw new AppError(error.code, [error.message, ...resets.map(notice)].join(' '));
  });
  for (const reset of resets) {
    const { field } = reset[1];
    if (plan.steps.some(({ before, after }) => before?.[field] && before[field] === after?.[field]))
      warn(notice(reset));
  }
  return plan;
}
