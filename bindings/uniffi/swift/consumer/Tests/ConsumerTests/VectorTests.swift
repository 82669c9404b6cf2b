// Runs files in the shapes that conformance/README.md describes.

import Evenhand
import Foundation
import XCTest

private let notCases = ["format", "about", "flags"]

/// The caller's stream, shuffle and bag are not in this API. Every circle is made of them.
private let innerLayers = ["prng", "shuffle", "bags", "secondStreams"]

/// A JSON object whose fields are read by name, as the type that they are compared with.
private struct Fields: Decodable {
  struct Key: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }
    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
  }

  let container: KeyedDecodingContainer<Key>

  init(from decoder: Decoder) throws { container = try decoder.container(keyedBy: Key.self) }

  var names: [String] { container.allKeys.map(\.stringValue).sorted() }

  func has(_ name: String) -> Bool { container.contains(Key(stringValue: name)) }

  func get<T: Decodable>(_ name: String, as type: T.Type = T.self) throws -> T {
    try container.decode(type, forKey: Key(stringValue: name))
  }

  func optional<T: Decodable>(_ name: String, as type: T.Type = T.self) throws -> T? {
    try container.decodeIfPresent(type, forKey: Key(stringValue: name))
  }

  func list(_ name: String) throws -> [Fields] { try optional(name) ?? [] }
  func dice() throws -> Dice { try Dice(notation: get("notation")) }
  func stream() throws -> DiceStream { try DiceStream(seed: get("seed")) }

  func players() throws -> [String] {
    try (try? get("players")) ?? (0..<get("players", as: Int.self)).map { "p\($0)" }
  }

  /// Throws unless the field holds `actual`. A field that is left out stands for `usual`.
  func expect<T: Decodable & Equatable>(_ name: String, _ actual: T, usual: T? = nil) throws {
    let expected = try optional(name) ?? usual
    try require(expected == actual, "\(name) is \(actual), not \(String(describing: expected))")
  }
}

private struct Difference: Error {
  let text: String
}

private func require(_ holds: Bool, _ text: String) throws {
  if !holds { throw Difference(text: text) }
}

final class VectorTests: XCTestCase {
  func testEveryFile() throws {
    let files = try FileManager.default.contentsOfDirectory(atPath: "vectors").sorted()
    XCTAssertFalse(files.isEmpty)
    for file in files {
      let text = try Data(contentsOf: URL(fileURLWithPath: "vectors/\(file)"))
      let all = try cases(in: JSONDecoder().decode(Fields.self, from: text))
      let outer = all.filter { !innerLayers.contains($0.section) }
      let inner = all.count - outer.count
      XCTAssertFalse(outer.isEmpty, file)
      print("\(file): \(outer.count) cases to run, \(inner) of inner layers left out")
      for (place, (section, fields)) in outer.enumerated() {
        let id = try fields.optional("id") ?? "\(place)"
        XCTAssertNoThrow(try check(fields, as: section), "\(file), \(section), \(id)")
      }
    }
  }
}

private func cases(in group: Fields) throws -> [(section: String, fields: Fields)] {
  try group.names.filter { !notCases.contains($0) }.flatMap { section in
    switch section {
    case "notation":
      try cases(in: group.get(section))
    case "everyday":
      try cases(in: group.get(section)).map { ("everyday.\($0)", $1) }
    case "cases":
      try group.get(section, as: [String: Fields].self).map {
        (String($0.prefix { $0 != "_" }), $1)
      }
    default:
      try ((try? group.list(section)) ?? [group.get(section)]).map { (section, $0) }
    }
  }
}

private func check(_ fields: Fields, as section: String) throws {
  let read = { try Dice(notation: fields.get("text"), strict: !section.hasPrefix("everyday.")) }
  switch section.split(separator: ".").last {
  case "random": try checkStream(fields)
  case "reads": try fields.expect("written", read().description)
  case "refuses": try checkRefusal(fields, read)
  case "rolls": try checkRolls(fields)
  case "set", "sets": try checkSet(fields)
  case "held", "holds": try checkHold(fields)
  case "odds", "exactOdds": try checkOdds(fields)
  case "sequence", "circles": try checkCircle(fields)
  default: throw Difference(text: "this section is unknown")
  }
}

private func checkStream(_ fields: Fields) throws {
  let bounds = try fields.list("below").map { ($0, "values", try $0.get("n", as: Int64.self)) }
  for (owner, name, bound) in bounds + [(fields, "uint32", 1 << 32)] {
    let (stream, picks) = try (fields.stream(), owner.get(name, as: [Int64].self))
    try owner.expect(name, picks.map { _ in try stream.pick(below: bound) })
  }
}

