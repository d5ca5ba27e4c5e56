import Foundation

open class EKEvent: EKCalendarItem {
  private var times: (start: Date?, end: Date?, isAllDay: Bool)
  private var fetchedTimes: (start: Date?, end: Date?, isAllDay: Bool)
  private var originalStart: Date?
  /// How far from its real start a series is shown, when its first occurrence was moved.
  private var displacement: TimeInterval = 0
  private var defaults: [AlarmRecord] = []

  public init(eventStore: EKEventStore) {
    times = (nil, nil, false)
    fetchedTimes = times
    super.init(nil, store: eventStore)
    working.timeZone = TimeZone.current.identifier
  }

  /// An unedited occurrence is its series' record, placed on its own day.
  init(fetched: Item, slot: Date? = nil, shownAs edit: Item? = nil, store: EKEventStore) {
    let dates = (edit ?? fetched).dates
    times = (dates.start, dates.end, (edit ?? fetched).isAllDay)
    fetchedTimes = times
    originalStart = slot ?? dates.start
    if edit != nil { displacement = dates.start.timeIntervalSince(fetched.dates.start) }
    super.init(fetched, store: store)
  }

  open override var calendar: EKCalendar! {
    didSet { takeDefaultAlarms() }
  }

  /// A new event gains its calendar's default alarms while it is being filled in.
  private func takeDefaultAlarms() {
    guard isNew, let record = calendar?.record else { return }
    let own = (item.alarms ?? []).filter { !defaults.contains($0) }
    defaults = record.defaults(allDay: isAllDay) ?? []
    item.alarms = own.isEmpty && defaults.isEmpty ? nil : own + defaults
  }

  open override var hasChanges: Bool { super.hasChanges || times != fetchedTimes }
  open var isDetached: Bool { item.series != nil }
  open var status: EKEventStatus { value(named: item.status, or: EKEventStatus.none) }
  open var organizer: EKParticipant? { item.organizer.map { EKParticipant($0) } }
  open var occurrenceDate: Date! { store?.data.quirks?.occurrenceDateMoves == true ? startDate : originalStart }

  /// It names the account, and so changes with a move to another.
  open var eventIdentifier: String! {
    fetched.flatMap { item in store?.data.calendar(item.calendar).map { "\($0.source):\(item.idInAccount)" } }
  }

  open var startDate: Date! {
    get {
      checkUsable()
      return times.start
    }
    set { times.start = newValue }
  }

  open var endDate: Date! {
    get {
      checkUsable()
      return times.end
    }
    set { times.end = newValue }
  }

  open var isAllDay: Bool {
    get { times.isAllDay }
    set {
      times.isAllDay = newValue
      if newValue { item.timeZone = nil }
      takeDefaultAlarms()
    }
  }

  open override var timeZone: TimeZone? {
    get { super.timeZone }
    set {
      super.timeZone = newValue
      if newValue != nil { times.isAllDay = false }
    }
  }

  /// A value that the calendar does not have is dropped without a word.
  open var availability: EKEventAvailability {
    get { calendar?.record.availabilities == [] ? .notSupported : value(named: item.availability, or: .busy) }
    set {
      guard (calendar?.record.availabilities ?? ["busy", "free"]).contains("\(newValue)") else { return }
      item.availability = newValue == .busy ? nil : "\(newValue)"
    }
  }

  open var structuredLocation: EKStructuredLocation? {
    get {
      var place = item.place ?? PlaceRecord()
      place.title = item.location
      return place == PlaceRecord() ? nil : EKStructuredLocation(place)
    }
    set { (item.location, item.place) = (newValue?.title, newValue?.record) }
  }

  open func compareStartDate(with other: EKEvent) -> ComparisonResult { startDate.compare(other.startDate) }

  /// False for a series fetched by id after its first occurrence was deleted.
  @discardableResult
  open override func refresh() -> Bool {
    guard let fetched, let stored = store?.index.events[fetched.id] else { return false }
    return !stored.excludes(fetched.anchor.day)
  }

  /// The record to store. A midnight end leaves that day out, unless the event was already all-day.
  func stored() throws -> Item {
    guard let start = times.start.map({ $0 - displacement }) else { throw refusal(2) }
    guard let end = times.end.map({ $0 - displacement }) else { throw refusal(3) }
    guard end >= start else { throw refusal(4) }
    var new = item
    if times == fetchedTimes, new.timeZone == fetched?.timeZone { return new }
    let zone = new.zone
    (new.start, new.end) = (Stamp(start, in: zone), Stamp(end, in: zone))
    if times.isAllDay {
      let first = Stamp(wall: Stamp(utc: start).wall(in: zone)).day
      let last = Stamp(wall: Stamp(utc: fetchedTimes.isAllDay ? end : end - 1).wall(in: zone)).day
      (new.start, new.end) = (Stamp(day: first), Stamp(day: max(first, last)))
    }
    return new
  }

  func markSaved(as saved: Item) { (working, fetched, fetchedTimes) = (saved, saved, times) }
}

extension Item {
  func excludes(_ day: Int) -> Bool { excluded?.contains { $0.day == day } == true }
}
