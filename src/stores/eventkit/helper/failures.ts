/** Error messages for the helper's failures. The helper sends only kinds and numbers, so no stored text can slip in. */
import { AppError, type ErrorCode, invalidInput, notFound, quote } from '../../../core/errors.ts';
import { ownCommand } from '../../../core/own-command.ts';
import { shortId } from '../../../core/short-id.ts';
import type { Breakdown } from './connection.ts';
import { permissionError } from './permissions.ts';
import { type Entity, type Failure, isWrite, type Op } from './protocol.ts';

type Wording = [ErrorCode, string];

const READ_BACK = 'Read the item to see whether it changed before you try again.';
const WRONG_ACCOUNT: Wording = [
  'unsupported',
  'That account does not allow lists or calendars of this kind to be added or deleted. Choose another account.',
];
const NO_PLACES: Wording = [
  'unsupported',
  'That account does not keep places or location alerts. Leave them out, or choose another account.',
];

const EVENTKIT_ERRORS: Record<number, Wording> = {
  0: ['read_only', 'This event cannot be changed here. Only its organiser can change it.'],
  4: ['invalid_input', 'The start is after the end or the due date. Change one of them.'],
  6: ['read_only', 'That list or calendar is read-only. Choose one that is writable.'],
  7: [
    'invalid_input',
    'The event lasts longer than the time between its repeats. Shorten it, or repeat it less often.',
  ],
  8: ['invalid_input', 'An alarm is earlier than the previous repeat. Choose a later alarm.'],
  9: ['invalid_input', 'The start is too far in the future for Calendar. Choose an earlier one.'],
  10: ['conflict', 'Calendar does not let an occurrence move onto or past another of its series. Choose another time.'],
  12: ['unsupported', 'An invitation cannot be moved to another calendar. Leave it where it is.'],
  16: ['read_only', 'That list or calendar cannot be renamed, recoloured or deleted.'],
  17: WRONG_ACCOUNT,
  18: ['invalid_input', 'A repeating reminder needs a due date. Give one, or clear the repeat rule.'],
  19: NO_PLACES,
  20: NO_PLACES,
  21: NO_PLACES,
  24: WRONG_ACCOUNT,
  25: WRONG_ACCOUNT,
  29: ['permission_denied', `macOS withdrew access. Run ${ownCommand()} doctor to see what to do.`],
  36: ['unsupported', 'A reminder cannot have an e-mail alarm. Use a plain one.'],
};

const SHARED_LIST: Wording = [
  'unsupported',
  'Reminders refuses to move a reminder between these lists, as it does when one is shared, and nothing was changed. Move it in the Reminders app: a copy would lose its tags, subtasks and attachments.',
];

const KINDS: Record<string, Wording> = {
  noAccount: [
    'not_found',
    'No account of that name can hold the list or calendar. Leave the account out, or use one that a read shows.',
  ],
  ambiguous: ['ambiguous', 'Two occurrences of this series have that date. Change them in the Calendar app.'],
  holdsBoth: [
    'unsupported',
    'That list or calendar can hold both events and reminders, and deleting it would take both. Delete it in the Calendar app.',
  ],
  holdsCopy: ['conflict', 'That calendar already holds a copy of this event. Delete one of the two instead.'],
  fetchFailed: ['store_error', 'EventKit could not fetch the reminders. Open the Reminders app once, then try again.'],
  notReadBack: ['not_saved', `EventKit reported success, but reading back does not show the change. ${READ_BACK}`],
  otherHost: [
    'host_cannot_ask',
    `This copy of the helper serves only the app that its grant is sealed to, and cannot prove that this app started the server. Quit the app and open it again. If that does not help, run ${ownCommand()} setup for this client with --no-grant, and choose another route (docs/guides/permissions.md).`,
  ],
  unverified: [
    'helper_failed',
    'The EventKit helper could not check its own signature or who started it, so it refused. Start the server outside any sandbox. A grant for one app also needs macOS 15.4 or later.',
  ],
  badRequest: [
    'helper_failed',
    'The EventKit helper did not understand the request. Rebuild it with scripts/build-event.mjs.',
  ],
};

