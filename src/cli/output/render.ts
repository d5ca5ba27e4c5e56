/** Formats a reply for a person. */

import { attendanceOf, durationText } from '../../apps/planner/day-layout.ts';
import { differingFields } from '../../core/digest.ts';
import { NOTHING_CHANGED } from '../../core/gate/write/no-change.ts';
import { optionName } from '../../core/own-command.ts';
import type { Envelope, Reply, ResultRecord } from '../../core/results/envelope.ts';
import type { Tool } from '../../core/tools/definition.ts';
import { PRIORITIES } from '../actions/aliases.ts';
import { table } from './table.ts';
import { terminalWidth } from './terminal.ts';

const HEADINGS: Record<string, string> = {
  isCompleted: 'done',
  dueDate: 'due',
  startDate: 'start',
  endDate: 'end',
  undoneBy: 'undone by',
  eventCount: 'events',
  noteCount: 'notes',
  lastModifiedDate: 'modified',
  isLocked: 'locked',
  minutes: 'length',
  nextBirthday: 'birthday',
  subtaskId: 'subtask id',
};
const UNCUT = ['id', 'date', 'dueDate', 'startDate', 'endDate', 'lastModifiedDate', 'undoneBy'];
const NESTED_LINE = 70;
const PEOPLE_AND_MAIL: unknown[] = ['person', 'contact', 'mail'];
const MIXED_COLUMNS = ['kind', 'date', 'title', 'details', 'id'];

function cellOf(name: string, value: unknown): string {
  if (value === undefined) return '';
  if (name === 'isCompleted') return value ? '[x]' : '[ ]';
  if (name === 'minutes') return durationText(Number(value));
  if (name === 'priority') return Object.keys(PRIORITIES).find((word) => PRIORITIES[word] === value) ?? String(value);
  if (typeof value === 'string')
    return /^date$|Date$/.test(name) ? value.replace(/^(.{10})T(\d\d:\d\d):.*/, '$1 $2') : value;
  if (!Array.isArray(value)) return value instanceof Object ? nested(value as ResultRecord) : String(value);
  if (!value.some((each) => each instanceof Object)) return value.join(', ');
  return value.every(isLabelled)
    ? value.map(({ label, value: text }) => (label ? `${text} (${label})` : text)).join('\n')
    : value.map((each) => `- ${cellOf(name, each).replaceAll('\n', '\n  ')}`).join('\n');
}

/** A small record inside another, such as an alarm, takes one line. */
function nested(record: ResultRecord): string {
  const lines = fieldLines(record);
  const line = lines.replace(/ {2,}/g, ' ').replaceAll('\n', ', ');
  return line.length <= NESTED_LINE && !lines.includes('\n ') ? line : lines;
}

/** A contact's e-mail, phone, address and the like. */
function isLabelled(each: unknown): each is { label?: string; value: string } {
  return each instanceof Object && 'value' in each && typeof each.value === 'string';
}

/** People and mail have too little in common with events for each field to get a column. */
function mixedRow(record: ResultRecord): ResultRecord {
  const { startDate, endDate, dueDate, date, lastModifiedDate, title } = record;
  const details = ['from', 'email', 'emails', 'phones', 'status', 'calendar', 'list', 'folder']
    .map((name) => cellOf(name, record[name]))
    .concat(endDate ? `until ${cellOf('date', endDate)}` : '', record.isOrganizer ? 'organiser' : '')
    .filter((text) => text && text !== title);
  return { ...record, date: startDate ?? dueDate ?? date ?? lastModifiedDate, details: details.join(', ') };
}

function fieldLines(record: ResultRecord): string {
  const fields = Object.entries(record).filter(([, value]) => value !== undefined);
  const width = Math.max(0, ...fields.map(([name]) => name.length)) + 2;
  return fields
    .map(([name, value]) => name.padEnd(width) + cellOf(name, value).replaceAll('\n', `\n${' '.repeat(width)}`))
    .join('\n');
}

/** What a change to a series does to its occurrences, as in "Goes: 2027-01-11 07:00". */
function effectLines(effect: unknown): string[] {
  return Object.entries(effect ?? {}).map(([name, text]) => {
    const words = inWords(name);
    return `${words.charAt(0).toUpperCase()}${words.slice(1)}: ${String(text).replace(/(\d)T(\d)/g, '$1 $2')}`;
  });
}

