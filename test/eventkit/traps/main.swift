// Uses the stand-in carelessly, in the one way that its argument names. The data is planted by standin.test.ts.
import EventKit
import Foundation

let store = EKEventStore()
let day: TimeInterval = 86_400
let march = Date(timeIntervalSince1970: 1_803_859_200)

func events(days: Double, in calendars: [EKCalendar]? = nil) -> [EKEvent] {
  store.events(matching: store.predicateForEvents(withStart: march, end: march + days * day, calendars: calendars))
    .sorted { $0.startDate < $1.startDate }
}

func series() -> EKEvent { store.event(withIdentifier: "icloud-events:s")! }

func reminder() -> EKReminder { store.calendarItem(withIdentifier: "r") as! EKReminder }

func code(_ work: () throws -> Void) -> Int {
  do { try work() } catch { return (error as NSError).code }
  return 0
}

switch CommandLine.arguments[1] {
case "longQuery":
  print(events(days: 3650).count)
case "noCalendarsMeansAll":
  print(events(days: 6, in: []).count)
case "idGivesFirstOccurrence":
  print(store.event(withIdentifier: events(days: 20)[2].eventIdentifier)?.startDate == march + 9 * 3600)
case "detaching", "misfire":
  let second = events(days: 20)[1]
  second.location = "Own room"
  try store.save(second, span: .thisEvent, commit: true)
  let detached = events(days: 20)[1]
  if CommandLine.arguments[1] == "detaching" {
    print(detached.eventIdentifier ?? "", detached.hasRecurrenceRules)
    break
  }
  detached.title = "Later"
  try store.save(detached, span: .futureEvents, commit: true)
  print(events(days: 20)[2].location ?? "")
case "deletedFirst":
  for _ in 1...2 { try store.remove(series(), span: .thisEvent, commit: true) }
  print(series().refresh(), events(days: 27).count)
case "zoneAfterAllDay":
  let event = EKEvent(eventStore: store)
  event.isAllDay = true
  event.timeZone = .gmt
  print(event.isAllDay)
case "midnightEnd":
  let midnight = march + 5 * 3600
  var event = EKEvent(eventStore: store)
  event.calendar = store.defaultCalendarForNewEvents
  var lengths: [Int] = []
  for _ in 1...2 {
    (event.isAllDay, event.startDate, event.endDate) = (true, midnight, midnight + day)
    try store.save(event, span: .thisEvent, commit: true)
    event = store.event(withIdentifier: event.eventIdentifier)!
    lengths.append(Int(event.endDate.timeIntervalSince(event.startDate)))
  }
  print(lengths[0], lengths[1])
case "unchangedSave":
  print((try? store.save(series(), span: .futureEvents, commit: true)) == nil)
case "floatingStaysFloating":
  let item = reminder()
  item.dueDateComponents = DateComponents(timeZone: .gmt, year: 2027, month: 3, day: 1, hour: 9)
  print(item.dueDateComponents?.timeZone == nil)
case "dayStartMakesDayDue":
  let item = reminder()
  item.startDateComponents = DateComponents(year: 2027, month: 3, day: 1)
  print(item.dueDateComponents?.hour == nil)
case "failedCommitStaysPending":
  let item = reminder()
  item.calendar = store.calendar(withIdentifier: "shared")
  let codes = [code { try store.save(item, commit: true) }, code { try store.commit() }]
  store.reset()
  print(codes[0], codes[1], code { try store.commit() })
case "wrongAccount":
  let list = EKCalendar(for: .reminder, eventStore: store)
  list.source = store.sources.first { $0.title == "iCloud" }
  print(code { try store.saveCalendar(list, commit: true) })
case "staleWithoutRunLoop":
  let other = EKEventStore()
  try other.remove(other.calendarItem(withIdentifier: "r") as! EKReminder, commit: true)
  store.reset()
  print(reminder().title ?? "")
case "eleventhStore":
  print((1...10).map { _ in EKEventStore() }[9].sources.count)

case "zeroInterval":
  _ = EKRecurrenceRule(recurrenceWith: .daily, interval: 0, end: nil)
case "zeroCount":
  _ = EKRecurrenceEnd(occurrenceCount: 0)
case "weekNumberInWeekly":
  _ = EKRecurrenceRule(
    recurrenceWith: .weekly, interval: 1, daysOfTheWeek: [EKRecurrenceDayOfWeek(.monday, weekNumber: 1)],
    daysOfTheMonth: nil, monthsOfTheYear: nil, weeksOfTheYear: nil, daysOfTheYear: nil, setPositions: nil, end: nil)
case "buddhistDue":
  reminder().dueDateComponents = DateComponents(calendar: Calendar(identifier: .buddhist), year: 2570, month: 1, day: 1)
case "reminderIdAsEvent":
  _ = store.event(withIdentifier: "r")
case "afterReset":
  let item = reminder()
  store.reset()
  _ = item.title
case "otherStore":
  try EKEventStore().save(reminder(), commit: true)
case "foreignPredicate":
  _ = store.events(matching: NSPredicate(value: true))
default:
  exit(2)
}
