import Foundation

// Darwin's declarations. They are compiled into the helper's own module, where they hide those of glibc.

typealias posix_spawnattr_t = UnsafeMutableRawPointer
typealias posix_spawn_file_actions_t = UnsafeMutableRawPointer
typealias StandInWords = UnsafePointer<UnsafeMutablePointer<CChar>?>

let POSIX_SPAWN_SETEXEC: Int32 = 0x0040
let PROC_PIDT_SHORTBSDINFO: Int32 = 13

struct proc_bsdshortinfo {
  var pbsi_pid: UInt32 = 0
  var pbsi_ppid: UInt32 = 0
  private var rest: (UInt64, UInt64, UInt64, UInt64, UInt64, UInt64, UInt64) = (0, 0, 0, 0, 0, 0, 0)
}

private struct SpawnAttributes {
  var flags: Int16 = 0
  var disclaims = false
}

private func attributes(_ pointer: UnsafePointer<posix_spawnattr_t?>) -> UnsafeMutablePointer<SpawnAttributes> {
  pointer.pointee!.assumingMemoryBound(to: SpawnAttributes.self)
}

func posix_spawnattr_init(_ pointer: UnsafeMutablePointer<posix_spawnattr_t?>!) -> Int32 {
  if StandInSystem.fails("posix_spawnattr_init") { return ENOMEM }
  let made = UnsafeMutablePointer<SpawnAttributes>.allocate(capacity: 1)
  made.initialize(to: SpawnAttributes())
  pointer.pointee = UnsafeMutableRawPointer(made)
  return 0
}

func posix_spawnattr_destroy(_ pointer: UnsafeMutablePointer<posix_spawnattr_t?>!) -> Int32 {
  attributes(pointer).deallocate()
  return 0
}

func posix_spawnattr_setflags(_ pointer: UnsafeMutablePointer<posix_spawnattr_t?>!, _ flags: Int16) -> Int32 {
  if StandInSystem.fails("posix_spawnattr_setflags") { return EINVAL }
  attributes(pointer).pointee.flags = flags
  return 0
}

func posix_spawn(
  _ pid: UnsafeMutablePointer<pid_t>!, _ path: UnsafePointer<CChar>!,
  _ actions: UnsafePointer<posix_spawn_file_actions_t?>!, _ pointer: UnsafePointer<posix_spawnattr_t?>!,
  _ arguments: StandInWords!, _ environment: StandInWords!
) -> Int32 {
  let asked = attributes(pointer).pointee
  precondition(Int32(asked.flags) == POSIX_SPAWN_SETEXEC, "Another process would inherit the grant, or lose its pipes.")
  precondition(String(cString: path) == Bundle.main.executablePath, "Another program would inherit the grant.")
  if StandInSystem.fails("posix_spawn") { return EPERM }
  var words = Array((0...).lazy.map { environment[$0] }.prefix { $0 != nil })
  if asked.disclaims, !StandInSystem.fails("disclaiming") { words.append(strdup("STANDIN_DISCLAIMED=\(getpid())")) }
  execve(StandInProcess.executable, arguments, words + [nil])
  return errno
}

func proc_pidinfo(_ pid: Int32, _ flavor: Int32, _ argument: UInt64, _ buffer: UnsafeMutableRawPointer!, _ size: Int32)
  -> Int32
{
  guard !StandInSystem.fails("proc_pidinfo \(flavor)"), let process = StandInProcess.of(pid),
    let parent = StandInProcess.parent(of: pid)
  else { return 0 }
  switch flavor {
  case 3 where size >= 136 && process.isRoot != true:
    buffer.storeBytes(of: parent, toByteOffset: 16, as: Int32.self)
    return 136
  case 13 where size >= 64:
    buffer.storeBytes(of: parent, toByteOffset: 4, as: Int32.self)
    return 64
  case 17 where size >= 56:
    let hasExeced = pid == getpid() ? StandInProcess.isDisclaimed : process.hasExecedSince == true
    let atBirth =
      StandInSystem.current.recordsParentVersions == false ? 0 : StandInProcess.version(of: parent, afterExec: false)
    buffer.storeBytes(of: StandInProcess.version(of: pid, afterExec: hasExeced), toByteOffset: 32, as: Int32.self)
    buffer.storeBytes(of: atBirth, toByteOffset: 36, as: Int32.self)
    return 56
  default: return 0
  }
}

private func failure(_ number: Int32) -> Int32 {
  errno = number
  return -1
}

private let csops: @convention(c) (pid_t, UInt32, UnsafeMutableRawPointer?, Int) -> Int32 = {
  pid, operation, buffer, size in
  if StandInSystem.fails("csops \(operation)") { return failure(EPERM) }
  guard let process = StandInProcess.of(pid) else { return failure(ESRCH) }
  let status = process.status ?? (process.team == nil ? 0x3 : 0x10001)
  // The kernel still answers for a debugged process, whose valid flag may be gone.
  if operation != 0, status & 0x1000_0001 == 0 { return failure(EINVAL) }
  let bytes: [UInt8]
  switch operation {
  case 0, 17:
    bytes = withUnsafeBytes(of: operation == 0 ? status : process.category ?? 10, Array.init)
  case 11, 14:
    guard let text = operation == 11 ? process.identifier ?? "a.out" : process.team else { return failure(ENOENT) }
    bytes = [0, 0, 0, 0] + withUnsafeBytes(of: UInt32(text.utf8.count + 9).bigEndian, Array.init) + text.utf8 + [0]
  default: return failure(EINVAL)
  }
  guard let buffer, size >= bytes.count else { return failure(ERANGE) }
  buffer.copyMemory(from: bytes, byteCount: bytes.count)
  return 0
}

private let responsibleProcess: @convention(c) (pid_t) -> pid_t = { pid in
  if StandInSystem.fails("responsibility_get_pid_responsible_for_pid") { return -1 }
  return StandInProcess.isDisclaimed ? pid : getppid()
}

private let setDisclaim: @convention(c) (UnsafeMutablePointer<posix_spawnattr_t?>, Int32) -> Int32 = { pointer, value in
  if StandInSystem.fails("responsibility_spawnattrs_setdisclaim") { return EINVAL }
  attributes(pointer).pointee.disclaims = value == 1
  return 0
}

/// `symbol` is not optional, as in glibc, whose function would otherwise be the better match.
func dlsym(_ handle: UnsafeMutableRawPointer!, _ symbol: UnsafePointer<CChar>) -> UnsafeMutableRawPointer! {
  precondition(Int(bitPattern: handle) == -2, "On Darwin, RTLD_DEFAULT is -2.")
  let name = String(cString: symbol)
  if StandInSystem.current.missing?.contains(name) == true { return nil }
  switch name {
  case "csops": return unsafeBitCast(csops, to: UnsafeMutableRawPointer.self)
  case "responsibility_get_pid_responsible_for_pid":
    return unsafeBitCast(responsibleProcess, to: UnsafeMutableRawPointer.self)
  case "responsibility_spawnattrs_setdisclaim": return unsafeBitCast(setDisclaim, to: UnsafeMutableRawPointer.self)
  default: return Glibc.dlsym(nil, symbol)
  }
}
