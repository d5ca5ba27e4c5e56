import Foundation

public enum EKAuthorizationStatus: Int, Sendable { case notDetermined, restricted, denied, fullAccess, writeOnly }

public enum EKEntityType: UInt, Sendable { case event, reminder }

public enum EKSpan: Int, Sendable { case thisEvent, futureEvents }

public enum EKSourceType: Int, Sendable { case local, exchange, calDAV, mobileMe, subscribed, birthdays }

public enum EKCalendarType: Int, Sendable { case local, calDAV, exchange, subscription, birthday }

public enum EKEventAvailability: Int, Sendable {
  case notSupported = -1
  case busy, free, tentative, unavailable
}

public enum EKEventStatus: Int, Sendable { case none, confirmed, tentative, canceled }

public enum EKAlarmProximity: Int, Sendable { case none, enter, leave }

public enum EKAlarmType: Int, Sendable { case display, audio, procedure, email }

public enum EKRecurrenceFrequency: Int, Sendable { case daily, weekly, monthly, yearly }

@frozen public enum EKWeekday: Int, Sendable {
  case sunday = 1
  case monday, tuesday, wednesday, thursday, friday, saturday
}

public enum EKParticipantStatus: Int, Sendable {
  case unknown, pending, accepted, declined, tentative, delegated, completed, inProcess
}

public enum EKParticipantRole: Int, Sendable { case unknown, required, optional, chair, nonParticipant }

public enum EKParticipantType: Int, Sendable { case unknown, person, room, resource, group }

public struct EKEntityMask: OptionSet, Sendable {
  public let rawValue: UInt
  public init(rawValue: UInt) { self.rawValue = rawValue }
  public static let event = Self(rawValue: 1)
  public static let reminder = Self(rawValue: 2)
}

public struct EKCalendarEventAvailabilityMask: OptionSet, Sendable {
  public let rawValue: UInt
  public init(rawValue: UInt) { self.rawValue = rawValue }
  public static let busy = Self(rawValue: 1)
  public static let free = Self(rawValue: 2)
  public static let tentative = Self(rawValue: 4)
  public static let unavailable = Self(rawValue: 8)
}

public let EKErrorDomain = "EKErrorDomain"

/// The data file spells an enum's value as its case name.
func value<Enum: RawRepresentable>(named name: String?, or fallback: Enum) -> Enum where Enum.RawValue == Int {
  guard let name else { return fallback }
  guard let found = (0...7).lazy.compactMap(Enum.init).first(where: { "\($0)" == name }) else {
    fatalError("The stand-in's data has \"\(name)\", which is no \(Enum.self).")
  }
  return found
}

/// Like the real ones, its description names the calendar.
func refusal(_ code: Int, domain: String = EKErrorDomain, about name: String = "") -> NSError {
  NSError(domain: domain, code: code, userInfo: [NSLocalizedDescriptionKey: "Could not save to \(name)."])
}

/// Where the real framework raises an Objective-C exception, which Swift cannot catch.
func raise(unless condition: Bool, _ reason: String) {
  if !condition { fatalError("NSInvalidArgumentException: \(reason)") }
}
