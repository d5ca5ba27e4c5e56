/** Turns what a person typed for an id into the id. If it could mean several items, the person chooses or nothing runs. */
import { AppError, escaped, quote } from '../../core/errors.ts';
import type { ResultRecord } from '../../core/results/envelope.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { Arguments } from '../../core/tools/arguments.ts';
import type { Tool } from '../../core/tools/definition.ts';
import { recordTable } from '../output/render.ts';
import { choose, hasTerminal, sayOnStderr } from '../output/terminal.ts';
import { toolNamed } from '../tools.ts';
import { byIdStart, byTitle, type Candidates, FINDERS, isWholeTitle, recordTitle } from './candidates.ts';

const LISTED = 15;

/** The noun whose items each argument names, if not the command's own. A reminder comes before its subtask. */
const ID_ARGUMENTS: Record<string, string | undefined> = {
  reminderId: 'reminders',
  parentId: 'reminders',
  id: undefined,
  subtaskId: undefined,
};

interface Lookup {
  settings: Settings;
  tool: Tool;
  call: Arguments;
}

/** An id wins, then a whole title. With `mustBeWhole`, a part of a title is no match. */
async function matches({ settings, tool, call }: Lookup, words: string, mustBeWhole = false): Promise<Candidates> {
  const ids = await byIdStart(settings, tool, words, call);
  const exact = ids.records.find(({ id }) => id === words);
  if (exact) return { records: [exact], isPartial: false };
  const titles = await byTitle(settings, tool, words, call);
  const whole = titles.records.filter((record) => isWholeTitle(record, words));
  const all = [...(whole.length > 0 || mustBeWhole ? whole : titles.records), ...ids.records];
  // The occurrences of a series share one id.
  const records = all.filter(({ id }, index) => all.findIndex((other) => other.id === id) === index);
  return { records, isPartial: ids.isPartial || titles.isPartial };
}

/** `today` and `search` show events among reminders, but `rm` and `edit` alone mean a reminder. */
async function eventHint({ settings, tool, call }: Lookup, words: string): Promise<string> {
  if (tool.noun !== 'reminders' || call.action === 'read' || call.completed) return '';
  // Calendar may be off or denied, which is no reason to hide the real error.
  const found = await matches({ settings, tool: toolNamed('events'), call: {} }, words).catch(() => undefined);
  return found?.records.length ? ` An event does: use events ${call.action === 'delete' ? 'rm' : 'edit'}.` : '';
}

async function chosen(lookup: Lookup, words: string, { records, isPartial }: Candidates): Promise<string> {
  const { tool, call } = lookup;
  const [first] = records;
  if (!first) {
    const isOpenOnly =
      tool.noun === 'reminders' && FINDERS.reminders?.searches(words, call).every((each) => !each.completed);
    const where = isOpenOnly ? 'the open reminders' : tool.noun;
    throw new AppError(
      'not_found',
      `Nothing in ${where} has ${quote(words)} in its title or at the start of its id.${await eventHint(lookup, words)}`,
    );
  }
  if (records.length === 1 && !isPartial) {
    // The reply to a delete has only the id.
    if (call.action === 'delete') sayOnStderr(`${quote(words)} matches ${quote(recordTitle(first))}.`);
    return String(first.id);
  }
  const shown = records.slice(0, LISTED);
  const more = records.length > shown.length ? `\n${records.length - shown.length} more.` : '';
  const heading = `${quote(words)} matches ${isPartial ? 'at least ' : ''}${records.length}`;
  if (!hasTerminal())
    throw new AppError('ambiguous', `${heading}. Give more words, or an id:\n${recordTable(tool, shown)}${more}`);
  const numbered = shown.map((record, index): ResultRecord => ({ ...record, '#': index + 1 }));
  const table = recordTable({ ...tool, columns: ['#', ...tool.columns] }, numbered);
  const record = await choose(`${heading}:\n${table}${more}`, shown);
  if (!record) throw new AppError('not_confirmed', 'Nothing was chosen, so nothing was done.');
  return String(record.id);
}

/**
 * `done call mom` is one title that was typed without quotes, and must not complete "Call the bank" and "Mom's gift".
 * So among several references, a single word counts only as an id or a whole title.
 */
async function severalIds(lookup: Lookup, given: string[], unknown: string): Promise<string[]> {
  const found: Candidates[] = [];
  for (const words of given) found.push(await matches(lookup, words, given.length > 1 && !/\s/.test(words)));
  const isMissing = (index: number): boolean => found[index]?.records.length === 0;
  if (given.length > 1 && given.some((_, index) => isMissing(index))) {
    const joined = await matches(lookup, given.join(' '));
    if (joined.records.length > 0) return [await chosen(lookup, given.join(' '), joined)];
    if (isMissing(given.indexOf(unknown))) {
      throw new AppError(
        'not_found',
        `Nothing in ${lookup.tool.noun} has ${quote(given.join(' '))} in its title, and ${quote(unknown)} alone is no id or whole title.`,
      );
    }
  }
  const ids: string[] = [];
  for (const [index, words] of given.entries()) {
    const candidates = found[index];
    // What matches nothing may be an id in the store's own form, which the call itself checks.
    ids.push(candidates && (words === unknown || !isMissing(index)) ? await chosen(lookup, words, candidates) : words);
  }
  return ids;
}

/**
 * The arguments, with an id in place of the reference that `error` says is unknown, or `undefined` if it names none.
 */
export async function withReferenceResolved(
  settings: Settings,
  tool: Tool,
  call: Arguments,
  error: AppError,
): Promise<Arguments | undefined> {
  const isUnknown = (value: unknown): value is string =>
    typeof value === 'string' && error.message.includes(`with ID '${escaped(value)}' not found`);
  const lookupIn = (noun = tool.noun === 'planner' ? 'events' : tool.noun): Lookup | undefined =>
    FINDERS[noun] && {
      settings,
      tool: toolNamed(noun),
      call: noun === tool.noun ? call : { ...call, completed: undefined },
    };
  for (const [name, noun] of Object.entries(ID_ARGUMENTS)) {
    const [words, lookup] = [call[name], lookupIn(noun)];
    if (!lookup || !isUnknown(words)) continue;
    const id = await chosen(lookup, words, await matches(lookup, words));
    return id === words ? undefined : { ...call, [name]: id };
  }
  const [given, lookup] = [Array.isArray(call.ids) ? call.ids.map(String) : [], lookupIn()];
  const unknown = given.find(isUnknown);
  if (!lookup || unknown === undefined) return undefined;
  const ids = await severalIds(lookup, given, unknown);
  return ids.includes(unknown) ? undefined : { ...call, ids };
}
