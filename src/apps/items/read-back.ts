/** Checks, after a write, that the store holds what was asked. */
import { canonical, differingFields } from '../../core/digest.ts';
import { AppError, quote } from '../../core/errors.ts';
import { warnOfWrite } from '../../core/gate/apply/write-warnings.ts';
import type { ResultRecord } from '../../core/results/envelope.ts';
import { RESTATED_FIELDS, recordFieldsWhere } from '../../model/fields.ts';
import { savedText } from '../../model/saved-text.ts';
import { PartlySaved } from '../../stores/errors.ts';

/** Stores may respell a line end, a URL, a zone's alias or a coordinate's last digits. That is not a failed write. */
function meaningOf(name: string, value: unknown): string {
  if (name === 'url' && URL.canParse(String(value))) return unescape(new URL(String(value)).href);
  const json = JSON.stringify(value ?? null, (key, each) => {
    if (key === 'radius' || key === 'alarmType') return undefined;
    if (typeof each === 'string') return savedText(each) || undefined;
    return typeof each === 'number' ? Number(each.toFixed(4)) : each;
  });
  return canonical(JSON.parse(json ?? 'null'));
}

const BOOKKEEPING = [...recordFieldsWhere(({ role }) => role === 'bookkeeping'), ...RESTATED_FIELDS];
/** Fields that a store derives or stamps itself. */
const UNCHECKED = [...recordFieldsWhere(({ role }) => role === 'derived'), ...BOOKKEEPING];

/**
 * Awaits a write. One that stopped part way still gives its result, which must reach the journal, and `stopped` says
 * why.
 */
export async function evenIfPartial<Item, Saved>(
  write: Promise<Saved>,
  asSaved: (item: Item) => Saved,
): Promise<[saved: Saved, stopped?: string]> {
  try {
    return [await write];
  } catch (error) {
    if (error instanceof PartlySaved) return [asSaved(error.item as Item), error.message];
    throw error;
  }
}

/** Whether a text was stored whole, but with backslashes or XML entities added, as SOGo writes `a\;b` for `a;b` in a URL. */
function isOnlyEscaped(asked: unknown, saved: unknown): boolean {
  const bare = (text: string): string =>
    text.replace(/&(amp;)*(lt;|gt;|quot;|#0?39;|apos;)?|[<>"']/g, '&').replaceAll('\\', '');
  if (typeof asked !== 'string' || typeof saved !== 'string') return false;
  return saved.length > asked.length && bare(asked) === bare(saved);
}

function shown(value: unknown): string {
  return value === undefined ? 'unset' : quote(typeof value === 'string' ? value : JSON.stringify(value));
}

/** The error for a write that was accepted but is not what the store now holds. */
export function checkSaved(
  asked: ResultRecord,
  saved: ResultRecord,
  names: string[],
  stopped?: string,
): AppError | undefined {
  const lost = names.filter(
    (name) => !UNCHECKED.includes(name) && meaningOf(name, asked[name]) !== meaningOf(name, saved[name]),
  );
  if (stopped) {
    const kept = names.filter((name) => ![...lost, ...UNCHECKED].includes(name));
    return new AppError(
      'not_saved',
      `The write to id ${JSON.stringify(saved.id)} stopped part way. Saved: ${kept.join(', ') || 'nothing'}. Not saved: ${lost.join(', ') || 'nothing'}. ${stopped}`,
    );
  }
  if (lost.length === 0) return undefined;
  const id = JSON.stringify(saved.id);
  const how = lost.map((name) => `${name} is ${shown(saved[name])} in place of ${shown(asked[name])}`).join('; ');
  if (lost.every((name) => isOnlyEscaped(asked[name], saved[name]))) {
    warnOfWrite(`The write to id ${id} landed, so do not repeat it. The store escaped some characters: ${how}.`);
    return undefined;
  }
  return new AppError(
    'not_saved',
    `The write to id ${id} landed, but the store did not keep ${lost.join(', ')} as given: ${how}. Repeating it is unlikely to help.`,
  );
}

/** The record fields that differ in a way a person would call a change. */
export function changedFields(before: ResultRecord, after: ResultRecord): string[] {
  return differingFields(before, after).filter((name) => !BOOKKEEPING.includes(name));
}

/** The record without the fields whose change is no change to the person, such as when it was last saved. */
export function withoutBookkeeping(record: ResultRecord): ResultRecord {
  return Object.fromEntries(Object.entries(record).filter(([name]) => !BOOKKEEPING.includes(name)));
}

/** The error for a delete that was accepted but did not happen. `left` is what a read found afterwards. */
export function checkGone(left: unknown[]): AppError | undefined {
  if (left.length === 0) return undefined;
  return new AppError(
    'not_saved',
    'The store accepted the delete, but the item is still there. Delete it in its own app.',
  );
}
