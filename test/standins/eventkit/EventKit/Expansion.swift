import Foundation

/// 1 is Sunday.
private func weekday(_ day: Int) -> Int { day + 4 - floorDiv(day + 4, 7) * 7 + 1 }

/// Whether `wanted` holds the position of `index` among `length`, counted from either end.
private func picks(_ wanted: [Int], _ index: Int, of length: Int) -> Bool {
  wanted.contains(index + 1) || wanted.contains(index - length)
}

extension RuleRecord {
  /// The days, counted from 1970, on which a series that begins at `first` occurs. The first always counts.
  func days(from first: Stamp, zone: TimeZone, within range: ClosedRange<Int>, limit: Int = .max) -> [Int] {
    var last = range.upperBound
    if let until {
      let end = Stamp(wall: until.isDay ? until.seconds + secondsInDay - 1 : until.wall(in: zone))
      last = min(last, end.time < first.time ? end.day - 1 : end.day)
    }
    var found = range.contains(first.day) ? [first.day] : []
    var left = (count ?? .max) - 1
    var index = 0
    let step = interval ?? 1
    if count == nil {
      let longest = ["daily": 1, "weekly": 7, "monthly": 31][frequency] ?? 366
      index = max(0, (range.lowerBound - first.day) / (longest * step) - 1)
    }
    while left > 0, found.count < limit, case let period = period(index * step, after: first.day),
      period.lowerBound <= last
    {
      var days = period.filter { matches($0, first: first.day) }
      if let positions { days = days.indices.filter { picks(positions, $0, of: days.count) }.map { days[$0] } }
      for day in days where day > first.day && day <= last && left > 0 {
        left -= 1
        if range.contains(day) { found.append(day) }
      }
      index += 1
    }
    return found
  }

  private func weekStart(_ day: Int) -> Int { day - (weekday(day) - (firstDay ?? 2) + 7) % 7 }

  private func period(_ offset: Int, after first: Int) -> Range<Int> {
    if frequency == "daily" { return first + offset..<first + offset + 1 }
    if frequency == "weekly" { return weekStart(first) + offset * 7..<weekStart(first) + offset * 7 + 7 }
    let date = Civil(days: first)
    if frequency == "yearly" { return Civil(date.year + offset, 1, 1).days..<Civil(date.year + offset + 1, 1, 1).days }
    let (years, month) = (date.month - 1 + offset).quotientAndRemainder(dividingBy: 12)
    return Civil(date.year + years, month + 1, 1).days..<Civil(date.year + years, month + 2, 1).days
  }

  private func matches(_ day: Int, first: Int) -> Bool {
    if frequency == "daily" { return true }
    if frequency == "weekly" {
      return weekdays?.contains { $0.day == weekday(day) } ?? (weekday(day) == weekday(first))
    }
    let date = Civil(days: day)
    let month = Civil(date.year, date.month, 1).days..<Civil(date.year, date.month + 1, 1).days
    let year = Civil(date.year, 1, 1).days..<Civil(date.year + 1, 1, 1).days
    if let months, !months.contains(date.month) { return false }
    if let monthDays, !picks(monthDays, day - month.lowerBound, of: month.count) { return false }
    if let yearDays, !picks(yearDays, day - year.lowerBound, of: year.count) { return false }
    if let weeks {
      // A week belongs to the year that holds its fourth day.
      let owner = Civil(days: weekStart(day) + 3).year
      let weekOne = weekStart(Civil(owner, 1, 4).days)
      let length = (weekStart(Civil(owner + 1, 1, 4).days) - weekOne) / 7
      if !picks(weeks, (day - weekOne) / 7, of: length) { return false }
    }
    if let weekdays {
      let span = frequency == "monthly" || months != nil ? month : year
      let nth = [0, (day - span.lowerBound) / 7 + 1, -((span.upperBound - 1 - day) / 7 + 1)]
      return weekdays.contains { $0.day == weekday(day) && nth.contains($0.week ?? 0) }
    }
    if monthDays != nil || yearDays != nil { return true }
    if weeks != nil { return weekday(day) == weekday(first) }
    let origin = Civil(days: first)
    return date.day == origin.day && (frequency == "monthly" || months != nil || date.month == origin.month)
  }
}

extension Item {
  /// The start, or for a reminder the due date, on the item's clock.
  var anchor: Stamp { Stamp(wall: (due ?? start)?.wall(in: zone) ?? 0) }

  /// The days that the rules give, before exclusions and edits.
  func ruleDays(within range: ClosedRange<Int>, limit: Int = .max) -> [Int] {
    let (anchor, zone) = (anchor, zone)
    var rules = self.rules ?? []
    for index in rules.indices where isAllDay {
      if let day = rules[index].until?.utcDayEnded { rules[index].until = Stamp(day: day) }
    }
    return Set(rules.flatMap { $0.days(from: anchor, zone: zone, within: range, limit: limit) }).sorted()
  }

  func slot(on day: Int) -> Date { Stamp(wall: day * secondsInDay + anchor.time).date(in: zone) }

  /// An all-day event runs to 23:59:59 of its last day.
  var dates: (start: Date, end: Date) {
    guard let start, let end else { fatalError("The stand-in's event \(id) needs a start and an end.") }
    let zone = zone
    return (start.date(in: zone), end.isDay ? Stamp(day: end.day + 1).date(in: zone) - 1 : end.date(in: zone))
  }

  /// The event with its times on another day.
  func placed(on day: Int) -> Item {
    guard let start, let end, day != anchor.day else { return self }
    var item = self
    if start.isDay {
      (item.start, item.end) = (Stamp(day: day), Stamp(day: day + end.day - start.day))
    } else {
      item.start = Stamp(wall: day * secondsInDay + anchor.time)
      item.end = Stamp(slot(on: day) + dates.end.timeIntervalSince(dates.start), in: zone)
    }
    return item
  }
}