function previewLines({ action, title, before, after, effect }: ResultRecord): string {
  const [from, to] = [before, after].map((side) => (side ?? {}) as ResultRecord) as [ResultRecord, ResultRecord];
  const change = (name: string): string =>
    before && after
      ? `${cellOf(name, from[name]) || '(none)'} -> ${cellOf(name, to[name]) || '(none)'}`
      : cellOf(name, from[name] ?? to[name]);
  return [
    `${action} ${title ?? ''}`,
    // Only `after` names its weekday, which would look like a change.
    ...differingFields(before ? { ...from, weekday: to.weekday } : from, to).map(
      (name) => `  ${name}: ${change(name).replaceAll('\n', `\n${' '.repeat(name.length + 4)}`)}`,
    ),
    ...effectLines(effect).map((line) => `  ${line}`),
  ].join('\n');
}

function tableRow(record: ResultRecord): ResultRecord {
  const { kind, subject, name, email, titles, count } = record;
  // Records from several apps share one column for what they are called.
  const title = record.title ?? record.titlePreview ?? (kind ? (subject ?? name ?? email) : undefined);
  const attendance = record.calendar && attendanceOf(record);
  const unnamed = Array.isArray(titles) ? Number(count) - titles.length : 0;
  return {
    ...record,
    // The mark comes first, where a narrow table cannot cut it off.
    title: attendance ? `${attendance}: ${title}` : title,
    ...(kind !== undefined && { name: undefined }),
    ...(unnamed > 0 && { titles: `${cellOf('titles', titles)} and ${unnamed} more` }),
  };
}

export function recordTable(tool: Tool, given: ResultRecord[]): string {
  const titled = given.map(tableRow);
  const isMixed = given.some(({ kind }) => PEOPLE_AND_MAIL.includes(kind));
  const records = isMixed ? titled.map(mixedRow) : titled;
  const withPassage = tool.columns.flatMap((name) => (name === 'id' ? ['passage', name] : name));
  const columns = [...new Set([...(isMixed ? MIXED_COLUMNS : withPassage), 'outcome'])].filter(
    (name) =>
      records.some((record) => record[name]) || (name === 'isCompleted' && records.some((record) => name in record)),
  );
  const rows = records.map((record) =>
    columns.map((name) => cellOf(name, record[name] || (name === 'isCompleted' ? record[name] : undefined))),
  );
  const fixed = columns.flatMap((name, index) => (UNCUT.includes(name) ? index : []));
  return table(
    [columns.map((name) => (HEADINGS[name] ?? name).toUpperCase()), ...rows],
    terminalWidth() ?? Number.POSITIVE_INFINITY,
    fixed,
  );
}

/** A checklist is one record that holds the rows. */
export function replyRows({ records }: Envelope): ResultRecord[] {
  return records.flatMap((record) => ('parentTitle' in record ? (record.subtasks as ResultRecord[]) : [record]));
}

function inWords(field: string): string {
  return optionName(field).replace(/^is-/, '').replaceAll('-', ' ');
}

interface View {
  action?: unknown;
  /** Whether to show every field of each record, rather than a table. */
  inFull: boolean;
  isFirstPage: boolean;
}

export function render(
  tool: Tool,
  { summary, envelope, isFinal, image }: Reply,
  { action, inFull, isFirstPage }: View,
): string {
  const { dryRun, changeId, changed, nextCursor, total, window } = envelope;
  const records = replyRows(envelope);
  const blocks = changeId || dryRun || summary === NOTHING_CHANGED ? [summary] : [];
  if (dryRun) blocks.push(...records.map(previewLines));
  else if (records.length === 0) blocks.push(...(summary === NOTHING_CHANGED ? [] : ['Nothing found.']));
  else if (inFull) blocks.push(records.map(fieldLines).join('\n\n'));
  else blocks.push(recordTable(tool, records), ...records.flatMap(({ effect }) => effectLines(effect)));
  if (image) blocks.push('The attachment is a picture. To look at it, save it with: apple-events-mcp mail save');
  const isAcrossApps = tool.noun === 'planner' && action === 'search';
  if (window?.changedSince) blocks.push(`Changed since ${cellOf('date', window.changedSince)}.`);
  const [from, to] = [window?.startDate, window?.endDate].map((date) => date && cellOf('date', date));
  if (from) blocks.push(`${isAcrossApps ? 'Events from' : 'From'} ${from} ${to ? `to ${to}` : 'on'}.`);
  else if (to) blocks.push(`Up to ${to}.`);
  const left = total - envelope.records.length;
  if (nextCursor)
    blocks.push(`${isFirstPage && left > 0 ? `${left} more` : 'There is more'}. To go on, add: --cursor ${nextCursor}`);
  if (changed) blocks.push(`Changed: ${changed.map(inWords).join(', ') || 'nothing'}.`);
  if (changeId && !isFinal) blocks.push(`To take it back: apple-events-mcp undo ${changeId}`);
  return blocks.join('\n');
}
