import Foundation

let secondsInDay = 86_400

func floorDiv(_ value: Int, _ divisor: Int) -> Int { (value - ((value % divisor) + divisor) % divisor) / divisor }

/// A Gregorian date, converted to and from days since 1970.
struct Civil {
  let year: Int
  let month: Int
  let day: Int

  init(_ year: Int, _ month: Int, _ day: Int) { (self.year, self.month, self.day) = (year, month, day) }

  init(days: Int) {
    var year = 1970 + floorDiv(days * 400, 146_097) + 1
    while Civil(year, 1, 1).days > days { year -= 1 }
    var month = min(12, (days - Civil(year, 1, 1).days) / 28 + 1)
    while Civil(year, month, 1).days > days { month -= 1 }
    self.init(year, month, days - Civil(year, month, 1).days + 1)
  }

  /// Month 13 is the next January.
  var days: Int {
    let (marchYear, sinceMarch) = month > 2 ? (year, month - 3) : (year - 1, month + 9)
    let leapDays = floorDiv(marchYear, 4) - floorDiv(marchYear, 100) + floorDiv(marchYear, 400)
    return marchYear * 365 + leapDays + (153 * sinceMarch + 2) / 5 + day - 719_469
  }
}

/// `2027-03-10`, or `2027-03-10T09:00:00` on the item's clock, or with `Z` in UTC.
struct Stamp: Codable, Equatable {
  var seconds: Int
  var isDay = false
  var isUTC = false

  init(wall: Int) { seconds = wall }

  init(day: Int) { (seconds, isDay) = (day * secondsInDay, true) }

  init(utc date: Date) { (seconds, isUTC) = (Int(date.timeIntervalSince1970.rounded(.down)), true) }

  /// The second pass through a repeated hour has no spelling on the clock.
  init(_ date: Date, in zone: TimeZone) {
    self.init(utc: date)
    let onClock = Stamp(wall: wall(in: zone))
    if onClock.date(in: zone) == self.date(in: zone) { self = onClock }
  }

  init(from decoder: Decoder) throws {
    let text = try String(from: decoder)
    let parts = text.utf8.split { $0 < 48 || $0 > 57 }.map { $0.reduce(0) { $0 * 10 + Int($1) - 48 } } + [0, 0, 0]
    precondition(parts.count >= 6, "The stand-in's data has \"\(text)\", which is no date.")
    seconds = Civil(parts[0], parts[1], parts[2]).days * secondsInDay + parts[3] * 3600 + parts[4] * 60 + parts[5]
    isDay = parts.count == 6
    isUTC = text.utf8.last == UInt8(ascii: "Z")
  }

  func encode(to encoder: Encoder) throws {
    func two(_ number: Int) -> String { number < 10 ? "0\(number)" : "\(number)" }
    let date = Civil(days: day)
    let clock = isDay ? "" : "T\(two(time / 3600)):\(two(time / 60 % 60)):\(two(time % 60))\(isUTC ? "Z" : "")"
    try "\(date.year)-\(two(date.month))-\(two(date.day))\(clock)".encode(to: encoder)
  }

  var day: Int { floorDiv(seconds, secondsInDay) }
  var time: Int { seconds - day * secondsInDay }
  var utcDayEnded: Int? { isUTC && time == secondsInDay - 1 ? day : nil }

  func wall(in zone: TimeZone) -> Int { isUTC ? seconds + offset(seconds, zone) : seconds }

  /// A time in a gap moves forward, and a repeated one takes the first.
  func date(in zone: TimeZone = .gmt) -> Date {
    if isUTC { return Date(timeIntervalSince1970: Double(seconds)) }
    let earlier = seconds - offset(seconds - secondsInDay, zone)
    let later = seconds - offset(seconds + secondsInDay, zone)
    let takesLater =
      earlier != later && earlier + offset(earlier, zone) != seconds && later + offset(later, zone) == seconds
    return Date(timeIntervalSince1970: Double(takesLater ? later : earlier))
  }

  private func offset(_ instant: Int, _ zone: TimeZone) -> Int {
    zone.secondsFromGMT(for: Date(timeIntervalSince1970: Double(instant)))
  }
}
