// The conversions that uniffi.toml names, which the generated code calls.
package evenhand

import java.nio.ByteBuffer
import java.nio.ByteOrder

internal fun Failure.toException(): EvenhandException = when (this) {
    is Failure.Notation -> NotationException(refusal)
    is Failure.Hold -> HoldException(message)
    is Failure.Odds -> OddsException(message)
    is Failure.Circle -> CircleException(message)
    is Failure.Argument -> ArgumentException(message)
    is Failure.System -> SystemRandomException(message)
}

internal fun ByteArray.toLongs(): LongArray {
    val longs = ByteBuffer.wrap(this).order(ByteOrder.nativeOrder()).asLongBuffer()
    return LongArray(longs.remaining()).also { longs.get(it) }
}

internal fun PackedCalls.unpack(): List<Call> = List(numbers.size / 3) { place ->
    Call(
        index = after + place.toUInt() + 1u,
        caller = ids.getOrNull(numbers[3 * place].toInt()),
        receiver = ids[numbers[3 * place + 1].toInt()],
        roundStart = numbers[3 * place + 2] == 1L,
    )
}

/** UniFFI wants both directions of a conversion, even for a type that crosses only one way. */
internal fun <T> neverCrosses(value: Any): T = error("a ${value::class} never crosses this way")
