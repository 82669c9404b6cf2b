// The conversions that uniffi.toml names, which the generated code calls.

import Foundation

extension Data {
  var integers: [Int64] {
    var integers = [Int64](repeating: 0, count: count / MemoryLayout<Int64>.size)
    _ = integers.withUnsafeMutableBufferPointer { copyBytes(to: $0) }
    return integers
  }
}

extension PackedCalls {
  var unpacked: [Call] {
    (0..<numbers.count / 3).map { place in
      let caller = Int(numbers[3 * place])
      return Call(
        index: after + UInt64(place) + 1,
        caller: caller < 0 ? nil : ids[caller],
        receiver: ids[Int(numbers[3 * place + 1])],
        roundStart: numbers[3 * place + 2] == 1
      )
    }
  }
}

/// UniFFI wants both directions of a conversion, even for a type that crosses only one way.
func neverCrosses<T>(_ value: Any) -> T {
  preconditionFailure("a \(type(of: value)) never crosses this way")
}
