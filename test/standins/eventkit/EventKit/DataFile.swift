import Foundation

/// The file that stands for the system's database. Several processes may share it.
final class DataFile {
  static let shared = DataFile()

  private let path: String
  private let lock = NSRecursiveLock()
  private var cached: (version: [Int], data: Database)?
  private var lines: [String: (item: Item, line: Data)] = [:]

  private init() {
    guard let path = ProcessInfo.processInfo.environment["EVENTKIT_STANDIN_DATA"] else {
      fatalError("Set EVENTKIT_STANDIN_DATA to the file in which the stand-in keeps its data.")
    }
    self.path = path
  }

  var version: [Int] {
    var info = stat()
    guard stat(path, &info) == 0 else { return [] }
    return [Int(info.st_ino), info.st_size, info.st_ctim.tv_sec, info.st_ctim.tv_nsec]
  }

  func read() -> (version: [Int], data: Database) {
    lock.lock()
    defer { lock.unlock() }
    let version = version
    if let cached, cached.version == version { return cached }
    do {
      let data = try FileManager.default.contents(atPath: path).map {
        try JSONDecoder().decode(Database.self, from: $0)
      }
      cached = (version, data ?? .initial)
      return (version, data ?? .initial)
    } catch {
      fatalError("The stand-in cannot read \(path): \(error)")
    }
  }

  func change(_ edit: (inout Database) throws -> Void) throws {
    lock.lock()
    let descriptor = open(path + ".lock", O_CREAT | O_RDWR, 0o600)
    defer {
      close(descriptor)
      lock.unlock()
    }
    guard descriptor >= 0, flock(descriptor, LOCK_EX) == 0 else { throw refusal(5) }
    var data = read().data
    try edit(&data)
    try text(of: data).write(to: URL(fileURLWithPath: path + ".new"))
    guard rename(path + ".new", path) == 0 else { throw refusal(5) }
    cached = (version, data)
  }

  /// One item a line, each encoded again only when it has changed.
  private func text(of data: Database) throws -> Data {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    var head = data
    (head.events, head.reminders) = ([], [])
    var text = String(decoding: try encoder.encode(head), as: UTF8.self)
    for name in ["events", "reminders"] { text = text.replacingOccurrences(of: ",\"\(name)\":[]", with: "") }

    var out = Data(text.utf8.dropLast())
    for (name, items) in [("events", data.events), ("reminders", data.reminders)] {
      out.append(contentsOf: ",\n\"\(name)\":[".utf8)
      for (index, item) in items.enumerated() {
        // Every save stamps `modified`, but `==` takes two spellings of an accent as equal.
        let known = lines[item.id].flatMap { $0.item == item && item.modified?.isRecent != true ? $0.line : nil }
        let line = try known ?? encoder.encode(item)
        if known == nil { lines[item.id] = (item, line) }
        out.append(contentsOf: (index == 0 ? "\n" : ",\n").utf8)
        out.append(line)
      }
      out.append(contentsOf: "]".utf8)
    }
    return out + Data("}\n".utf8)
  }
}

extension Stamp {
  fileprivate var isRecent: Bool { abs(date().timeIntervalSinceNow) < 2 }
}

func pause(milliseconds: Int?) {
  if let milliseconds { Thread.sleep(forTimeInterval: Double(milliseconds) / 1000) }
}

/// The system call by which the helper names its host.
@_cdecl("proc_pidpath")
public func _pathOfProcess(_ pid: Int32, _ buffer: UnsafeMutableRawPointer, _ size: UInt32) -> Int32 {
  let host = DataFile.shared.read().data.host ?? "/System/Applications/Utilities/Terminal.app/Contents/MacOS/Terminal"
  let own = pid == getpid() ? ProcessInfo.processInfo.environment["STANDIN_EXECUTABLE"] : nil
  let bytes = Array((own ?? host).utf8.prefix(Int(size)))
  buffer.copyMemory(from: bytes, byteCount: bytes.count)
  return Int32(bytes.count)
}
