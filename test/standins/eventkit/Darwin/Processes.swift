import Foundation

// What the macOS kernel knows about processes. The processes are real. Their signatures come from files in the folder
// STANDIN_KERNEL: `<pid>.json` for one process, and `system.json` for the system. test/grant/mac.ts writes them.

private let variables = ProcessInfo.processInfo.environment

private func decoded<Value: Decodable>(_ path: String?) -> Value? {
  path.flatMap(FileManager.default.contents).map { try! JSONDecoder().decode(Value.self, from: $0) }
}

struct StandInSystem: Decodable {
  /// Calls that fail, as in `csops 11` or `posix_spawn`.
  var failing: [String]?
  /// Private functions that `dlsym` does not find.
  var missing: [String]?
  /// False before macOS 15.4.
  var recordsParentVersions: Bool?

  static var current: StandInSystem { decoded(variables["STANDIN_KERNEL"].map { "\($0)/system.json" }) ?? .init() }
  static func fails(_ call: String) -> Bool { current.failing?.contains(call) == true }
}

struct StandInProcess: Decodable {
  var identifier: String?
  var team: String?
  var category: UInt32?
  var status: UInt32?
  var isRoot: Bool?
  /// It called `exec` after it started its children.
  var hasExecedSince: Bool?

  /// The wrapper script that started this process, which stands for its program file.
  static let executable = variables["STANDIN_EXECUTABLE"] ?? ""
  static let isDisclaimed = variables["STANDIN_DISCLAIMED"] == String(getpid())

  /// Any process that no file describes is signed ad hoc.
  static func of(_ pid: pid_t) -> StandInProcess? {
    guard parent(of: pid) != nil else { return nil }
    if pid != getpid() { return decoded(variables["STANDIN_KERNEL"].map { "\($0)/\(pid).json" }) ?? .init() }
    let contents = URL(fileURLWithPath: executable).deletingLastPathComponent().deletingLastPathComponent()
    return decoded(contents.path + "/_CodeSignature/standin.json") ?? .init(identifier: "apple-events-mcp.event")
  }

  static func parent(of pid: pid_t) -> pid_t? {
    guard let data = try? FileHandle(forReadingAtPath: "/proc/\(pid)/stat")?.readToEnd() else { return nil }
    let afterName = String(decoding: data, as: UTF8.self).split(separator: ")").last ?? ""
    return pid_t(afterName.split(separator: " ")[1])
  }

  static func version(of pid: pid_t, afterExec: Bool) -> Int32 { pid * 2 + (afterExec ? 1 : 0) }
}
