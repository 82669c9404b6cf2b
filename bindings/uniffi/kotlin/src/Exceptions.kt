package evenhand

/** Something was refused, and has changed nothing. The [message] says why. */
sealed class EvenhandException(override val message: String) : RuntimeException(message) {
    /** The generated code calls this to read the error of a failed call. */
    internal companion object : UniffiRustCallStatusErrorHandler<EvenhandException> {
        override fun lift(error_buf: RustBuffer.ByValue) =
            FfiConverterTypeThrownError.lift(error_buf)
    }
}

/** The text is not dice notation, breaks one of its rules, or passes a limit. */
class NotationException internal constructor(refusal: NotationRefusal) :
    EvenhandException(refusal.message) {
    /** Korokoro's name for the problem, such as `keep`. */
    val problem: String = refusal.problem

    /** The text at fault. */
    val part: String = refusal.part

    /** The indexes of that text in the notation. It is empty where something is missing. */
    val span: IntRange = refusal.start until refusal.end

    /** Advice, where the intent is plain. */
    val hint: String? = refusal.hint

    /** The whole texts that the hint suggests instead. */
    val suggestions: List<String> = refusal.suggestions
}

/** A hold does not fit its dice. */
class HoldException internal constructor(message: String) : EvenhandException(message)

/** Even approximate odds would take too long or too much memory. The dice can still be thrown. */
class OddsException internal constructor(message: String) : EvenhandException(message)

/** A session, a roster or a seek cannot be used. */
class CircleException internal constructor(message: String) : EvenhandException(message)

/** Another argument is of the wrong shape or size. */
class ArgumentException internal constructor(message: String) : EvenhandException(message)

/** The system has no working random generator. */
class SystemRandomException internal constructor(message: String) : EvenhandException(message)
