// Times the Kotlin package for `cargo xtask bench`. src/worker.rs describes the requests.

import evenhand.CallCircle
import evenhand.CallFormat
import evenhand.Dice
import evenhand.DiceStream
import evenhand.Session
import evenhand.roll
import java.io.File
import kotlin.system.measureNanoTime

const val BATCH = 1000
const val WARM_UP_BATCH = 100
const val WARM_UP_NANOSECONDS = 2_000_000_000

fun singly(work: () -> Any?) = { times: Int -> repeat(times) { work() } }

fun inBatches(work: (Int) -> Any) = { times: Int ->
    for (left in times downTo 1 step BATCH) work(minOf(left, BATCH))
}

/** A job of src/features.rs, on the text of a file. */
fun job(name: String, path: String): (Int) -> Unit {
    val text = File(path).readText()
    return when (name) {
        "rule" -> singly { roll(text, "table").text }
        "chance" -> singly { Dice(text).use { it.odds() }.use { it.atLeast(2) } }
        else -> error("there is no job $name")
    }
}

/** The JVM compiles only what has run for a while. */
fun warmedUp(work: (Int) -> Unit) = work.also {
    val end = System.nanoTime() + WARM_UP_NANOSECONDS
    while (System.nanoTime() < end) work(WARM_UP_BATCH)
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
    val prepared = mutableMapOf<List<String>, (Int) -> Unit>()
    for (request in generateSequence(::readlnOrNull)) {
        val words = request.split('\t')
        val name = words.drop(1)
        val work =
            prepared.getOrPut(name) {
                warmedUp(works[name[0]] ?: job(name[1], name[2]))
            }
        println(measureNanoTime { work(words[0].toInt()) })
    }
}
