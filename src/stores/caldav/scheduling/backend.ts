/** A CalDAV account whose writes to meetings reach the other people, or else warn that they did not. */
import { AppError, NOTHING_WRITTEN, quote, toAppError } from '../../../core/errors.ts';
import { storeWrite } from '../../../core/gate/apply/write-ahead.ts';
import { warnOfWrite } from '../../../core/gate/apply/write-warnings.ts';
import { hasAttendees } from '../../../ical/events/scheduling.ts';
import type { Series } from '../../../ical/events/series.ts';
import type { Bytes } from '../../../ical/format/line.ts';
import { serializeForSave } from '../../../ical/items/item.ts';
import { holderOf } from '../../../model/sharing.ts';
import type { Owner, Resource, ResourceAddress } from '../../ical-base/backend.ts';
import { CalDavBackend } from '../backend.ts';
import { outcomeUnknown } from '../http.ts';
import type { DavCalendar } from '../listing.ts';
import { cyrus } from './cyrus.ts';
import { davical } from './davical.ts';
import { keepOverrides } from './keep-overrides.ts';
import { eventIn, type MeetingWrite, meetingWrite } from './meeting-write.ts';
import type { ServerRules } from './rules.ts';
import { type Scheduler, sendsEverySave } from './servers.ts';
import { sogo } from './sogo.ts';
import { deliveryWarnings } from './warnings.ts';

const RULES: Partial<Record<Scheduler, ServerRules>> = { cyrus, davical, sogo };

function rulesFor({ scheduler, role }: MeetingWrite): ServerRules | undefined {
  return scheduler && role && RULES[scheduler];
}

function textOf({ item }: Series): Bytes {
  return serializeForSave(item.document);
}

function isMeeting({ bytes }: Resource): boolean {
  const event = /^ATTENDEE/im.test(bytes) ? eventIn(bytes) : undefined;
  return event !== undefined && hasAttendees(event.item);
}

function failedPartWay(error: unknown): never {
  const cause = toAppError(error).message.replace(NOTHING_WRITTEN, '');
  throw outcomeUnknown(`This change takes several writes on this server, and a later one failed. ${cause}`);
}

export class SchedulingBackend extends CalDavBackend {
  get owner(): Owner | undefined {
    const { account } = this.calendars;
    return (
      account && {
        addresses: account.addresses,
        schedules: account.scheduler !== undefined,
        sendsEverySave: sendsEverySave(account.scheduler),
      }
    );
  }

  override async put(address: ResourceAddress, bytes: Bytes, expected?: Resource): Promise<Resource> {
    const write = await this.#meetingWrite(address, { stored: expected?.bytes, wanted: bytes });
    if (!write?.wanted || bytes === expected?.bytes) return super.put(address, bytes, expected);
    if (write.scheduler && write.role && write.stored) write.wanted = keepOverrides(write, write.stored, write.wanted);
    const rules = rulesFor(write);
    const saved = await (expected && rules?.isSilent?.(write)
      ? this.putSilently(expected, textOf(write.wanted))
      : this.#putInStages(address, write, write.wanted, expected));
    deliveryWarnings(write, eventIn(saved.bytes) ?? write.wanted, rules).forEach(warnOfWrite);
    return saved;
  }

  override async remove(expected: Resource): Promise<void> {
    const write = await this.#meetingWrite(expected, { stored: expected.bytes });
    if (!write?.stored) return super.remove(expected);
    const rules = rulesFor(write);
    const current = await this.#dropLeftovers(write, expected);
    const last = rules?.beforeDelete?.(write, write.stored);
    if (last) {
      const saved = await super.put(current, textOf(last), current);
      await super.remove(saved).catch(failedPartWay);
    } else await super.remove(current);
    deliveryWarnings(write, write.stored, rules).forEach(warnOfWrite);
  }

  override async move(expected: Resource, to: ResourceAddress): Promise<Resource> {
    const calendars = await Promise.all([expected, to].map(({ collectionId }) => this.calendars.get(collectionId)));
    const [from, into] = calendars.map(({ collection }) => collection.sharedBy?.join());
    if (from !== into && this.owner?.schedules && isMeeting(expected)) {
      throw new AppError(
        'unsupported',
        "A meeting cannot move between calendars that different people own: its messages go to and from its calendar's owner. Nothing was written.",
      );
    }
    return super.move(expected, to);
  }

  /** Most servers send nothing when a whole calendar goes, so each meeting is deleted on its own first. */
  protected async beforeDeleting({ collection, isServerDefault }: DavCalendar, names: Set<string>): Promise<void> {
    const meetings: Resource[] = [];
    for (const name of names) {
      const resource = await this.read({ collectionId: collection.id, name });
      if (resource && isMeeting(resource)) meetings.push(resource);
    }
    if (meetings.length === 0) return;
    if (!this.owner?.schedules) {
      return warnOfWrite(
        `Only this copy of the meetings in ${quote(collection.title)} is deleted, as this server sends no messages.`,
      );
    }
    // RFC 6638 has the server refuse, and by then the meetings would be cancelled.
    if (isServerDefault) {
      throw new AppError(
        'unsupported',
        `${quote(collection.title)} was not deleted, because the server delivers invitations to it. Make another calendar the default in your calendar app first.`,
      );
    }
    for (const meeting of meetings) await storeWrite(() => this.remove(meeting));
  }

  async #putInStages(
    address: ResourceAddress,
    write: MeetingWrite,
    asked: Series,
    expected?: Resource,
  ): Promise<Resource> {
    const rules = rulesFor(write);
    const current = expected && (await this.#dropLeftovers(write, expected));
    const wanted = rules?.withoutLeftovers?.(write, asked) ?? asked;
    write.wanted = wanted;
    const [first = wanted, ...later] = rules?.stages?.(write, wanted) ?? [];
    let saved = await super.put(address, textOf(first), current);
    for (const stage of later) saved = await super.put(address, textOf(stage), saved).catch(failedPartWay);
    return saved;
  }

  /** Returns the resource as it then is, and updates `write` to match. */
  async #dropLeftovers(write: MeetingWrite, resource: Resource): Promise<Resource> {
    const tidied = write.stored && rulesFor(write)?.withoutLeftovers?.(write, write.stored);
    if (!tidied) return resource;
    write.stored = tidied;
    return this.putSilently(resource, textOf(tidied));
  }

  async #meetingWrite(
    { collectionId }: ResourceAddress,
    texts: Parameters<typeof meetingWrite>[0],
  ): Promise<MeetingWrite | undefined> {
    const { collection } = await this.calendars.get(collectionId);
    const { addresses = [], scheduler } = this.calendars.account ?? {};
    const isShared = collection.sharedBy !== undefined;
    return meetingWrite(texts, { addresses: holderOf(collection, addresses), scheduler, isShared });
  }
}
