import Foundation

private final class StorePredicate: NSPredicate {
  var type = EKEntityType.event
  var calendarIds: Set<String>?
  var from: Date?
  var to: Date?
  var completed: Bool?

  /// No calendars means all of them: the dangerous reading.
  static func make(_ type: EKEntityType, _ calendars: [EKCalendar]?, _ from: Date?, _ to: Date?, completed: Bool? = nil)
    -> NSPredicate
  {
    let predicate = StorePredicate { _, _ in false }
    (predicate.type, predicate.from, predicate.to, predicate.completed) = (type, from, to, completed)
    if let calendars, !calendars.isEmpty { predicate.calendarIds = Set(calendars.map(\.calendarIdentifier)) }
    return predicate
  }

  static func checked(_ predicate: NSPredicate, for type: EKEntityType) -> StorePredicate {
    guard let own = predicate as? StorePredicate, own.type == type else {
      fatalError("NSInvalidArgumentException: the predicate was not made by the store")
    }
    return own
  }
}

extension EKEventStore {
  public func calendarItem(withIdentifier identifier: String) -> EKCalendarItem? {
    if permits(.reminder), let item = index.reminders[identifier] {
      Tally.add(1)
      return EKReminder(fetched: item, store: self)
    }
    return permits(.event) ? index.events[identifier].map(fetchedById) : nil
  }

  /// Whether a series' edited occurrences are among them is not documented, so here they are left out.
  public func calendarItems(withExternalIdentifier externalIdentifier: String) -> [EKCalendarItem] {
    let found = permits(.event) ? index.eventsByExternalId[externalIdentifier] ?? [] : []
    return found.filter { $0.series.flatMap { index.events[$0] } == nil }.map(fetchedById)
  }

  public func event(withIdentifier identifier: String) -> EKEvent? {
    raise(unless: !(calendarItem(withIdentifier: identifier) is EKReminder), "that is a reminder's id")
    guard permits(.event), let colon = identifier.firstIndex(of: ":") else { return nil }
    let id = String(identifier[colon...].dropFirst())
    return index.eventsByIdInAccount[id]?.map(fetchedById).first { $0.eventIdentifier == identifier }
  }

  public func predicateForEvents(withStart startDate: Date, end endDate: Date, calendars: [EKCalendar]?) -> NSPredicate
  {
    StorePredicate.make(.event, calendars, startDate, min(endDate, startDate + 1461 * 86_400))
  }

  public func events(matching predicate: NSPredicate) -> [EKEvent] {
    let query = StorePredicate.checked(predicate, for: .event)
    pause(milliseconds: data.quirks?.readDelayMs)
    guard permits(.event), let from = query.from, let to = query.to, from <= to else { return [] }
    let (firstDay, lastDay) = (Stamp(utc: from).day - 2, Stamp(utc: to).day + 2)
    var editedDays: [String: Set<Int>] = [:]
    for item in data.events {
      if let series = item.series, let day = item.occurrence?.day { editedDays[series, default: []].insert(day) }
    }

    var found: [EKEvent] = []
    for item in data.events {
      guard let start = item.start?.day, let end = item.end?.day, start <= lastDay, end >= firstDay || item.repeats,
        query.calendarIds?.contains(item.calendar) != false
      else { continue }
      guard item.repeats else {
        found.append(firstOccurrence(item))
        continue
      }
      for day in item.ruleDays(within: firstDay - (end - start)...lastDay)
      where !item.excludes(day) && editedDays[item.id]?.contains(day) != true {
        found.append(firstOccurrence(item.placed(on: day)))
      }
    }
    let matches = found.reversed().filter { $0.startDate <= to && $0.endDate >= from }
    Tally.add(matches.count)
    return matches
  }

  public func predicateForReminders(in calendars: [EKCalendar]?) -> NSPredicate {
    StorePredicate.make(.reminder, calendars, nil, nil)
  }

  public func predicateForIncompleteReminders(
    withDueDateStarting startDate: Date?, ending endDate: Date?, calendars: [EKCalendar]?
  ) -> NSPredicate {
    StorePredicate.make(.reminder, calendars, startDate, endDate, completed: false)
  }

  public func predicateForCompletedReminders(
    withCompletionDateStarting startDate: Date?, ending endDate: Date?, calendars: [EKCalendar]?
  ) -> NSPredicate {
    StorePredicate.make(.reminder, calendars, startDate, endDate, completed: true)
  }

  @discardableResult
  public func fetchReminders(matching predicate: NSPredicate, completion: @escaping ([EKReminder]?) -> Void) -> Any {
    let query = StorePredicate.checked(predicate, for: .reminder)
    let began = generation
    let work = DispatchWorkItem { [self] in
      pause(milliseconds: data.quirks?.readDelayMs)
      raise(unless: generation == began, "reset() was called with a fetch in flight")
      let items = data.reminders.reversed().filter { item in
        guard permits(.reminder), query.calendarIds?.contains(item.calendar) != false else { return false }
        if let completed = query.completed, completed != (item.completed == true) { return false }
        if query.from == nil, query.to == nil { return true }
        // How bounds treat undated reminders is not documented, so here they are left out. Whole days are found:
        // pakerwreah/Calendr shows them through these bounds alone. They are stored at midnight UTC (viticci/remctl #3).
        guard let stamp = query.completed == true ? item.completedAt : item.due else { return false }
        let date = stamp.date(in: stamp.isDay ? .gmt : item.zone)
        return date >= (query.from ?? date) && date <= (query.to ?? date)
      }
      Tally.add(items.count)
      completion(data.quirks?.fetchFails == true ? nil : items.map { EKReminder(fetched: $0, store: self) })
    }
    DispatchQueue.global().async(execute: work)
    return work
  }

  public func cancelFetchRequest(_ fetchIdentifier: Any) { (fetchIdentifier as? DispatchWorkItem)?.cancel() }

  private func firstOccurrence(_ item: Item) -> EKEvent {
    let slot = item.occurrence.flatMap { day in index.events[item.series ?? ""]?.slot(on: day.day) }
    return EKEvent(fetched: item, slot: slot, store: self)
  }

  /// A series whose first occurrence was moved shows the moved times.
  private func fetchedById(_ item: Item) -> EKEvent {
    Tally.add(1)
    let members = item.repeats ? index.eventsByExternalId[item.externalId] ?? [] : []
    guard let edit = members.first(where: { $0.series == item.id && $0.occurrence?.day == item.anchor.day }) else {
      return firstOccurrence(item)
    }
    return EKEvent(fetched: item, slot: item.dates.start, shownAs: edit, store: self)
  }
}
