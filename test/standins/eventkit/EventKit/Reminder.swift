import Foundation

/// Start and due share the item's one zone, and each can change the other.
open class EKReminder: EKCalendarItem {
  public init(eventStore: EKEventStore) { super.init(nil, store: eventStore) }

  init(fetched: Item, store: EKEventStore) { super.init(fetched, store: store) }

  open var dueDateComponents: DateComponents? {
    get {
      var parts = item.due.map { components($0, timed: !$0.isDay) }
      if item.dueHasWeekOfYear == true, let due = item.due {
        // Counted by another convention, so that resolving these fields gives a week later.
        let later = Calendar(identifier: .gregorian).dateComponents(in: .gmt, from: due.date() + 7 * 86_400)
        parts?.weekday = later.weekday
        parts?.weekOfYear = later.weekOfYear
        parts?.yearForWeekOfYear = later.yearForWeekOfYear
      }
      return parts
    }
    set {
      item.due = stamp(newValue)
      if item.start == nil { item.start = item.due }
    }
  }

  open var startDateComponents: DateComponents? {
    get { item.start.map { components($0, timed: true) } }
    set {
      item.start = stamp(newValue)
      if item.start?.isDay == true, let due = item.due { item.due = Stamp(day: due.day) }
    }
  }

  open var isCompleted: Bool {
    get { item.completed == true }
    set { completionDate = newValue ? Date() : nil }
  }

  open var completionDate: Date? {
    get { item.completedAt?.date() }
    set { (item.completedAt, item.completed) = (newValue.map(Stamp.init(utc:)), newValue == nil ? nil : true) }
  }

  open var priority: Int {
    get { item.priority ?? 0 }
    set { item.priority = newValue == 0 ? nil : newValue }
  }

  private func components(_ stamp: Stamp, timed: Bool) -> DateComponents {
    let wall = Stamp(wall: stamp.isUTC ? stamp.wall(in: item.zone) : stamp.seconds)
    let date = Civil(days: wall.day)
    var parts = DateComponents(year: date.year, month: date.month, day: date.day)
    if timed {
      (parts.hour, parts.minute, parts.second) = (wall.time / 3600, wall.time / 60 % 60, wall.time % 60)
      parts.timeZone = timeZone
    }
    return parts
  }

  /// A floating item stays floating, whatever zone the components carry. A zoned one converts them to its own zone.
  private func stamp(_ parts: DateComponents?) -> Stamp? {
    guard let parts, let year = parts.year, let month = parts.month, let day = parts.day else { return nil }
    raise(unless: (parts.calendar?.identifier ?? .gregorian) == .gregorian, "date components must be Gregorian")
    let days = Civil(year, month, day).days
    guard let hour = parts.hour else { return Stamp(day: days) }
    let wall = Stamp(wall: days * secondsInDay + hour * 3600 + (parts.minute ?? 0) * 60 + (parts.second ?? 0))
    if parts.timeZone == nil { item.timeZone = nil }
    guard let own = timeZone, let given = parts.timeZone, given != own else { return wall }
    return Stamp(wall: Stamp(utc: wall.date(in: given)).wall(in: own))
  }
}

extension Database {
  /// Its subtasks go with it.
  mutating func remove(reminder id: String) {
    reminders.removeAll { $0.id == id }
    for subtask in reminders.filter({ $0.parent == id }) { remove(reminder: subtask.id) }
  }

  mutating func save(reminder new: Item, fetched old: Item?) throws {
    let index = old == nil ? nil : reminders.firstIndex { $0.id == new.id }
    var saved = index.map { reminders[$0] } ?? new
    if let from = calendar(saved.calendar), let to = calendar(new.calendar), from.id != to.id,
      from.shared == true || to.shared == true
    {
      throw refusal(-3002, domain: "com.apple.reminderkit", about: to.title)
    }
    saved.take(changesFrom: old ?? new, to: new)
    if old?.start != new.start { saved.start = new.start }
    if index == nil { saved.created = saved.modified }
    let source = sources.first { $0.id == calendar(saved.calendar)?.source }
    if (source?.type ?? "calDAV") == "calDAV" { saved.location = nil }

    if saved.completed == true, old?.completed != true, let next = saved.advanced() {
      (saved.id, saved.rules, saved.unseen) = (UUID().uuidString, nil, nil)
      reminders.append(saved)
      saved = next
    }
    if let index { reminders[index] = saved } else { reminders.append(saved) }
  }
}

extension Item {
  /// A repeating reminder at its next due date, if it has one.
  fileprivate func advanced() -> Item? {
    guard let due, let day = ruleDays(within: due.day + 1...due.day + 40_000, limit: 1).first else { return nil }
    var next = self
    let shift = (day - due.day) * secondsInDay
    next.due?.seconds += shift
    next.start?.seconds += shift
    (next.completed, next.completedAt) = (nil, nil)
    for index in (alarms ?? []).indices {
      next.alarms?[index].at?.seconds += Int(slot(on: day).timeIntervalSince(slot(on: due.day)))
    }
    for index in (rules ?? []).indices { next.rules?[index].count? -= 1 }
    return next
  }
}
