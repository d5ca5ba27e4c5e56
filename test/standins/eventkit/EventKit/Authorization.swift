import Foundation

public typealias EKEventStoreRequestAccessCompletionHandler = @Sendable (Bool, (any Error)?) -> Void

private let lock = NSLock()
private var grantedHere = Set<EKEntityType>()
private var firstStatus: [EKEntityType: EKAuthorizationStatus] = [:]

/// A bundle that is responsible for itself, as the stand-in `codesign` describes it.
private struct Client: Decodable {
  let identifier: String
  let hash: String
  /// The kinds of data for which it has the usage description, and the entitlement if it is hardened.
  let mayAskFor: [String]

  static let executable = ProcessInfo.processInfo.environment["STANDIN_EXECUTABLE"] ?? ""
  static let current: Client? = {
    guard ProcessInfo.processInfo.environment["STANDIN_DISCLAIMED"] == String(getpid()) else { return nil }
    let contents = URL(fileURLWithPath: executable).deletingLastPathComponent().deletingLastPathComponent()
    let signature = FileManager.default.contents(atPath: contents.path + "/_CodeSignature/standin.json")
    return signature.map { try! JSONDecoder().decode(Client.self, from: $0) }
  }()

  /// A grant holds only for the code and the place that it was given to.
  var grant: String { "granted to \(hash) at \(Self.executable)" }
}

extension Database {
  /// A bundle's own answers are under `<kind> <identifier>`. Until it has one, `<kind> prompt` says what the user does.
  func permission(_ type: EKEntityType) -> String {
    guard let client = Client.current else { return permissions?[type.key] ?? "granted" }
    guard client.mayAskFor.contains(type.key) else { return "cannotAsk" }
    guard let stored = permissions?["\(type.key) \(client.identifier)"] else {
      return permissions?["\(type.key) prompt"] ?? "willGrant"
    }
    return stored == client.grant ? "granted" : stored.hasPrefix("granted") ? "stale" : stored
  }

  fileprivate mutating func setPermission(_ type: EKEntityType, to outcome: String) {
    guard let client = Client.current else {
      permissions?[type.key] = outcome
      return
    }
    permissions = permissions ?? [:]
    permissions?["\(type.key) \(client.identifier)"] = outcome == "granted" ? client.grant : outcome
  }
}

extension EKEventStore {
  /// A process keeps the first status that it saw, except for a grant that it asked for itself.
  public class func authorizationStatus(for entityType: EKEntityType) -> EKAuthorizationStatus {
    let data = DataFile.shared.read().data
    return lock.withLock {
      if grantedHere.contains(entityType), data.quirks?.staleStatus != true { return .fullAccess }
      let first = firstStatus[entityType] ?? status(of: data.permission(entityType))
      firstStatus[entityType] = first
      return first
    }
  }

  private class func status(of permission: String) -> EKAuthorizationStatus {
    switch permission {
    case "granted", "stale": return .fullAccess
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
        try? DataFile.shared.change { $0.setPermission(type, to: outcome) }
      }
      if state == "willGrant" { lock.withLock { _ = grantedHere.insert(type) } }
      completion(state == "willGrant" || state == "granted", nil)
    }
  }
}
