/** A Mac with an IMAP account in German, a Gmail account, and a stand-in Mail over them. */
import { mailStore } from '../support/mail-store.mjs';
import { onMac, standInOsascript } from '../support/osascript.ts';
import { launch, serve, tempFolder } from '../support/product.ts';

export function mailWorld({ schema, app = {} } = {}) {
  const library = tempFolder();
  const store = mailStore(library, { schema });
  store.nameAccount('A-WORK', 'Work', 'me@work.example');
  store.nameAccount('A-GMAIL', 'Gmail');
  const work = (path) => store.addMailbox('A-WORK', path);
  const allMail = store.addMailbox('A-GMAIL', '[Gmail]/All Mail');
  const label = (path) => store.addMailbox('A-GMAIL', path, { source: allMail });
  const boxes = {
    inbox: work('INBOX'),
    archive: work('Archive'),
    old: work('Archive/Inbox'),
    drafts: work('Entwürfe'),
    secret: work('Legal'),
    allMail,
    gmailInbox: label('INBOX'),
    travel: label('Travel'),
    health: label('Health'),
    gmailDrafts: label('[Gmail]/Drafts'),
    gmailTrash: store.addMailbox('A-GMAIL', '[Gmail]/Trash'),
    local: store.addMailbox('A-LOCAL', 'Kept', { scheme: 'local' }),
  };
  const accounts = [
    { id: 'A-WORK', name: 'Work', emailAddresses: ['me@work.example'], roles: { drafts: 'Entwürfe' } },
    { id: 'A-GMAIL', name: 'Gmail', emailAddresses: ['me@gmail.example'], roles: { drafts: '[Gmail]/Drafts' } },
  ];
  const osascript = onMac ? undefined : standInOsascript({ mail: { library, accounts, ...app } });
  const env = {
    ...osascript?.env,
    APPLE_EVENTS_HOME: tempFolder(),
    APPLE_EVENTS_LIBRARY: library,
    APPLE_EVENTS_APPS: 'mail',
    MAIL_MAILBOXES: '*',
  };
  return {
    library,
    store,
    boxes,
    osascript,
    env,
    add: (message = {}) => String(store.addMessage({ mailbox: boxes.inbox, ...message })),
    /** With `isShared`, the server outlives the test, and the caller closes it. */
    async serve(settings = {}, { isShared, ...options } = {}) {
      const server = await (isShared ? launch : serve)({ env: { ...env, ...settings }, ...options });
      const mail = (action, input) => server.call('mail', { action, ...input });
      return {
        ...server,
        mail,
        first: async (action, input) => (await mail(action, input)).records[0],
        ids: async (input) => (await server.all('mail', { action: 'search', ...input })).map(({ id }) => id),
        refused: (action, input) => server.refusal('mail', { action, ...input }),
        undo: (id) => server.call('history', { action: 'undo', id }),
      };
    },
  };
}
