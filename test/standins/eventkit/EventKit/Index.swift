/// Items by their identifiers, so that a lookup costs the same however much is stored.
final class Index {
  private let data: Database

  init(_ data: Database) { self.data = data }

  lazy var reminders = Dictionary(data.reminders.map { ($0.id, $0) }) { first, _ in first }
  lazy var events = Dictionary(data.events.map { ($0.id, $0) }) { first, _ in first }
  lazy var eventsByIdInAccount = Dictionary(grouping: data.events, by: \.idInAccount)
  lazy var eventsByExternalId = Dictionary(grouping: data.events, by: \.externalId)
}
