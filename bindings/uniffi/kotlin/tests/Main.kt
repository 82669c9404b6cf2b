// A test runner small enough that the tests need no build tool.

import java.io.File
import kotlin.system.exitProcess

class Test(val name: String, val run: () -> Unit)

fun expect(expected: Any?, actual: Any?) =
    check(expected == actual) { "expected $expected, but got $actual" }

inline fun <reified T : Exception> refusal(work: () -> Any?): T {
    val outcome = runCatching(work)
    return outcome.exceptionOrNull() as? T ?: error("expected ${T::class}, but got $outcome")
}

fun main() {
    val vectors = File("vectors").listFiles()!!.sorted().flatMap(::vectorTests)
    val tests = vectors + apiTests + Test("the README's examples", ::runReadme)
    val failed =
        tests.count { test ->
            runCatching(test.run).onFailure { println("${test.name}: $it") }.isFailure
        }
    println("${tests.size - failed} passed, $failed failed")
    exitProcess(if (failed == 0) 0 else 1)
}
