/** `agenda`: the day or the week, drawn for a terminal or written as a page. */

import type { Agenda } from '../../apps/planner/day-layout.ts';
import { unpagedAgenda, weekAround } from '../../apps/planner/unpaged-agenda.ts';
import { invalidInput, quote } from '../../core/errors.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { addDays, dayOf, startOf } from '../../core/time/moment.ts';
import { checkZone, parseMoment } from '../../core/time/parse.ts';
import { inZone } from '../../core/time/user-zone.ts';
import { asJson, say, terminalWidth } from '../output/terminal.ts';
import { warn } from '../output/wording.ts';
import { drawAgenda } from './draw.ts';

export interface AgendaOptions {
  week?: boolean;
  html?: string | true;
  startDate?: string;
  timezone?: string;
  [argument: string]: unknown;
}

const WEEKS_AHEAD: Record<string, number> = { week: 0, this: 0, next: 1, last: -1 };
const USUAL_WIDTH = 100;

async function windowFor(when: string, { week, startDate, endDate }: AgendaOptions): Promise<Record<string, unknown>> {
  if (when && startDate) throw invalidInput('startDate', `was given twice, also as ${quote(when)}.`);
  const now = Date.now();
  const which = when.toLowerCase().replace(/ week$/, '');
  const weeks = Object.hasOwn(WEEKS_AHEAD, which) ? WEEKS_AHEAD[which] : undefined;
  if (weeks === undefined && !week) return { startDate: when || startDate, endDate };
  if (endDate) throw invalidInput('endDate', 'cannot be given with a week, which has its own end.');
  const day =
    weeks === undefined
      ? await parseMoment('startDate', when || startDate || dayOf(now), { now, warn })
      : addDays(dayOf(now), 7 * weeks);
  return weekAround(startOf(day));
}

/** Colour is for terminals, unless FORCE_COLOR asks for it; NO_COLOR always turns it off. */
function colorDepth(): number {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  if (NO_COLOR) return 1;
  if (process.stdout.isTTY) return process.stdout.getColorDepth();
  return FORCE_COLOR && FORCE_COLOR !== '0' ? 8 : 1;
}

export async function agenda(
  settings: Settings,
  words: string[],
  options: AgendaOptions,
  json: boolean,
): Promise<void> {
  const { week: _week, html, ...args } = options;
  // Without this check, `agenda --html week` would write today's agenda over a file called "week".
  if (typeof html === 'string' && !/\.html?$/i.test(html))
    throw invalidInput(
      'html',
      `takes a file name that ends in .html, not ${quote(html)}. The day or week goes before it.`,
    );
  if (html && json) throw invalidInput('html', 'cannot be given with --json.');
  const window = await inZone(checkZone('timezone', args.timezone), () => windowFor(words.join(' '), options));
  const envelope = await unpagedAgenda(settings, { ...args, ...window });
  if (json) return say(asJson(envelope));
  if (html) {
    const page = await (await import('./page.ts')).agendaPage(settings, {
      ...(envelope as Agenda),
      timezone: args.timezone,
    });
    if (html === true) process.stdout.write(page);
    else {
      await (await import('node:fs/promises')).writeFile(html, page, { mode: 0o600 });
      say(`Wrote ${html}.`);
    }
  } else {
    const width = terminalWidth() ?? USUAL_WIDTH;
    process.stdout.write(drawAgenda(envelope as Agenda, { width, colorDepth: colorDepth() }));
  }
  envelope.warnings?.forEach(warn);
}
