// swift-tools-version: 6.0

import Foundation
import PackageDescription

// The Rust library is the XCFramework beside this file if there is one, and otherwise the static
// library in lib/.
let folder = Context.packageDirectory
let framework = "EvenhandFFI.xcframework"
let hasFramework = FileManager.default.fileExists(atPath: "\(folder)/\(framework)")

let package = Package(
  name: "Evenhand",
  products: [.library(name: "Evenhand", targets: ["Evenhand"])],
  targets: [
    .target(
      name: "Evenhand",
      dependencies: ["EvenhandFFI"],
      linkerSettings: hasFramework
        ? [] : [.unsafeFlags(["-L\(folder)/lib"]), .linkedLibrary("evenhand_uniffi")]
    ),
    hasFramework
      ? .binaryTarget(name: "EvenhandFFI", path: framework) : .systemLibrary(name: "EvenhandFFI"),
  ]
)
