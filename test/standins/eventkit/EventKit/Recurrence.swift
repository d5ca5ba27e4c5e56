import Foundation

open class EKRecurrenceEnd: NSObject {
  public let endDate: Date?
  public let occurrenceCount: Int

  public convenience init(end endDate: Date) { self.init(endDate, 0) }

  public convenience init(occurrenceCount: Int) {
    raise(unless: occurrenceCount > 0, "an occurrence count must be above 0")
    self.init(nil, occurrenceCount)
  }

  init(_ endDate: Date?, _ count: Int) { (self.endDate, occurrenceCount) = (endDate, count) }
}

open class EKRecurrenceDayOfWeek: NSObject {
  public let dayOfTheWeek: EKWeekday
  public let weekNumber: Int

  public convenience init(_ dayOfTheWeek: EKWeekday) { self.init(dayOfTheWeek: dayOfTheWeek, weekNumber: 0) }

  public convenience init(_ dayOfTheWeek: EKWeekday, weekNumber: Int) {
    self.init(dayOfTheWeek: dayOfTheWeek, weekNumber: weekNumber)
  }

  public init(dayOfTheWeek: EKWeekday, weekNumber: Int) {
    raise(unless: (-53...53).contains(weekNumber), "a week number is out of range")
    (self.dayOfTheWeek, self.weekNumber) = (dayOfTheWeek, weekNumber)
  }
}

open class EKRecurrenceRule: EKObject {
  var record: RuleRecord

  public convenience init(recurrenceWith type: EKRecurrenceFrequency, interval: Int, end: EKRecurrenceEnd?) {
    self.init(
      recurrenceWith: type, interval: interval, daysOfTheWeek: nil, daysOfTheMonth: nil, monthsOfTheYear: nil,
      weeksOfTheYear: nil, daysOfTheYear: nil, setPositions: nil, end: end)
  }

  public init(
    recurrenceWith type: EKRecurrenceFrequency, interval: Int, daysOfTheWeek days: [EKRecurrenceDayOfWeek]?,
    daysOfTheMonth monthDays: [NSNumber]?, monthsOfTheYear months: [NSNumber]?, weeksOfTheYear: [NSNumber]?,
    daysOfTheYear: [NSNumber]?, setPositions: [NSNumber]?, end: EKRecurrenceEnd?
  ) {
    /// A part that does not suit the frequency is dropped without a word.
    func part(_ numbers: [NSNumber]?, _ range: ClosedRange<Int>, suits: Bool) -> [Int]? {
      let values = numbers?.map(\.intValue) ?? []
      raise(unless: values.allSatisfy { $0 != 0 && range.contains($0) }, "a part of a rule is out of range")
      return suits && !values.isEmpty ? values : nil
    }
    raise(unless: interval > 0, "an interval must be above 0")
    let weekLimit = type == .weekly ? 0 : type == .monthly ? 5 : 53
    raise(unless: (days ?? []).allSatisfy { abs($0.weekNumber) <= weekLimit }, "a week number does not suit the rule")

    record = RuleRecord(frequency: "\(type)", interval: interval)
    if type != .daily, let days, !days.isEmpty {
      record.weekdays = days.map {
        .init(day: $0.dayOfTheWeek.rawValue, week: $0.weekNumber == 0 ? nil : $0.weekNumber)
      }
    }
    record.monthDays = part(monthDays, -31...31, suits: type == .monthly)
    record.months = part(months, 1...12, suits: type == .yearly)
    record.weeks = part(weeksOfTheYear, -53...53, suits: type == .yearly)
    record.yearDays = part(daysOfTheYear, -366...366, suits: type == .yearly)
    record.positions = part(setPositions, -366...366, suits: type != .daily)
    record.firstDay = type == .weekly && interval > 1 ? 2 : nil
    super.init(store: nil)
    recurrenceEnd = end
  }

  init(_ record: RuleRecord) {
    self.record = record
    super.init(store: nil)
  }

  open var frequency: EKRecurrenceFrequency { value(named: record.frequency, or: .daily) }
  open var interval: Int { record.interval ?? 1 }
  open var firstDayOfTheWeek: Int { record.firstDay ?? 0 }
  open var daysOfTheMonth: [NSNumber]? { record.monthDays?.map(NSNumber.init(value:)) }
  open var daysOfTheYear: [NSNumber]? { record.yearDays?.map(NSNumber.init(value:)) }
  open var weeksOfTheYear: [NSNumber]? { record.weeks?.map(NSNumber.init(value:)) }
  open var monthsOfTheYear: [NSNumber]? { record.months?.map(NSNumber.init(value:)) }
  open var setPositions: [NSNumber]? { record.positions?.map(NSNumber.init(value:)) }

  open var daysOfTheWeek: [EKRecurrenceDayOfWeek]? {
    record.weekdays?.map { EKRecurrenceDayOfWeek(EKWeekday(rawValue: $0.day) ?? .sunday, weekNumber: $0.week ?? 0) }
  }

  open var recurrenceEnd: EKRecurrenceEnd? {
    get { record.until == nil && record.count == nil ? nil : EKRecurrenceEnd(record.until?.date(), record.count ?? 0) }
    set {
      record.until = newValue?.endDate.map(Stamp.init(utc:))
      record.count = newValue?.occurrenceCount == 0 ? nil : newValue?.occurrenceCount
    }
  }
}
