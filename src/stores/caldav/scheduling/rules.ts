import type { Series } from '../../../ical/events/series.ts';
import type { MeetingWrite } from './meeting-write.ts';

/** Where one kind of server departs from RFC 6638. */
export interface ServerRules {
  /** A copy without the parts that would send stray messages, if it has any. It is saved first, and silently. */
  withoutLeftovers?(write: MeetingWrite, series: Series): Series | undefined;
  /** Whether to save with scheduling turned off, as the server might send a message where none is due. */
  isSilent?(write: MeetingWrite): boolean;
  /** The versions to save in turn, so that the whole change reaches the others. The last is the one that stays. */
  stages?(write: MeetingWrite, wanted: Series): Series[];
  /** A version to save before a delete, where the delete itself tells nobody. */
  beforeDelete?(write: MeetingWrite, stored: Series): Series | undefined;
  /** A sentence on what the server does not pass on of this write, if anything. */
  shortfall(write: MeetingWrite): string | undefined;
}
