/** The system's change events for one folder. */
import { type FSWatcher, statfsSync, watch } from 'node:fs';
import { setImmediate } from 'node:timers/promises';

/** Linux drops events without a word once 16,384 are waiting, counted over all our watches. */
const TRUSTED_EVENTS = 4000;
/** ext4, XFS, Btrfs, ZFS, F2FS, tmpfs and overlayfs. A network file system has no events for another machine's writes. */
const LINUX_LOCAL = [0xef53, 0x58465342, 0x9123683e, 0x2fc12fc1, 0xf2f52010, 0x01021994, 0x794c7630];

let eventsSeen = 0;

function isLocal(folder: string): boolean {
  const { type } = statfsSync(folder);
  // macOS numbers its file systems as it loads them, so the start-up disk is the one that is known to be local.
  return process.platform === 'darwin' ? type === statfsSync('/').type : LINUX_LOCAL.includes(type);
}

export class FolderWatch {
  /** On Linux an event is queued before its change returns. On macOS it comes a moment later. */
  readonly isPrompt = process.platform === 'linux';
  private names = new Set<string>();
  private eventsAtTake = eventsSeen;
  private isBroken = false;
  private readonly watcher: FSWatcher;

  private constructor(folder: string) {
    this.watcher = watch(folder, { persistent: false }, (_, name) => {
      eventsSeen++;
      if (name && this.names.size < TRUSTED_EVENTS) this.names.add(name);
    }).on('error', () => {
      this.isBroken = true;
    });
  }

  /** Returns undefined where events cannot be relied on, or the system has no watches left. */
  static start(folder: string): FolderWatch | undefined {
    try {
      return isLocal(folder) ? new FolderWatch(folder) : undefined;
    } catch {
      return undefined;
    }
  }

  /** The file names in the events since the last call. Returns undefined if some events may have been lost. */
  async take(): Promise<Set<string> | undefined> {
    // Two turns of the loop include one poll of the system's queue.
    await setImmediate();
    await setImmediate();
    const { names } = this;
    const isWhole = !this.isBroken && eventsSeen - this.eventsAtTake < TRUSTED_EVENTS;
    this.names = new Set();
    this.eventsAtTake = eventsSeen;
    return isWhole ? names : undefined;
  }

  close(): void {
    this.watcher.close();
  }
}
