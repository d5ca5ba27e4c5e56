import Foundation

/// What saving and removing events does to the data. `old` is the record as fetched, placed on the occurrence's day.
extension Database {
  /// Returns the record that now holds the event.
  mutating func save(event new: Item, fetched old: Item?, span: EKSpan) -> Item {
    guard let old, let index = position(old.id) else {
      var created = new
      created.take(changesFrom: new, to: new)
      created.created = created.modified
      if old == nil, created.alarms == nil { created.alarms = calendar(new.calendar)?.defaults(allDay: new.isAllDay) }
      events.append(created)
      return created
    }
    let seriesId = old.series ?? old.id
    if events[index].excludes(old.anchor.day), old.series == nil { return old }
    var new = new
    var rest = old
    if old.calendar != new.calendar {
      // Even through one occurrence, the whole series moves.
      for member in events.indices where (events[member].series ?? events[member].id) == seriesId {
        events[member].calendar = new.calendar
      }
      rest.calendar = new.calendar
      if rest == new { return events[index] }
    }

    if old.series != nil, span == .futureEvents, let master = position(seriesId), let day = old.occurrence?.day {
      // The misfire: only what differs from this object spreads, and its own location and alarms leak.
      var later = events[master].placed(on: day)
      later.take(changesFrom: rest, to: new)
      (later.location, later.place, later.alarms) = (new.location, new.place, new.alarms)
      events.remove(at: index)
      return split(seriesId, at: day, into: later)
    }
    if !events[index].repeats {
      events[index].take(changesFrom: rest, to: new)
      if (old.start, old.end) != (new.start, new.end) {
        (events[index].start, events[index].end) = (new.start, new.end)
      }
      return events[index]
    }

    let day = old.anchor.day
    if span == .thisEvent {
      if edits(of: seriesId).contains(where: { $0.occurrence?.day == day }) { return old }
      let slot = old.timeZone == nil ? old.anchor.date() : old.slot(on: day)
      new.id = "\(seriesId)/RID=\(Int(slot.timeIntervalSinceReferenceDate))"
      while position(new.id) != nil { new.id += "0" }
      (new.series, new.occurrence, new.rules, new.excluded) = (seriesId, Stamp(day: day), nil, nil)
      new.modified = Stamp(utc: Date())
      events.append(new)
      return new
    }
    if hasOccurrence(events[index], before: day) { return split(seriesId, at: day, into: new) }
    return rewrite(at: index, from: rest, to: new)
  }

  mutating func remove(event old: Item, span: EKSpan) {
    guard let index = position(old.series ?? old.id), events[index].repeats else {
      events.removeAll { $0.id == old.id }
      return
    }
    let id = events[index].id
    let day = old.occurrence?.day ?? old.anchor.day
    if old.series == nil, events[index].excludes(day) { return }
    if span == .thisEvent {
      if old.series == nil, edits(of: id).contains(where: { $0.occurrence?.day == day }) { return }
      if events[index].ruleDays(within: day...day) == [day] {
        events[index].excluded = (events[index].excluded ?? []) + [Stamp(day: day)]
      }
      events.removeAll { $0.id == old.id && $0.series != nil }
    } else if hasOccurrence(events[index], before: day) {
      truncate(id, before: day)
    } else {
      events.removeAll { $0.id == id || $0.series == id }
    }
    dropIfEmpty(id)
  }

  func edits(of id: String) -> [Item] { events.filter { $0.series == id } }

  private func position(_ id: String) -> Int? { events.firstIndex { $0.id == id } }

  private var keepsExceptions: Bool { quirks?.keepsExceptions == true }

  private func hasOccurrence(_ series: Item, before day: Int) -> Bool {
    day > series.anchor.day && series.ruleDays(within: series.anchor.day...day - 1).contains { !series.excludes($0) }
  }

  /// A change of rule, day or zone rewrites the past. The end of the rule stays at its instant, whatever moves.
  private mutating func rewrite(at index: Int, from old: Item, to new: Item) -> Item {
    func pattern(_ item: Item) -> [RuleRecord]? {
      item.rules?.map {
        var rule = $0
        (rule.until, rule.count, rule.interval) = (nil, nil, rule.interval ?? 1)
        return rule
      }
    }
    let before = events[index]
    var series = before
    series.take(changesFrom: old, to: new)
    let moved = new.placed(on: before.anchor.day + new.anchor.day - old.anchor.day)
    if (old.start, old.end) != (new.start, new.end) { (series.start, series.end) = (moved.start, moved.end) }
    let isRewritten =
      pattern(series) != pattern(before) || series.anchor.day != before.anchor.day || series.timeZone != before.timeZone
    events[index] = series
    dropExceptions(of: series.id) { isRewritten || series.ruleDays(within: $0...$0).isEmpty }
    return position(series.id).map { events[$0] } ?? series
  }

  private mutating func split(_ id: String, at day: Int, into later: Item) -> Item {
    guard let series = position(id).map({ events[$0] }) else { return later }
    var later = later
    if later.rules == series.rules, day > series.anchor.day {
      let used = series.ruleDays(within: series.anchor.day...day - 1).count
      for index in (later.rules ?? []).indices { later.rules?[index].count? -= used }
    }
    (later.id, later.uid, later.excluded) = (UUID().uuidString, nil, nil)
    // A split that also changes all-day leaves the old occurrence on that day, and loses the last one.
    let misfires = later.isAllDay != series.isAllDay
    if misfires { later.dropLastOccurrence() }
    truncate(id, before: misfires ? day + 1 : day)
    events.append(later)
    return later
  }

  private mutating func truncate(_ id: String, before day: Int) {
    guard let index = position(id) else { return }
    let end = Stamp(utc: events[index].slot(on: day) - 1)
    for rule in (events[index].rules ?? []).indices {
      events[index].rules?[rule].count = nil
      events[index].rules?[rule].until = end
    }
    events[index].roundRuleEnds()
    dropExceptions(of: id) { $0 >= day }
  }

  /// What becomes of exceptions is not documented. By default they go; with the quirk they stay on their days.
  private mutating func dropExceptions(of id: String, where isLost: (Int) -> Bool) {
    guard !keepsExceptions, let index = position(id) else { return }
    events[index].excluded?.removeAll { isLost($0.day) }
    events.removeAll { $0.series == id && isLost($0.occurrence?.day ?? 0) }
  }

  private mutating func dropIfEmpty(_ id: String) {
    guard let series = position(id).map({ events[$0] }), edits(of: id).isEmpty else { return }
    let first = series.anchor.day
    let days = series.ruleDays(within: first...first + 40_000, limit: (series.excluded?.count ?? 0) + 1)
    if days.allSatisfy(series.excludes) { events.removeAll { $0.id == id } }
  }
}

extension Item {
  fileprivate mutating func dropLastOccurrence() {
    guard rules?.count == 1, let rule = rules?.first, rule.count != nil || rule.until != nil else { return }
    let days = ruleDays(within: anchor.day...anchor.day + 40_000)
    guard days.count > 1, let last = days.last else { return }
    rules?[0].count? -= 1
    let end = Stamp(utc: slot(on: last) - 1)
    if rule.until != nil { rules?[0].until = end }
    roundRuleEnds()
  }
}
