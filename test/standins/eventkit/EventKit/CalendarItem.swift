import Foundation

open class EKCalendarItem: EKObject {
  var fetched: Item?
  var isRemoved = false
  var working: Item

  var item: Item {
    _read {
      checkUsable()
      yield working
    }
    _modify {
      checkUsable()
      yield &working
    }
  }

  init(_ item: Item?, store: EKEventStore) {
    fetched = item
    working = item ?? Item(id: UUID().uuidString, calendar: "", title: "")
    super.init(store: store)
  }

  func checkUsable() {
    checkAlive()
    raise(unless: !isRemoved, "only the id of a removed item can be read")
  }

  open override var hasChanges: Bool { item != fetched }
  open override var isNew: Bool { fetched == nil }
  open var calendarItemIdentifier: String { working.id }
  open var calendarItemExternalIdentifier: String! { isNew ? nil : item.externalId }
  open var creationDate: Date? { item.created?.date() }
  open var lastModifiedDate: Date? { item.modified?.date() }
  open var attendees: [EKParticipant]? { item.attendees?.map { EKParticipant($0) } }
  open var hasAlarms: Bool { item.alarms?.isEmpty == false }
  open var hasRecurrenceRules: Bool { item.repeats }
  open var hasAttendees: Bool { item.attendees?.isEmpty == false }
  open var hasNotes: Bool { item.notes != nil }

  open var calendar: EKCalendar! {
    get { store?.calendar(withIdentifier: item.calendar) }
    set {
      raise(unless: newValue == nil || newValue.store === store, "the calendar belongs to another store")
      item.calendar = newValue?.calendarIdentifier ?? ""
    }
  }

  open var title: String! {
    get { item.title }
    set { item.title = newValue }
  }

  open var location: String? {
    get { item.location }
    set { (item.location, item.place) = (newValue, nil) }
  }

  open var notes: String? {
    get { item.notes }
    set { item.notes = newValue }
  }

  open var url: URL? {
    get { item.url.flatMap { URL(string: $0) } }
    set { item.url = newValue?.absoluteString }
  }

  open var timeZone: TimeZone? {
    get { item.timeZone.flatMap(TimeZone.init(identifier:)) }
    set { item.timeZone = newValue?.identifier }
  }

  /// They come back in no order that can be relied on.
  open var alarms: [EKAlarm]? {
    get { item.alarms?.reversed().map { EKAlarm($0) } }
    set { item.alarms = newValue?.isEmpty == false ? newValue?.map(\.record) : nil }
  }

  open var recurrenceRules: [EKRecurrenceRule]? {
    get { item.rules?.map { EKRecurrenceRule($0) } }
    set { item.rules = newValue?.isEmpty == false ? newValue?.map(\.record) : nil }
  }

  open func addAlarm(_ alarm: EKAlarm) { item.alarms = (item.alarms ?? []) + [alarm.record] }

  open func removeAlarm(_ alarm: EKAlarm) { item.alarms = without(alarm.record, item.alarms) }

  open func addRecurrenceRule(_ rule: EKRecurrenceRule) { item.rules = (item.rules ?? []) + [rule.record] }

  open func removeRecurrenceRule(_ rule: EKRecurrenceRule) { item.rules = without(rule.record, item.rules) }

  private func without<Value: Equatable>(_ value: Value, _ values: [Value]?) -> [Value]? {
    var rest = values ?? []
    if let index = rest.firstIndex(of: value) { rest.remove(at: index) }
    return rest.isEmpty ? nil : rest
  }
}
