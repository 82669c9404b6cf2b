import Foundation

extension EvenhandError: LocalizedError, CustomStringConvertible {
  /// The cause, in one line.
  public var description: String {
    switch self {
    case .notation(let refusal):
      refusal.message
    case .hold(let message), .odds(let message), .circle(let message), .argument(let message),
      .system(let message):
      message
    }
  }

  /// The cause, which `localizedDescription` gives too.
  public var errorDescription: String? { description }

  /// The hint of refused notation, where the intent is plain.
  public var recoverySuggestion: String? {
    if case .notation(let refusal) = self { refusal.hint } else { nil }
  }
}

extension NotationRefusal {
  /// Where the text at fault stands in the notation that was refused, or `nil` if `notation` is
  /// too short to be that. The range is empty where something is missing.
  public func span(in notation: String) -> Range<String.Index>? {
    Range(NSRange(start..<end), in: notation)
  }
}
