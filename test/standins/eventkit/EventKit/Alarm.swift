import CoreLocation
import Foundation

open class EKStructuredLocation: EKObject {
  open var title: String?
  open var geoLocation: CLLocation?
  open var radius: Double

  public convenience init(title: String) { self.init(PlaceRecord(title: title)) }

  init(_ record: PlaceRecord) {
    title = record.title
    geoLocation = record.latitude.map { CLLocation(latitude: $0, longitude: record.longitude ?? 0) }
    radius = record.radius ?? 0
    super.init(store: nil)
  }

  var record: PlaceRecord {
    let point = geoLocation?.coordinate
    return PlaceRecord(
      title: title, latitude: point?.latitude, longitude: point?.longitude, radius: radius == 0 ? nil : radius)
  }
}

/// Editing one that an item already has changes nothing: it must be removed, and a new one added.
open class EKAlarm: EKObject {
  var record: AlarmRecord

  public convenience init(absoluteDate date: Date) { self.init(AlarmRecord(at: Stamp(utc: date))) }

  public convenience init(relativeOffset offset: TimeInterval) { self.init(AlarmRecord(offset: offset)) }

  init(_ record: AlarmRecord) {
    self.record = record
    super.init(store: nil)
  }

  open var type: EKAlarmType { record.email != nil ? .email : record.sound != nil ? .audio : .display }

  open var relativeOffset: TimeInterval {
    get { record.offset ?? 0 }
    set { (record.offset, record.at) = (newValue, nil) }
  }

  open var absoluteDate: Date? {
    get { record.at?.date() }
    set { (record.offset, record.at) = (nil, newValue.map(Stamp.init(utc:))) }
  }

  open var structuredLocation: EKStructuredLocation? {
    get { record.place.map { EKStructuredLocation($0) } }
    set { record.place = newValue?.record }
  }

  open var proximity: EKAlarmProximity {
    get { value(named: record.proximity, or: EKAlarmProximity.none) }
    set { record.proximity = "\(newValue)" }
  }

  open var emailAddress: String? {
    get { record.email }
    set { (record.email, record.sound) = (newValue, nil) }
  }

  open var soundName: String? {
    get { record.sound }
    set { (record.email, record.sound) = (nil, newValue) }
  }
}
