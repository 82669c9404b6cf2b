// Times the Kotlin package for `cargo xtask bench`. src/worker.rs describes the requests.

import evenhand.CallCircle
import evenhand.CallFormat
import evenhand.Dice
import evenhand.DiceStream
import evenhand.Session
import kotlin.system.measureNanoTime

const val BATCH = 1000
const val WARM_UP_NANOSECONDS = 2_000_000_000

fun singly(work: () -> Any?) = { times: Int -> repeat(times) { work() } }

fun inBatches(work: (Int) -> Any) = { times: Int ->
    for (left in times downTo 1 step BATCH) work(minOf(left, BATCH))
}

fun main() {
    val circle = CallCircle(Session(List(12) { "player $it" }, CallFormat.RELAY, seed = 7))
    val (dice, stream) = Dice("4d6kh3") to DiceStream("table")
    val works =
        mapOf(
            "call" to singly { circle.nextCall() },
            "calls" to inBatches { circle.nextCalls(it) },
            "roll" to singly { dice.roll(stream) },
            "total" to singly { dice.total(stream) },
            "totals" to inBatches { dice.totals(stream, it) },
        )
    val warmed = mutableSetOf<String>()
    for (request in generateSequence(::readlnOrNull)) {
        val (times, name) = request.split('\t')
        val work = works.getValue(name)
        // The JVM compiles only what has run for a while.
        if (warmed.add(name)) {
            val end = System.nanoTime() + WARM_UP_NANOSECONDS
            while (System.nanoTime() < end) work(BATCH)
        }
        println(measureNanoTime { work(times.toInt()) })
    }
}
