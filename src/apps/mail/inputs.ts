import * as z from 'zod';
import { date, detail, email, LIMITS, list, paging, reference, search, text } from '../../core/tools/arguments.ts';

/** An address with a name. The name holds no bare `@` or comma, so a second address cannot pass for a name. */
const NAMED_ADDRESS = /^\s*(?:"(?:[^"\\]|\\.)*"\s*|[^<>@,"]*)<([^<>]+)>\s*$/;

export function bareAddress(text: string): string {
  return NAMED_ADDRESS.exec(text)?.[1] ?? text;
}

const address = z.string().max(LIMITS.title).overwrite(bareAddress).pipe(email);
const addresses = list(address, 100).optional();
const body = text(LIMITS.note).refine((value) => value.trim() !== '', 'holds only spaces');
const subject = text(LIMITS.title).refine((value) => !/[\r\n]/.test(value), 'must be one line');

export const mailboxesInput = z.object({ ...paging, detail });

export const searchInput = z.object({
  search: search
    .optional()
    .describe('In subject, people, body, attachments. Takes "phrase", -word, OR, from:, to:, subject:'),
  searchBodies: z.boolean().optional().describe('false for subjects and senders alone'),
  sender: search.optional(),
  recipient: search.optional(),
  person: search.optional().describe('From or to any address of this contact'),
  mailbox: reference.optional().describe('A name, or inbox, archive, sent, drafts, trash, junk'),
  startDate: date.optional().describe('Received from; "november" is that month, "since november" runs to today'),
  endDate: date.optional(),
  unread: z.boolean().optional(),
  flagged: z.boolean().optional(),
  hasAttachments: z.boolean().optional(),
  needsReply: z.boolean().optional().describe('Inbox mail from people, not yet answered'),
  awaitingReply: z.boolean().optional().describe('Sent mail that nobody answered'),
  newsletters: z.boolean().optional().describe('true: only those; false: none'),
  groupBy: z.enum(['sender']).optional().describe('Count, not list'),
  ...paging,
  detail,
});

export const readInput = z.object({ id: reference, cursor: paging.cursor, detail });
export const attachmentInput = z.object({
  id: reference,
  search: search.optional(),
  name: reference.optional().describe("An attachment's, as read lists it"),
  cursor: paging.cursor,
});
export const threadInput = z.object({ id: reference, ...paging, detail });

export const draftInput = z.object({
  to: addresses,
  cc: addresses,
  bcc: addresses,
  from: address.optional(),
  subject,
  body: body.describe('Plain text'),
});

export const replyInput = z.object({ id: reference, body, cc: addresses, replyAll: z.boolean().optional() });
export const forwardInput = z.object({
  id: reference,
  to: addresses,
  cc: addresses,
  bcc: addresses,
  body: body.optional(),
});

export const updateInput = z.object({
  id: reference,
  read: z.boolean().optional(),
  flagged: z.boolean().optional(),
  targetMailbox: reference.optional().describe('Move here: a name, or inbox, archive, trash, junk'),
});

export type MailboxesInput = z.output<typeof mailboxesInput>;
export type SearchInput = z.output<typeof searchInput>;
export type ReadInput = z.output<typeof readInput>;
export type AttachmentInput = z.output<typeof attachmentInput>;
export type ThreadInput = z.output<typeof threadInput>;
export type DraftInput = z.output<typeof draftInput>;
export type ReplyInput = z.output<typeof replyInput>;
export type ForwardInput = z.output<typeof forwardInput>;
export type UpdateInput = z.output<typeof updateInput>;