private func checkRefusal(_ fields: Fields, _ read: () throws -> Dice) throws {
  do {
    throw Difference(text: "it reads as \(try read())")
  } catch EvenhandError.notation(let refusal) {
    try fields.expect("problem", refusal.problem)
    try fields.expect("part", refusal.part)
  }
}

private func checkRolls(_ fields: Fields) throws {
  try checkRoll(fields, roll(notation: fields.get("notation"), seed: fields.get("seed")))
  try fields.expect("total", fields.dice().total(stream: fields.stream()))
  try fields.expect("total", fields.dice().totals(stream: fields.stream(), count: 1)[0])
}

/// Compares the fields that the case has.
private func checkRoll(_ fields: Fields, _ roll: Roll) throws {
  try fields.expect("faces", roll.faces)
  try fields.expect("total", roll.total, usual: roll.total)
  let terms = try fields.list("terms").map {
    try Term(label: $0.get("label"), total: $0.get("total"))
  }
  try require(!fields.has("terms") || terms == roll.terms, "the terms are \(roll.terms)")
  for (place, die) in try fields.list("dice").enumerated() {
    let thrown = roll.dice[place]
    try die.expect("face", thrown.face)
    try die.expect("die", thrown.die)
    try die.expect("status", "\(thrown.status)")
    try die.expect("exploded", thrown.exploded)
    try die.expect("group", thrown.kind, usual: 0)
    try die.expect("label", thrown.side?.text ?? "", usual: "")
    try die.expect("value", thrown.worth, usual: thrown.face)
    try die.expect("counts", thrown.score, usual: 0)
    try die.expect("critical", thrown.mark.map { "\($0)" } ?? "", usual: "")
  }
}

private func checkSet(_ fields: Fields) throws {
  let (expected, rolls) = try (fields.list("rolls"), fields.dice().rollSet(stream: fields.stream()))
  try require(expected.count == rolls.count, "there are \(rolls.count) rolls")
  for (one, roll) in zip(expected, rolls) { try checkRoll(one, roll) }
}

private func checkHold(_ fields: Fields) throws {
  let (first, second): (Fields, Fields) = try (fields.get("first"), fields.get("second"))
  let roll = try fields.dice().roll(stream: first.stream())
  try checkRoll(first, roll)
  let held = try zip(roll.faces, fields.get("held", as: [Bool].self)).map { $1 ? $0 : nil }
  try checkRoll(second, fields.dice().reroll(stream: second.stream(), held: held))
}

/// Swift has no big integers, so counts too are compared as doubles.
private func checkOdds(_ fields: Fields) throws {
  let odds = try fields.dice().odds()
  let summary = try odds.summary()
  try fields.expect("min", summary.min)
  try fields.expect("max", summary.max)
  let outcomes = try fields.optional("outcomes", as: String.self).flatMap(Double.init)
  let counts = try fields.optional("counts", as: [String].self)
  let expected = try counts?.map { Double($0)! / outcomes! } ?? fields.get("probabilities")
  for (place, total) in (summary.min...summary.max).enumerated() {
    let chance = try odds.exactly(total: total)
    let isClose = abs(chance.probability - expected[place]) <= expected[place] * 1e-11
    try require(isClose, "\(total) has \(chance), not \(expected[place])")
  }
}

private func checkCircle(_ fields: Fields) throws {
  let formats: [String: CallFormat] = ["relay": .relay, "call": .call, "free": .free]
  let session = try Session(
    players: fields.players(),
    format: XCTUnwrap(formats[fields.optional("format") ?? "relay"]),
    seed: fields.get("seed"),
    callsPerCaller: fields.optional("callsPerCaller"),
    changes: fields.list("changes").map {
      try RosterChange(after: $0.get("after"), players: $0.players())
    }
  )
  let expected = try fields.list("calls")
  let circle = try CallCircle(session: session, index: (fields.optional("from") ?? 1) - 1)
  let calls = try circle.nextCalls(count: fields.optional("count") ?? expected.count)
  try require(expected.count == calls.count, "there are \(calls.count) calls")
  for (one, call) in zip(expected, calls) {
    try one.expect("index", call.index)
    try one.expect("caller", call.caller ?? "", usual: "")
    try one.expect("receiver", call.receiver)
    try one.expect("roundStart", call.roundStart, usual: call.roundStart)
  }
}
