import Foundation

// The format of the data file, described in docs/contributing/helper.md.

struct Database: Codable {
  var permissions: [String: String]?
  var gui: Bool?
  var host: String?
  var prompts: Int?
  var quirks: Quirks?
  var sources: [SourceRecord]
  var calendars: [CalendarRecord]
  var events: [Item]
  var reminders: [Item]

  static let initial = Database(
    sources: [
      SourceRecord(id: "icloud-events", title: "iCloud", holds: ["events"]),
      SourceRecord(id: "icloud-reminders", title: "iCloud", holds: ["reminders"]),
    ],
    calendars: [
      CalendarRecord(id: "calendar", title: "Calendar", source: "icloud-events", holds: ["events"], color: "#1BADF8"),
      CalendarRecord(
        id: "reminders", title: "Reminders", source: "icloud-reminders", holds: ["reminders"], color: "#007AFF"),
    ],
    events: [], reminders: [])

  func calendar(_ id: String?) -> CalendarRecord? { calendars.first { $0.id == id } }
}

struct Quirks: Codable {
  var readDelayMs: Int?
  var commitDelayMs: Int?
  var fetchFails: Bool?
  var commitFails: Bool?
  var ignoresWrites: Bool?
  var dropsAlarms: Bool?
  var staleStatus: Bool?
  var keepsExceptions: Bool?
  var occurrenceDateMoves: Bool?
}

struct SourceRecord: Codable {
  var id: String
  var title: String
  var holds: [String]
  var type: String?
  var fixedCalendars: Bool?
}

struct CalendarRecord: Codable, Equatable {
  var id: String
  var title: String
  var source: String
  var holds: [String]
  var color: String?
  var isDefault: Bool?
  var readOnly: Bool?
  var immutable: Bool?
  var subscribed: Bool?
  var birthdays: Bool?
  var shared: Bool?
  var availabilities: [String]?
  var maxAlarms: Int?
  var defaultAlarms: [AlarmRecord]?
  var defaultAllDayAlarms: [AlarmRecord]?

  var isWritable: Bool { readOnly != true && subscribed != true && birthdays != true }

  func defaults(allDay: Bool) -> [AlarmRecord]? { allDay ? defaultAllDayAlarms : defaultAlarms }
}

struct PlaceRecord: Codable, Equatable {
  var title: String?
  var latitude: Double?
  var longitude: Double?
  var radius: Double?
}

struct AlarmRecord: Codable, Equatable {
  var offset: Double?
  var at: Stamp?
  var place: PlaceRecord?
  var proximity: String?
  var sound: String?
  var email: String?
}

struct RuleRecord: Codable, Equatable {
  struct Weekday: Codable, Equatable {
    var day: Int
    var week: Int?
  }

  var frequency: String
  var interval: Int?
  var until: Stamp?
  var count: Int?
  var weekdays: [Weekday]?
  var monthDays: [Int]?
  var months: [Int]?
  var weeks: [Int]?
  var yearDays: [Int]?
  var positions: [Int]?
  var firstDay: Int?
}

struct PersonRecord: Codable, Equatable {
  var url: String?
  var name: String?
  var status: String?
  var role: String?
  var type: String?
  var isCurrentUser: Bool?
}

/// A reminder, an event, a series, or an edited occurrence of one.
struct Item: Codable, Equatable {
  var id: String
  var calendar: String
  var title: String?
  var notes: String?
  var url: String?
  var location: String?
  var timeZone: String?
  var start: Stamp?
  var alarms: [AlarmRecord]?
  var rules: [RuleRecord]?
  var created: Stamp?
  var modified: Stamp?
  /// Stands for what EventKit cannot see, such as attachments. It lasts as long as the item does.
  var unseen: String?

  var due: Stamp?
  var dueHasWeekOfYear: Bool?
  var priority: Int?
  var completed: Bool?
  var completedAt: Stamp?
  /// The reminder whose subtask this is, which EventKit does not show.
  var parent: String?

  /// The iCalendar UID, if it is not `id`. Copies of one event in several calendars share it.
  var uid: String?
  var end: Stamp?
  var place: PlaceRecord?
  var availability: String?
  var status: String?
  var attendees: [PersonRecord]?
  var organizer: PersonRecord?
  var excluded: [Stamp]?
  var series: String?
  var occurrence: Stamp?

  var zone: TimeZone { timeZone.flatMap(TimeZone.init(identifier:)) ?? .current }
  var repeats: Bool { rules?.isEmpty == false }
  var isAllDay: Bool { (due ?? start)?.isDay == true }
  var externalId: String { "external-" + (uid ?? series ?? id) }

  /// What follows the account in an event's identifier.
  var idInAccount: String { uid.map { $0 + id.dropFirst((series ?? id).count) } ?? id }

  /// An all-day series' end is kept as 23:59:59 UTC of its last day.
  mutating func roundRuleEnds() {
    guard isAllDay else { return }
    for (index, rule) in (rules ?? []).enumerated() {
      guard let until = rule.until, until.utcDayEnded == nil else { continue }
      let day = Stamp(wall: until.wall(in: zone)).day
      rules?[index].until = Stamp(utc: Stamp(day: day + 1).date() - 1)
    }
  }

  /// A save writes only the fields that differ from what was fetched. Times are left to the caller.
  mutating func take(changesFrom old: Item, to new: Item) {
    func take<Value: Equatable>(_ field: WritableKeyPath<Item, Value>) {
      if old[keyPath: field] != new[keyPath: field] { self[keyPath: field] = new[keyPath: field] }
    }
    for field in [\Item.title, \.notes, \.url, \.location, \.timeZone, \.availability] { take(field) }
    for field in [\Item.due, \.completedAt] { take(field) }
    take(\.calendar)
    take(\.alarms)
    take(\.rules)
    take(\.place)
    take(\.priority)
    take(\.completed)
    modified = Stamp(utc: Date())
  }
}
