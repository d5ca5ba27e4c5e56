import { readAction, type Tool, writeAction } from '../../core/tools/definition.ts';
import {
  attachmentInput,
  draftInput,
  forwardInput,
  mailboxesInput,
  readInput,
  replyInput,
  searchInput,
  threadInput,
  updateInput,
} from './inputs.ts';

export const mailTool: Tool = {
  name: 'mail',
  noun: 'mail',
  title: 'Mail',
  app: 'mail',
  source: 'apple-mail',
  readTool: {
    name: 'mail_read',
    title: 'Read mail',
    description:
      'Read Apple Mail. search lists newest first, without Junk and Trash unless named. read, thread and attachment take a message id; thread also a threadId, and omits what repeats. attachment with search gives matching pages.',
  },
  description:
    'Write in Apple Mail. draft, reply and forward only save drafts; send sends a new message. update marks, flags or moves a message.',
  columns: ['date', 'from', 'subject', 'mailbox', 'account', 'unread', 'flagged', 'messages', 'id'],
  openWorld: true,
  actions: {
    mailboxes: readAction({
      description: 'List mailboxes with their unread counts',
      done: 'Read mailboxes.',
      input: mailboxesInput,
      load: async () => (await import('./read/read.ts')).listMailboxes,
    }),
    search: readAction({
      description: 'List messages, newest first',
      done: 'Searched mail.',
      input: searchInput,
      pointers: {
        from: 'Give sender for a person, or startDate for a date.',
        to: 'Give recipient for a person, or endDate for a date.',
      },
      resets: { newsletters: { field: 'isNewsletter' } },
      trueOnly: {
        unread: 'For read mail alone, add -is:unread to search.',
        hasAttachments: 'For mail without files alone, add -has:attachment to search.',
        flagged: 'Flagged mail is marked as such.',
        needsReply: 'Give true to see which mail is unanswered.',
        awaitingReply: 'Give true to see which sent mail is unanswered.',
      },
      load: async () => (await import('./search/search.ts')).searchMessages,
    }),
    read: readAction({
      description: 'Read one message as text',
      done: 'Read message.',
      input: readInput,
      load: async () => (await import('./read/read.ts')).readMessage,
    }),
    thread: readAction({
      description: "Read a message's conversation, oldest first",
      done: 'Read thread.',
      input: threadInput,
      load: async () => (await import('./read/read.ts')).readThread,
    }),
    attachment: readAction({
      description: "Read an attachment's text or picture, or with search its matching pages",
      done: 'Read attachment.',
      input: attachmentInput,
      load: async () => (await import('./read/attachment.ts')).readAttachment,
    }),
    draft: writeAction({
      description: 'Save a new message as a draft',
      done: 'Saved a draft. Nothing was sent.',
      effect: 'write',
      input: draftInput,
      load: async () => (await import('./write/compose.ts')).planDraft,
    }),
    reply: writeAction({
      description: 'Save a reply as a draft',
      done: 'Saved the reply as a draft. Nothing was sent.',
      effect: 'write',
      input: replyInput,
      load: async () => (await import('./write/reply.ts')).planReply,
    }),
    forward: writeAction({
      description: 'Save a forward as a draft',
      done: 'Saved the forward as a draft. Nothing was sent.',
      effect: 'write',
      input: forwardInput,
      load: async () => (await import('./write/forward.ts')).planForward,
    }),
    update: writeAction({
      description: 'Mark a message read or unread, flag it or move it',
      done: 'Updated message.',
      effect: 'write',
      input: updateInput,
      resets: { read: { field: 'read' }, flagged: { field: 'flagged' } },
      bulk: { idArgument: 'id' },
      load: async () => (await import('./write/update.ts')).planUpdate,
    }),
    send: writeAction({
      description: "Send a new message, with the user's consent",
      done: 'Mail has queued the message for sending.',
      effect: 'write',
      input: draftInput,
      restrict: ({ isPrivate }) => (isPrivate ? [{ reason: 'private mode is on' }] : []),
      load: async () => (await import('./write/compose.ts')).planSend,
    }),
  },
};
