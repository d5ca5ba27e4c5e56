/** The operators of a mail search, and the filters that they stand for. */
import { invalidInput, quote } from '../../../core/errors.ts';
import { parseSearch } from '../../../core/search/parse.ts';
import type { Field, Leaf, Query, Search } from '../../../core/search/query.ts';
import { rowsNamed } from '../envelope-index/addresses.ts';
import type { MessageFilter } from '../envelope-index/conditions.ts';
import type { MailScope } from '../envelope-index/scope.ts';
import { withoutLinkCodes } from '../text-index/words.ts';

const FIELDS = ['from', 'to', 'subject', 'has', 'is'];
const INSTEAD = {
  in: 'mailbox',
  label: 'mailbox',
  folder: 'mailbox',
  mailbox: 'mailbox',
  cc: 'recipient',
  bcc: 'recipient',
  recipient: 'recipient',
  sender: 'sender',
  with: 'person',
  person: 'person',
  participants: 'person',
  list: 'newsletters',
  category: 'newsletters',
  unread: 'unread',
  flagged: 'flagged',
  filename: "hasAttachments, with the file's name as a word,",
  attachment: "hasAttachments, with the file's name as a word,",
};
/** `from: anna` is typed as a header is written, and means `from:anna`. */
const SPACED_OPERATOR = /(?<![^\s(-])((?:from|to|subject):) +/gi;
/** What to use for the values of `is:` that other mail programs know. */
const STATES: [RegExp, string][] = [
  [/^(flagged|starred|important)$/, 'flagged: true'],
  [/^(read|seen)$/, '-is:unread'],
  [/^(unanswered|unreplied|answered|replied)$/, 'needsReply or awaitingReply'],
  [/^(sent|drafts?|junk|spam|trash|archived?|inbox)$/, 'mailbox'],
  [/^(newsletter|list|bulk)s?$/, 'newsletters: true'],
];

/** The words, phrases and operators of a query, excluded ones too. */
export function leavesOf(query: Query): (Leaf | Field)[] {
  if (query.kind === 'not') return leavesOf(query.part);
  return 'parts' in query ? query.parts.flatMap(leavesOf) : [query];
}

/** Whether Mail's own index can answer this, with no text. */
export function isRowOperator(leaf: Leaf | Field): boolean {
  return leaf.kind === 'field' && leaf.name !== 'subject';
}

function checkValue({ name, value }: Field): void {
  const lower = value.toLowerCase();
  if (name === 'has' ? /^attachments?$/.test(lower) : name !== 'is' || lower === 'unread') return;
  const instead =
    STATES.find(([values]) => values.test(lower))?.[1] ??
    (name === 'has' ? "hasAttachments, with a word of the file's name," : 'unread, flagged, needsReply or mailbox');
  throw invalidInput('search', `${quote(`${name}:${value}`)} is not an operator here. Use ${instead} instead.`);
}

export function parseMailSearch(text: string): Search {
  const search = parseSearch(withoutLinkCodes(text).replace(SPACED_OPERATOR, '$1'), {
    fields: FIELDS,
    instead: INSTEAD,
  });
  for (const leaf of leavesOf(search.query)) if (leaf.kind === 'field') checkValue(leaf);
  return search;
}

export function filterOf(scope: MailScope, { name, value }: Field): Partial<MessageFilter> {
  if (name === 'from') return { senders: rowsNamed(scope, value) };
  if (name === 'to') return { recipients: rowsNamed(scope, value) };
  return name === 'has' ? { hasAttachments: true } : { unread: true };
}
