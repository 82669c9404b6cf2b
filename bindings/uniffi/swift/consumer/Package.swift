// swift-tools-version: 6.0

// `cargo xtask swift` copies this beside the unpacked package, and writes the program's source.

import PackageDescription

let evenhand = Target.Dependency.product(name: "Evenhand", package: "Evenhand")

let package = Package(
  name: "Consumer",
  platforms: [.macOS(.v13)],
  dependencies: [.package(path: "../Evenhand")],
  targets: [
    .executableTarget(name: "Program", dependencies: [evenhand]),
    .testTarget(name: "ConsumerTests", dependencies: [evenhand]),
  ]
)
