// Times the Swift package for `cargo xtask bench`. src/worker.rs describes the requests.

import Evenhand
import Foundation

typealias Work = (_ times: Int) throws -> Void

func singly<T>(_ work: @escaping () throws -> T) -> Work {
  { times in for _ in 0..<times { _ = try work() } }
}

func inBatches<T>(of batch: Int = 1000, _ work: @escaping (Int) throws -> T) -> Work {
  { times in for left in stride(from: times, to: 0, by: -batch) { _ = try work(min(left, batch)) } }
}

let players = (0..<12).map { "player \($0)" }
let circle = try CallCircle(session: Session(players: players, format: .relay, seed: 7))
let (dice, stream) = try (Dice(notation: "4d6kh3"), DiceStream(seed: "table"))
let works = [
  "call": singly { try circle.nextCall() },
  "calls": inBatches { try circle.nextCalls(count: $0) },
  "roll": singly { try dice.roll(stream: stream) },
  "total": singly { try dice.total(stream: stream) },
  "totals": inBatches { try dice.totals(stream: stream, count: $0) },
]

while let request = readLine()?.split(separator: "\t") {
  let (times, work) = (Int(request[0])!, works[String(request[1])]!)
  let start = DispatchTime.now().uptimeNanoseconds
  try work(times)
  let nanoseconds = DispatchTime.now().uptimeNanoseconds - start
  // `print` would hold the answer in a buffer.
  FileHandle.standardOutput.write(Data("\(nanoseconds)\n".utf8))
}