/** The helper wrote nothing, because an item is no longer at the version that the write expected. */
export class ChangedSinceRead extends AppError {
  constructor() {
    super('conflict', 'Something else changed the item just now. Read it again, then repeat the change.');
  }
}

function unsupported(field: string): AppError {
  if (field === 'availability')
    return new AppError(
      'unsupported',
      'This calendar does not have that availability. Read the calendar to see which it has.',
    );
  if (field === 'color')
    return new AppError('unsupported', 'Lists and calendars in Apple’s apps always have a colour. Give another one.');
  if (field === 'occurrence' || field === 'span')
    return new AppError('unsupported', 'That cannot be changed through this occurrence. Change the whole series.');
  return new AppError(
    'unsupported',
    `EventKit cannot keep ${field} in a repeat rule of this kind. Choose another rule.`,
  );
}

function severalCopies(ids: string[]): AppError {
  const choices = [...new Set(ids)].map((id) => JSON.stringify(shortId(id)));
  return new AppError(
    'ambiguous',
    choices.length > 1
      ? `Several calendars hold a copy of this event. Give the id of one: ${choices.join(' or ')}.`
      : 'The calendar holds this event twice under one id. Delete one of the two in the Calendar app.',
  );
}

/** Where a request's parameters may name an item or a collection. */
interface AskedIds {
  id?: string;
  ref?: { id: string };
  patch?: { collectionId?: string | null };
}

export function failureError(failure: Failure, op: Op, params: object | undefined, entity?: Entity): AppError {
  const asked: AskedIds = params ?? {};
  const { kind, field = 'value', permission, domain = '', code = 0 } = failure;
  const id = asked.id ?? asked.ref?.id ?? '';
  if (permission) return permissionError(permission);
  if (kind === 'changed') return new ChangedSinceRead();
  if (kind === 'noItem') return notFound(entity === 'events' ? 'Event' : 'Reminder', id);
  if (kind === 'noCollection')
    return notFound(entity === 'events' ? 'Calendar' : 'List', asked.patch?.collectionId ?? id);
  if (failure.ids) return severalCopies(failure.ids);
  if (kind === 'invalid') return invalidInput(field, 'EventKit cannot store this value.');
  if (kind === 'unsupported') return unsupported(field);

  const isSharedList = domain === 'com.apple.reminderkit' && code === -3002;
  const wording = isSharedList ? SHARED_LIST : domain === 'EKErrorDomain' ? EVENTKIT_ERRORS[code] : KINDS[kind];
  if (wording) return new AppError(...wording);
  const advice = isWrite(op) ? READ_BACK : 'Try again.';
  return new AppError('store_error', `EventKit failed with error ${code} of ${quote(domain)}. ${advice}`);
}

export function breakdownError(breakdown: Breakdown, op: Op, timeoutMs: number): AppError {
  const cause = {
    timeout: `did not answer within ${timeoutMs} ms and was stopped`,
    rubbish: 'printed something that is no reply, and was stopped',
    died: 'ended before it answered',
    idle: 'ended before it answered',
  }[breakdown];
  if (isWrite(op)) {
    return new AppError(
      'outcome_unknown',
      `The EventKit helper ${cause}, so the outcome of the write is unknown. ${READ_BACK}`,
    );
  }
  if (breakdown === 'timeout') {
    return new AppError('timeout', `The EventKit helper ${cause}. Ask for less, or raise EVENTKIT_CLI_TIMEOUT_MS.`);
  }
  return new AppError(
    'helper_failed',
    `The EventKit helper ${cause}. Try again; if it recurs, run ${ownCommand()} doctor.`,
  );
}
