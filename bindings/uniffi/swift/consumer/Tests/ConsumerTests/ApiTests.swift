// What is Swift's own: its errors, indexes, numbers and tasks. The Kotlin tests cover the rest of
// the crate that both share.

import Evenhand
import Foundation
import XCTest

private let four = Session(players: ["A", "B", "C", "D"], format: .relay, seed: 7)

private func refusal(_ work: @autoclosure () throws -> Any) throws -> EvenhandError {
  guard case .failure(let error) = Result(catching: work) else { return try XCTUnwrap(nil) }
  return try XCTUnwrap(error as? EvenhandError)
}

final class ApiTests: XCTestCase {
  func testASpanIndexesTheString() throws {
    let text = "1d6[👩‍👩‍👧e\u{301}]+2d0"
    guard case .notation(let refused) = try refusal(Dice(notation: text)) else { return XCTFail() }
    XCTAssertEqual(refused.problem, "sides")
    XCTAssertEqual(refused.span(in: text).map { text[$0] }, "d0")
    XCTAssertNil(refused.span(in: "1d6"))
  }

  func testAnErrorReadsAsItsMessage() throws {
    let error = try refusal(Dice(notation: "3w20"))
    XCTAssertEqual("\(error)", "“w20”: expected an operator, a modifier or the end")
    XCTAssertEqual(error.localizedDescription, "\(error)")
    XCTAssertEqual(error.recoverySuggestion, "dice are written with a d: `3d20`")
  }

  func testBadArgumentsAreThrownByCaseAndChangeNothing() throws {
    let (dice, stream) = try (Dice(notation: "2d6"), DiceStream(seed: "s"))
    let circle = try CallCircle(session: four)
    guard
      case .argument = try refusal(dice.totals(stream: stream, count: .min)),
      case .argument = try refusal(dice.totals(stream: stream, count: .max)),
      case .argument = try refusal(circle.nextCalls(count: .max)),
      case .hold = try refusal(dice.reroll(stream: stream, held: [7, nil])),
      case .odds = try refusal(Dice(notation: "10000d1000000").odds()),
      case .circle = try refusal(circle.setPlayers(players: ["A", "A"])),
      case .circle = try refusal(Session(players: [], format: .call, seed: .max).toJson())
    else { return XCTFail("an error is of another case") }
    XCTAssertEqual(try stream.save(), try DiceStream(seed: "s").save())
    XCTAssertEqual(try circle.session(), four)
  }

  func testApproximateOddsHaveNoFraction() throws {
    let odds = try Dice(notation: "10000d10").odds()
    XCTAssertFalse(try odds.summary().exact)
    XCTAssertNil(try odds.atLeast(total: 55_000).fraction)
  }

  func testABatchGivesWhatSingleRollsGive() throws {
    let dice = try Dice(notation: "3d6!-20")
    let (batched, single) = try (DiceStream(seed: "s"), DiceStream(seed: "s"))
    let totals = try (0..<500).map { _ in try dice.roll(stream: single).total }
    XCTAssertEqual(try dice.totals(stream: batched, count: 500), totals)
    XCTAssertEqual(try dice.totals(stream: batched, count: 0), [])
  }

  func testDiceAreEqualWhenWrittenAlike() throws {
    XCTAssertEqual(try Set(["4d6kh3", "4D6 dl1", "1d6"].map { try Dice(notation: $0) }).count, 2)
  }

  func testTasksThatShareACircleMakeEachCallOnce() async throws {
    let circle = try CallCircle(session: four)
    let calls = try await withThrowingTaskGroup(of: [Call].self) { tasks in
      for _ in 0..<100 { tasks.addTask { try circle.nextCalls(count: 20) } }
      return try await tasks.reduce([], +)
    }
    let expected = try CallCircle(session: four).nextCalls(count: 2000)
    XCTAssertEqual(calls.sorted { $0.index < $1.index }, expected)
  }
}
