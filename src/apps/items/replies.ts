/** How a write's reply shows a reminder or an event. Plans keep whole records, as a save is checked against them. */
import type { ResultRecord } from '../../core/results/envelope.ts';
import { shortId } from '../../core/short-id.ts';
import { weekdayName } from '../../core/time/moment.ts';
import { localZone } from '../../core/time/zone.ts';
import type { ReplyView } from '../../core/tools/definition.ts';
import { RESTATED_FIELDS, recordFieldsWhere } from '../../model/fields.ts';

/** Fields that follow from others, but that a caller could not easily work out. */
const WORTH_SAYING = ['isDetached', 'joinUrl', 'otherJoinUrls', 'myStatus', 'travelMinutes'];
const BOOKKEEPING = recordFieldsWhere(({ role }) => role === 'bookkeeping');
const LEFT_OUT = new Set([...BOOKKEEPING, ...RESTATED_FIELDS].filter((name) => !WORTH_SAYING.includes(name)));

export function itemReply(record: ResultRecord, { detail, changed }: ReplyView): ResultRecord {
  const dated = ['dueDate', 'startDate'].find((name) => record[name] && (changed?.includes(name) ?? true));
  const shown: ResultRecord = {};
  for (const [name, value] of Object.entries(record)) {
    if (!detail && (LEFT_OUT.has(name) || (name === 'timeZone' && value === localZone()))) continue;
    shown[name] = name === 'id' && typeof value === 'string' ? shortId(value) : value;
    if (name === dated) shown.weekday = weekdayName(String(value).slice(0, 10));
  }
  return shown;
}
