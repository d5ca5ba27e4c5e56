/** Mail's scripting terms, and the requests and answers of our script. */

/**
 * @typedef {{ accountId: string | null, segments: string[], hasNamesake: boolean }} Place With no account, it is on this Mac.
 * @typedef {{ id: number, subject: string, received: number | null, place: Place }} Target
 * @typedef {{ refused: 'mailbox' | 'message' | 'sender' | 'altered' | 'unsent' }} Refusal
 * @typedef {{ to: string[], cc: string[], bcc: string[] }} Recipients
 * @typedef {Recipients & { subject: string, body: string, from?: string, accountIds: string[] }} Letter
 * @typedef {Recipients & { id: number, subject: string, hasBody: boolean }} Draft
 *
 * @typedef {JxaElements<object, { address: string }>} RecipientList
 * @typedef {Record<'toRecipients' | 'ccRecipients' | 'bccRecipients', RecipientList>} Addressed
 * @typedef {{ id: number, subject: string, content: string, dateReceived: Date | null, readStatus: boolean, flaggedStatus: boolean }} MessageValues
 * @typedef {JxaProperties<MessageValues> & Addressed} Message
 * @typedef {JxaProperties<{ subject: string, content: string, sender: string }> & Addressed & { save(): void, send(): boolean }} Outgoing
 * @typedef {{ mailboxes: JxaElements<Mailbox, { name: string }> }} Holder
 * @typedef {Holder & { name(): string, container(): Mailbox | null, account: Account, messages: JxaElements<Message, MessageValues> }} Mailbox
 * @typedef {Holder & JxaProperties<{ id: string, name: string, emailAddresses: string[] | null }>} Account
 * @typedef {Holder & Record<`${'drafts' | 'sent' | 'trash' | 'junk'}Mailbox`, Mailbox> & {
 *   accounts: JxaElements<Account, { emailAddresses: string[] | null }>,
 *   outgoingMessages: JxaElements<Outgoing, {}>,
 *   OutgoingMessage(properties: object): Outgoing,
 *   move(message: Message, where: { to: Mailbox }): void,
 *   reply(message: Message, how: { openingWindow: boolean, replyToAll: boolean }): Outgoing,
 *   forward(message: Message, how: { openingWindow: boolean }): Outgoing,
 *   make(what: { new: 'paragraph', withData: string, at: object }): void,
 *   delete(recipient: object): void,
 *   close(message: Outgoing, how: { saving: 'yes' | 'no' }): void,
 * } & Record<'ToRecipient' | 'CcRecipient' | 'BccRecipient', (properties: object) => object>} Mail
 */

/** @returns {Mail} */
export const mail = () => Application('com.apple.mail');

/**
 * Text without what Mail changes of its own accord: spacing, and the marks of the quotation that it wraps a body in.
 * @param {string | null | undefined} text
 */
export function comparableText(text) {
  return (text ?? '').normalize('NFC').replace(/[\s>\ufffc]/g, '');
}
