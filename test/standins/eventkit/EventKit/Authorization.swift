import Foundation

public typealias EKEventStoreRequestAccessCompletionHandler = @Sendable (Bool, (any Error)?) -> Void

private let lock = NSLock()
private var grantedHere = Set<EKEntityType>()

extension Database {
  func permission(_ type: EKEntityType) -> String { permissions?[type.key] ?? "granted" }
}

extension EKEventStore {
  public class func authorizationStatus(for entityType: EKEntityType) -> EKAuthorizationStatus {
    let data = DataFile.shared.read().data
    switch data.permission(entityType) {
    case "granted":
      let isStale = data.quirks?.staleStatus == true && lock.withLock { grantedHere.contains(entityType) }
      return isStale ? .notDetermined : .fullAccess
    case "denied": return .denied
    case "restricted": return .restricted
    case "writeOnly": return .writeOnly
    case "willGrant", "willRefuse", "cannotAsk", "deniesUnasked", "neverAnswered": return .notDetermined
    case let other: fatalError("The stand-in's data has \"\(other)\", which is no permission.")
    }
  }

  public func requestFullAccessToEvents(completion: @escaping EKEventStoreRequestAccessCompletionHandler) {
    request(.event, completion)
  }

  public func requestFullAccessToReminders(completion: @escaping EKEventStoreRequestAccessCompletionHandler) {
    request(.reminder, completion)
  }

  private func request(_ type: EKEntityType, _ completion: @escaping EKEventStoreRequestAccessCompletionHandler) {
    DispatchQueue.global().async {
      let data = DataFile.shared.read().data
      let state = data.permission(type)
      if ["willGrant", "willRefuse", "neverAnswered", "writeOnly"].contains(state) {
        try? DataFile.shared.change { $0.prompts = ($0.prompts ?? 0) + 1 }
        if data.gui == false || state == "neverAnswered" { return }
        if state != "willGrant" { pause(milliseconds: 600) }
      }
      if let outcome = ["willGrant": "granted", "willRefuse": "denied", "deniesUnasked": "denied"][state] {
        try? DataFile.shared.change { $0.permissions?[type.key] = outcome }
      }
      if state == "willGrant" { lock.withLock { _ = grantedHere.insert(type) } }
      completion(state == "willGrant" || state == "granted", nil)
    }
  }
}
