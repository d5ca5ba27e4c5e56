import Foundation

extension EKEventStore {
  public func save(_ event: EKEvent, span: EKSpan, commit: Bool) throws {
    let calendar = try writableCalendar(of: event, .event)
    guard event.hasChanges else { throw refusal(0, domain: "Foundation._GenericObjCError") }
    var new = try event.stored()
    let old = event.fetched
    if let old, old.calendar != new.calendar, let organizer = old.organizer, organizer.isCurrentUser != true {
      throw refusal(12)
    }
    if let limit = calendar.maxAlarms { new.alarms = new.alarms.map { Array($0.prefix(limit)) } }
    if new.rules != old?.rules || new.isAllDay != old?.isAllDay { new.roundRuleEnds() }
    if data.quirks?.dropsAlarms == true { new.alarms = nil }
    var saved = new
    try stage(commit) { [new] in saved = $0.save(event: new, fetched: old, span: span) }
    event.markSaved(as: saved)
  }

  public func remove(_ event: EKEvent, span: EKSpan, commit: Bool) throws {
    _ = try writableCalendar(of: event, .event)
    guard let old = event.fetched else { return }
    try stage(commit) { $0.remove(event: old, span: span) }
    event.isRemoved = true
  }

  public func save(_ reminder: EKReminder, commit: Bool) throws {
    let calendar = try writableCalendar(of: reminder, .reminder)
    var new = reminder.item
    let old = reminder.fetched
    if new.repeats, new.due == nil { throw refusal(18) }
    if new.rules != old?.rules { new.roundRuleEnds() }
    guard (0...9).contains(reminder.priority) else { throw refusal(26) }
    if new.alarms?.contains(where: { $0.email != nil }) == true { throw refusal(36) }
    if let limit = calendar.maxAlarms { new.alarms = new.alarms.map { Array($0.prefix(limit)) } }
    try stage(commit) { [new] in try $0.save(reminder: new, fetched: old) }
    reminder.fetched = new
  }

  public func remove(_ reminder: EKReminder, commit: Bool) throws {
    _ = try writableCalendar(of: reminder, .reminder)
    let id = reminder.calendarItemIdentifier
    try stage(commit) { $0.remove(reminder: id) }
    reminder.isRemoved = true
  }

  public func saveCalendar(_ calendar: EKCalendar, commit: Bool) throws {
    let source = try changeableSource(of: calendar)
    let new = calendar.record
    if let old = calendar.fetched {
      guard old.source == new.source else { throw refusal(15) }
    } else {
      guard source.holds.contains(new.holds[0]) else { throw refusal(new.holds == ["events"] ? 25 : 24) }
      guard source.fixedCalendars != true else { throw refusal(17) }
    }
    try stage(commit) { data in
      if let index = data.calendars.firstIndex(where: { $0.id == new.id }) {
        data.calendars[index] = new
      } else {
        data.calendars.append(new)
      }
    }
    calendar.fetched = new
  }

  public func removeCalendar(_ calendar: EKCalendar, commit: Bool) throws {
    guard try changeableSource(of: calendar).fixedCalendars != true else { throw refusal(17) }
    let id = calendar.calendarIdentifier
    try stage(commit) { data in
      data.calendars.removeAll { $0.id == id }
      data.events.removeAll { $0.calendar == id }
      data.reminders.removeAll { $0.calendar == id }
    }
  }

  private func stage(_ commit: Bool, _ change: @escaping (inout Database) throws -> Void) throws {
    pending.append(change)
    if commit { try self.commit() }
  }

  private func changeableSource(of calendar: EKCalendar) throws -> SourceRecord {
    raise(unless: calendar.store === self, "the calendar belongs to another store")
    guard permits(calendar.record.holds == ["reminders"] ? .reminder : .event) else { throw refusal(29) }
    guard let source = calendar.source?.record else { throw refusal(14) }
    if calendar.isImmutable { throw refusal(16, about: calendar.title) }
    return source
  }

  private func writableCalendar(of item: EKCalendarItem, _ type: EKEntityType) throws -> CalendarRecord {
    raise(unless: item.store === self, "the item belongs to another store")
    guard permits(type) else { throw refusal(29) }
    guard let calendar = item.calendar?.record else { throw refusal(1) }
    guard calendar.holds.contains(type.key) else { throw refusal(type == .event ? 22 : 23, about: calendar.title) }
    guard calendar.isWritable, data.calendar(item.fetched?.calendar)?.isWritable != false else {
      throw refusal(6, about: calendar.title)
    }
    return calendar
  }
}
