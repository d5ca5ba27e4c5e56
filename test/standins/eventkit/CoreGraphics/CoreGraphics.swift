import Foundation

public class CFString {}

public class CFDictionary {}

public enum CGColorRenderingIntent: Int32 {
  case defaultIntent, absoluteColorimetric, relativeColorimetric, perceptual, saturation
}

public class CGColorSpace {
  public static let sRGB = CFString()

  public init?(name: CFString) {}
}

public class CGColor {
  public let components: [CGFloat]?
  public var numberOfComponents: Int { components?.count ?? 0 }
  public var alpha: CGFloat { components?.last ?? 1 }

  public init(srgbRed red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {
    components = [red, green, blue, alpha]
  }

  public init(gray: CGFloat, alpha: CGFloat) { components = [gray, alpha] }

  public func converted(to space: CGColorSpace, intent: CGColorRenderingIntent, options: CFDictionary?) -> CGColor? {
    guard let parts = components, parts.count == 2 else { return self }
    return CGColor(srgbRed: parts[0], green: parts[0], blue: parts[0], alpha: parts[1])
  }
}

public func CGSessionCopyCurrentDictionary() -> CFDictionary? {
  struct Session: Decodable { let gui: Bool? }
  let data = ProcessInfo.processInfo.environment["EVENTKIT_STANDIN_DATA"].flatMap(FileManager.default.contents)
  return data.flatMap { try? JSONDecoder().decode(Session.self, from: $0) }?.gui == false ? nil : CFDictionary()
}
