import CoreGraphics
import Foundation

open class EKObject: NSObject {
  let store: EKEventStore?
  private let generation: Int?

  init(store: EKEventStore?) {
    self.store = store
    generation = store?.generation
  }

  open var hasChanges: Bool { false }
  open var isNew: Bool { false }

  @discardableResult
  open func refresh() -> Bool { true }

  func checkAlive() { raise(unless: store?.generation == generation, "an object was used after reset()") }
}

open class EKSource: EKObject {
  let record: SourceRecord

  init(_ record: SourceRecord, store: EKEventStore) {
    self.record = record
    super.init(store: store)
  }

  open var sourceIdentifier: String { alive.id }
  open var title: String { alive.title }
  open var sourceType: EKSourceType { value(named: alive.type, or: .calDAV) }

  private var alive: SourceRecord {
    checkAlive()
    return record
  }
}

open class EKCalendar: EKObject {
  var fetched: CalendarRecord?
  private var working: CalendarRecord

  var record: CalendarRecord {
    get {
      checkAlive()
      return working
    }
    set { working = newValue }
  }

  public init(for entityType: EKEntityType, eventStore: EKEventStore) {
    working = CalendarRecord(id: UUID().uuidString, title: "", source: "", holds: [entityType.key])
    super.init(store: eventStore)
  }

  init(_ record: CalendarRecord, store: EKEventStore) {
    (working, fetched) = (record, record)
    super.init(store: store)
  }

  open override var hasChanges: Bool { record != fetched }
  open override var isNew: Bool { fetched == nil }
  open var calendarIdentifier: String { record.id }
  open var allowsContentModifications: Bool { record.isWritable }
  open var isImmutable: Bool { record.immutable == true || record.birthdays == true }
  open var isSubscribed: Bool { record.subscribed == true }

  open var title: String {
    get { record.title }
    set { record.title = newValue }
  }

  open var source: EKSource! {
    get { store?.source(withIdentifier: record.source) }
    set { record.source = newValue?.sourceIdentifier ?? "" }
  }

  /// A grey has two components, as it can on a Mac.
  open var cgColor: CGColor! {
    get {
      guard let rgb = record.color.flatMap({ Int($0.dropFirst(), radix: 16) }) else { return nil }
      let parts = [16, 8, 0].map { CGFloat((rgb >> $0) & 255) / 255 }
      if Set(parts).count == 1 { return CGColor(gray: parts[0], alpha: 1) }
      return CGColor(srgbRed: parts[0], green: parts[1], blue: parts[2], alpha: 1)
    }
    set {
      let bytes = newValue?.components?.prefix(3).map { String(format: "%02X", Int(($0 * 255).rounded())) }
      record.color = bytes.map { "#" + $0.joined() }
    }
  }

  /// A subscription in a CalDAV account has the type `.calDAV`.
  open var type: EKCalendarType {
    if record.birthdays == true { return .birthday }
    return [.local: .local, .exchange: .exchange, .subscribed: .subscription][source?.sourceType] ?? .calDAV
  }

  open var allowedEntityTypes: EKEntityMask {
    EKEntityMask(record.holds.map { $0 == "events" ? EKEntityMask.event : .reminder })
  }

  open var supportedEventAvailabilities: EKCalendarEventAvailabilityMask {
    let values = (record.availabilities ?? ["busy", "free"]).map { value(named: $0, or: EKEventAvailability.busy) }
    return EKCalendarEventAvailabilityMask(rawValue: values.reduce(0) { $0 | 1 << UInt($1.rawValue) })
  }
}

open class EKParticipant: EKObject {
  private let record: PersonRecord

  init(_ record: PersonRecord) {
    self.record = record
    super.init(store: nil)
  }

  /// Declared non-null, but nil for an address that is no URL, and then Swift traps.
  open var url: URL { value(forKey: "URL") as! URL }
  open var name: String? { record.name }
  open var participantStatus: EKParticipantStatus { EventKit.value(named: record.status, or: .pending) }
  open var participantRole: EKParticipantRole { EventKit.value(named: record.role, or: .required) }
  open var participantType: EKParticipantType { EventKit.value(named: record.type, or: .person) }
  open var isCurrentUser: Bool { record.isCurrentUser == true }

  /// Key-value coding, which every `NSObject` has on a Mac.
  open func value(forKey key: String) -> Any? {
    raise(unless: key == "URL", "the class is not key value coding-compliant for \(key)")
    return record.url.flatMap { URL(string: $0) }
  }
}

extension EKEntityType {
  var key: String { self == .event ? "events" : "reminders" }
}
