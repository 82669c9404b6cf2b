// The conversions that uniffi.toml names, which the generated code calls.

import Foundation

extension Data {
  var integers: [Int64] {
    var integers = [Int64](repeating: 0, count: count / MemoryLayout<Int64>.size)
    _ = integers.withUnsafeMutableBufferPointer { copyBytes(to: $0) }
    return integers
  }
}
