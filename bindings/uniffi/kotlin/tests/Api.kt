// What the vectors do not cover: errors, limits, saved states and threads.

import evenhand.ArgumentException
import evenhand.CallCircle
import evenhand.CallFormat
import evenhand.CircleException
import evenhand.Dice
import evenhand.DiceStream
import evenhand.HoldException
import evenhand.NotationException
import evenhand.OddsException
import evenhand.RosterChange
import evenhand.Session
import evenhand.namesIn
import evenhand.readSession
import evenhand.roll
import java.util.concurrent.FutureTask

private val four = Session(listOf("A", "B", "C", "D"), CallFormat.RELAY, seed = 7)

private fun <T> inThread(work: () -> T): FutureTask<T> {
    val phoneStack = 512 * 1024L
    return FutureTask(work).also { Thread(null, it, "test", phoneStack).start() }
}

val apiTests =
    listOf(
        Test("a span indexes the string, past an emoji or half of one") {
            for (text in listOf("1d6[🎲é]+2d0", "1d6[\ud83c]+2d0")) {
                val refusal = refusal<NotationException> { Dice(text) }
                expect("sides" to "d0", refusal.problem to text.substring(refusal.span))
                check(refusal.message.startsWith("“d0”: "))
            }
            expect(listOf("floor(8d6/2)"), refusal<NotationException> { Dice("8d6/2") }.suggestions)
        },
        Test("a seed's lone surrogate counts as it stands") {
            expect(3141771741L, DiceStream("\ud83c").pick(1L shl 32))
        },
        Test("given values are numbers or notation, and none is taken for 0") {
            val (text, values) = "2d@size-@bane" to mapOf("size" to 8L, "bane" to "1+2")
            expect(listOf("size", "bane"), namesIn(text))
            expect(roll("2d8-(1+2)", "s"), roll(text, "s", values))
            val missing = refusal<NotationException> { Dice(text, values - "bane") }
            expect("@bane", text.substring(missing.span))
            refusal<NotationException> { Dice("1d20+@x", mapOf("x" to 1.5)) }
        },
        Test("dice are equal when they are written alike") {
            expect(setOf(Dice("4d6kh3")), setOf(Dice("4D6 dl1"), Dice("4d6kh3")))
            check(Dice("1d6") != Dice("1d8"))
        },
        Test("a batch gives what single rolls give, and leaves the stream where they do") {
            val (dice, batched, single) = Triple(Dice("3d6!-20"), DiceStream("s"), DiceStream("s"))
            expect(List(500) { dice.roll(single).total }, dice.totals(batched, 500).toList())
            expect(single.save(), batched.save())
            expect(0, dice.totals(batched, 0).size)
            expect(10_000, Dice("10000#20d6").rollSet(batched).size)
            expect(1_000_000, dice.totals(batched, 1_000_000).size)
        },
        Test("unseeded streams differ, and cannot be saved") {
            val dice = Dice("20d1000")
            check(dice.roll(DiceStream()) != dice.roll(DiceStream()))
            check(roll("20d1000") != roll("20d1000"))
            refusal<ArgumentException> { DiceStream().save() }
        },
        Test("bad dice arguments are refused by type, and draw nothing") {
            val (dice, stream) = Dice("2d6") to DiceStream("s")
            refusal<ArgumentException> { dice.totals(stream, -1) }
            refusal<ArgumentException> { dice.totals(stream, 1_000_001) }
            refusal<ArgumentException> { Dice("10000d6").totals(stream, 1_000_000) }
            refusal<ArgumentException> { Dice("200#10000d6").rollSet(stream) }
            refusal<ArgumentException> { Dice("3#1d6").roll(stream) }
            refusal<ArgumentException> { stream.pick(0) }
            refusal<ArgumentException> { stream.pick(Long.MIN_VALUE) }
            refusal<ArgumentException> { DiceStream.resume("{}") }
            refusal<HoldException> { dice.reroll(stream, listOf(7, null)) }
            refusal<HoldException> { dice.reroll(stream, listOf(1)) }
            refusal<OddsException> { Dice("10000d1000000").odds() }
            refusal<NotationException> { Dice("1d6+".repeat(100_000)) }
            expect(DiceStream("s").save(), stream.save())
        },
        Test("odds are approximate where exact ones cost too much") {
            expect(true, Dice("2d6").odds().summary().exact)
            val odds = Dice("10000d10").odds()
            expect(false to null, odds.summary().exact to odds.atLeast(55_000).fraction)
            expect(55_000L, odds.summary().median)
        },
        Test("bad circle arguments are refused by type, and change nothing") {
            val circle = CallCircle(four)
            refusal<CircleException> { CallCircle(four.copy(seed = 1L shl 32)) }
            refusal<CircleException> { CallCircle(four.copy(callsPerCaller = 0u)) }
            refusal<CircleException> { CallCircle(four.copy(format = CallFormat.FREE), index = 1u) }
            refusal<CircleException> {
                CallCircle(four.copy(callsPerCaller = 2u), index = ULong.MAX_VALUE)
            }
            refusal<CircleException> { readSession("""{"version": 2}""") }
            refusal<CircleException> { circle.setPlayers(listOf("A", "A")) }
            refusal<CharacterCodingException> { circle.setPlayers(listOf("\ud83c")) }
            refusal<ArgumentException> { circle.nextCalls(-1) }
            refusal<ArgumentException> { circle.nextCalls(100_001) }
            expect(four to 0uL, circle.session() to circle.index())
            expect(100_000, circle.nextCalls(100_000).size)
        },
        Test("a closed object refuses further use") {
            refusal<IllegalStateException> { CallCircle(four).apply { close() }.nextCall() }
        },
        Test("a seed is the same signed or unsigned") {
            expect(4294967295, CallCircle(four.copy(seed = -1)).session().seed)
        },
        Test("only a roster that differs, or is forced, is recorded") {
            val circle = CallCircle(four, index = 3u)
            circle.setPlayers(four.players)
            circle.setPlayers(four.players, force = true)
            circle.setPlayers(listOf("Ω"))
            expect(
                listOf(RosterChange(3u, four.players), RosterChange(3u, listOf("Ω"))),
                circle.session().changes,
            )
            expect(listOf("Ω") to null, circle.players() to circle.nextCall())
            circle.seek(0u)
            expect(CallCircle(four).nextCalls(3), circle.nextCalls(10))
        },
        Test("stored states open") {
            val session = """{"version": 1, "seed": 7, "players": ["A", "B", "C", "D"]}"""
            expect(four, readSession("\ufeff" + session))
            expect(6L, DiceStream.resume("""{"a": 1, "b": 2, "c": 0, "d": 2}""").pick(1L shl 32))
        },
        Test("threads that share a circle make each call once") {
            val circle = CallCircle(four)
            val threads = List(4) { inThread { List(500) { circle.nextCall()!! } } }
            val calls = threads.flatMap { it.get() }.sortedBy { it.index }
            expect(CallCircle(four).nextCalls(2000), calls)
        },
        Test("the deepest and the longest notation fit in a phone's stack") {
            val deepest = "abs(".repeat(64) + "1d1" + ")".repeat(64)
            for (text in listOf(deepest, "1d1" + "*1".repeat(900))) {
                val work = inThread { roll(text).total to Dice(text).odds().summary().max }
                expect(1L to 1L, work.get())
            }
        },
    )
