// Runs files in the shapes that conformance/README.md describes.

import com.google.gson.JsonElement
import com.google.gson.JsonObject
import com.google.gson.JsonParser
import evenhand.CallCircle
import evenhand.CallFormat
import evenhand.Dice
import evenhand.DiceStream
import evenhand.NotationException
import evenhand.Roll
import evenhand.RosterChange
import evenhand.Session
import evenhand.Term
import evenhand.roll
import java.io.File
import kotlin.math.abs

private val notCases = setOf("format", "about", "flags")

/** The caller's stream, shuffle and bag are not in this API. Every circle is made of them. */
private val innerLayers = setOf("prng", "shuffle", "bags", "secondStreams")

fun vectorTests(file: File): List<Test> {
    val cases = casesIn(JsonParser.parseString(file.readText()).asJsonObject)
    val (inner, outer) = cases.partition { (section) -> section in innerLayers }
    check(outer.isNotEmpty()) { "${file.name} has no case" }
    println("${file.name}: ${outer.size} cases to run, ${inner.size} of inner layers left out")
    return outer.mapIndexed { place, (section, case) ->
        Test("${file.name}, $section, ${case["id"] ?: place}") { case.checkAs(section) }
    }
}

private fun casesIn(group: JsonObject): List<Pair<String, JsonObject>> =
    (group.asMap() - notCases).flatMap { (section, value) ->
        when {
            section == "notation" -> casesIn(value.asJsonObject)

            section == "everyday" -> casesIn(value.asJsonObject).map { (name, case) ->
                "everyday.$name" to case
            }

            section == "cases" -> value.asJsonObject.entrySet().map { (id, case) ->
                id.substringBefore('_') to case.asJsonObject
            }

            value.isJsonArray -> value.objects.map { section to it }

            else -> listOf(section to value.asJsonObject)
        }
    }

private val JsonElement.objects get() = asJsonArray.map { it.asJsonObject }
private val JsonElement.longs get() = asJsonArray.map { it.asLong }
private val JsonElement.ids
    get() = if (isJsonArray) asJsonArray.map { it.asString } else List(asInt) { "p$it" }
private val JsonObject.dice get() = Dice(this["notation"].asString)
private val JsonObject.stream get() = DiceStream(this["seed"].asString)

private fun JsonObject.checkAs(section: String) {
    val read = { Dice(this["text"].asString, strict = !section.startsWith("everyday.")) }
    when (section.removePrefix("everyday.")) {
        "random" -> checkStream()
        "reads" -> expect(this["written"].asString, read().toString())
        "refuses" -> checkRefusal(refusal(read))
        "rolls" -> checkRolls()
        "set", "sets" -> checkSet()
        "held", "holds" -> checkHold()
        "odds", "exactOdds" -> checkOdds()
        "sequence", "circles" -> checkCircle()
        else -> error("this section is unknown")
    }
}

private fun JsonObject.checkStream() {
    val bounds = this["below"].objects.map { it["n"].asLong to it["values"].longs }
    for ((bound, picks) in bounds + (1L shl 32 to this["uint32"].longs)) {
        val fresh = stream
        expect(picks, picks.map { fresh.pick(bound) })
    }
}

private fun JsonObject.checkRefusal(refusal: NotationException) =
    expect(this["problem"].asString to this["part"].asString, refusal.problem to refusal.part)

private fun JsonObject.checkRolls() {
    checkRoll(roll(this["notation"].asString, this["seed"].asString))
    expect(this["total"].asLong, dice.total(stream))
    expect(this["total"].asLong, dice.totals(stream, 1).single())
}

/** Compares the fields that the case has. */
private fun JsonObject.checkRoll(roll: Roll) {
    expect(this["faces"].longs, roll.faces.map(Int::toLong))
    this["total"]?.let { expect(it.asLong, roll.total) }
    this["terms"]?.let { terms ->
        expect(terms.objects.map { Term(it["label"].asString, it["total"].asLong) }, roll.terms)
    }
    this["dice"]?.objects?.forEachIndexed { place, die ->
        val thrown = roll.dice[place]
        expect(die["face"].asInt to die["die"].asInt, thrown.face to thrown.die)
        expect(die["status"].asString, thrown.status.name.lowercase())
        expect(die["exploded"].asBoolean, thrown.exploded)
        expect(die["group"]?.asInt ?: 0, thrown.kind)
        expect(die["label"]?.asString, thrown.side?.text)
        expect(die["value"]?.asInt ?: thrown.face, thrown.worth)
        expect(die["counts"]?.asInt ?: 0, thrown.score)
        expect(die["critical"]?.asString, thrown.mark?.name?.lowercase())
    }
}

private fun JsonObject.checkSet() {
    val (expected, rolls) = this["rolls"].objects to dice.rollSet(stream)
    expect(expected.size, rolls.size)
    expected.zip(rolls) { case, roll -> case.checkRoll(roll) }
}

private fun JsonObject.checkHold() {
    val (first, second) = getAsJsonObject("first") to getAsJsonObject("second")
    val roll = dice.roll(first.stream)
    first.checkRoll(roll)
    val held = roll.faces.zip(getAsJsonArray("held")) { face, isHeld ->
        face.takeIf { isHeld.asBoolean }
    }
    second.checkRoll(dice.reroll(second.stream, held))
}

private fun JsonObject.checkOdds() {
    val odds = dice.odds()
    val summary = odds.summary()
    expect(this["min"].asLong to this["max"].asLong, summary.min to summary.max)
    for ((place, total) in (summary.min..summary.max).withIndex()) {
        val chance = odds.exactly(total)
        if (has("counts")) {
            val (above, below) = "${chance.fraction}/1".split('/').map(String::toBigInteger)
            expect(
                getAsJsonArray("counts")[place].asBigInteger * below,
                this["outcomes"].asBigInteger * above,
            )
        } else {
            val expected = getAsJsonArray("probabilities")[place].asDouble
            check(abs(chance.probability - expected) <= expected * 1e-11) {
                "$total has $chance, not $expected"
            }
        }
    }
}

private fun JsonObject.checkCircle() {
    val session =
        Session(
            this["players"].ids,
            CallFormat.valueOf(this["format"]?.asString?.uppercase() ?: "RELAY"),
            this["seed"].asLong,
            this["callsPerCaller"]?.asLong?.toULong(),
            this["changes"]?.objects.orEmpty().map {
                RosterChange(it["after"].asLong.toULong(), it["players"].ids)
            },
        )
    val expected = this["calls"].objects
    val circle = CallCircle(session, (this["from"]?.asString?.toULong() ?: 1u) - 1u)
    val calls = circle.nextCalls(this["count"]?.asInt ?: expected.size)
    expect(expected.size, calls.size)
    expected.zip(calls) { case, call ->
        expect(case["index"].asString.toULong(), call.index)
        expect(
            case["caller"]?.takeUnless { it.isJsonNull }?.asString to case["receiver"].asString,
            call.caller to call.receiver,
        )
        case["roundStart"]?.let { expect(it.asBoolean, call.roundStart) }
    }
}
