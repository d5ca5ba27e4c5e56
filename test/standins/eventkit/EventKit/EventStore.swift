import Foundation

private var liveStores = 0

/// It serves the data as it was at the last `reset()`, with its own saves.
open class EKEventStore: NSObject {
  private(set) var data: Database {
    didSet { builtIndex = nil }
  }
  private var builtIndex: Index?
  private(set) var generation = 0
  /// Changes that are not committed, a failed one included.
  var pending: [(inout Database) throws -> Void] = []
  private var version: [Int]
  private var permitted: [String] = []
  private var calendarObjects: [String: EKCalendar] = [:]
  private let isOneTooMany: Bool

  public override init() {
    (version, data) = DataFile.shared.read()
    liveStores += 1
    isOneTooMany = liveStores > 10
    super.init()
    notePermissions()
  }

  deinit { liveStores -= 1 }

  open func reset() {
    generation += 1
    pending = []
    calendarObjects = [:]
    if DataFile.shared.version != version, mainRunLoopTurns() { (version, data) = DataFile.shared.read() }
    notePermissions()
  }

  open func commit() throws {
    let quirks = DataFile.shared.read().data.quirks
    if quirks?.commitFails == true { throw refusal(1010, domain: "EKCADErrorDomain") }
    if quirks?.ignoresWrites != true {
      try DataFile.shared.change { latest in
        for change in pending { try change(&latest) }
      }
      (version, data) = DataFile.shared.read()
    }
    pending = []
    pause(milliseconds: quirks?.commitDelayMs)
  }

  open var sources: [EKSource] { permitted.isEmpty ? [] : data.sources.map { EKSource($0, store: self) } }

  open func source(withIdentifier identifier: String) -> EKSource? { sources.first { $0.record.id == identifier } }

  open func calendars(for entityType: EKEntityType) -> [EKCalendar] {
    if entityType == .event, data.permission(.event) == "writeOnly" {
      return [EKCalendar(CalendarRecord(id: "VIRTUAL", title: "Calendar", source: "", holds: ["events"]), store: self)]
    }
    guard permits(entityType) else { return [] }
    return data.calendars.reversed().filter { $0.holds.contains(entityType.key) }.compactMap {
      calendar(withIdentifier: $0.id)
    }
  }

  open func calendar(withIdentifier identifier: String) -> EKCalendar? {
    if let known = calendarObjects[identifier] { return known }
    guard let record = data.calendar(identifier), record.holds.contains(where: permitted.contains) else { return nil }
    calendarObjects[identifier] = EKCalendar(record, store: self)
    return calendarObjects[identifier]
  }

  open var defaultCalendarForNewEvents: EKCalendar? { defaultCalendar(.event) }

  open func defaultCalendarForNewReminders() -> EKCalendar? { defaultCalendar(.reminder) }

  var index: Index {
    builtIndex = builtIndex ?? Index(data)
    return builtIndex!
  }

  func permits(_ type: EKEntityType) -> Bool { permitted.contains(type.key) }

  private func defaultCalendar(_ type: EKEntityType) -> EKCalendar? {
    let writable = calendars(for: type).filter(\.allowsContentModifications)
    return writable.first { $0.record.isDefault == true } ?? writable.last
  }

  private func notePermissions() {
    permitted = [EKEntityType.event, .reminder].filter { !isOneTooMany && data.permission($0) == "granted" }.map(\.key)
  }

  /// Other processes' changes arrive only while the main thread runs its run loop.
  private func mainRunLoopTurns() -> Bool {
    if Thread.isMainThread { return false }
    let turned = DispatchSemaphore(value: 0)
    DispatchQueue.main.async { turned.signal() }
    return turned.wait(timeout: .now() + 5) == .success
  }
}
