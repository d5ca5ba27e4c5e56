import Foundation

/// Counts the objects that the store hands out, for benchmarks: the file EVENTKIT_STANDIN_TALLY gains a byte for each.
enum Tally {
  private static let file = ProcessInfo.processInfo.environment["EVENTKIT_STANDIN_TALLY"].map {
    FileHandle(fileDescriptor: open($0, O_CREAT | O_WRONLY | O_APPEND, 0o600))
  }

  static func add(_ count: Int) { file?.write(Data(count: count)) }
}
