//! The porting bugs that we know. The wrong ports in `port` have them. Of two in one layer that
//! explain a file equally well, the earlier is named.

use std::fmt;

use serde::Serialize;

use crate::Layer;

macro_rules! bugs {
    ($($layer:ident { $($bug:ident: $note:literal,)* })*) => {
        /// A known porting bug. It displays and is serialised as its name, which is its flag in the
        /// vector files.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        #[non_exhaustive]
        pub enum Bug {
            $($(#[doc = $note] $bug,)*)*
        }

        impl Bug {
            /// Every bug, lowest layer first.
            pub(crate) const ALL: &[Self] = &[$($(Self::$bug,)*)*];

            /// The layer in which the mistake is made.
            pub const fn layer(self) -> Layer {
                match self {
                    $($(Self::$bug)|* => Layer::$layer,)*
                }
            }

            /// What the port does wrong, and what it should do.
            pub const fn note(self) -> &'static str {
                match self {
                    $($(Self::$bug => $note,)*)*
                }
            }
        }
    };
}

bugs! {
    SeedHash {
        Utf8Seed: "The seed is hashed as UTF-8 bytes. Hash its UTF-16 code units.",
        CodePointSeed: "The seed is hashed by code point. Hash UTF-16 code units: an emoji is two.",
        NewerCyrb128: "cyrb128 has its newer ending, which folds into h1 first. Make b, c and d from the old h1.",
    }
    Stream {
        SignedOutput: "A word is left as a signed 32-bit number. Read its bits as unsigned.",
        SignedShift: "A right shift is signed (`>>`). Every shift must fill with zeros (`>>>`).",
        FloatMultiply: "A multiply goes through a double and loses its low bits. Use a wrapping 32-bit multiply (`imul`).",
        PlusForOr: "mulberry32 adds 1 and 61. Both are a bitwise OR.",
        CounterBumpedLate: "sfc32 adds its counter and then bumps it. Bump it first.",
        NoDiscards: "sfc32 discards no steps after seeding. Discard 15.",
        Discards12: "sfc32 discards 12 steps after seeding. Discard 15.",
        Discards16: "sfc32 discards 16 steps after seeding. Discard 15: the sixteenth is handed out.",
    }
    Pick {
        NoRejection: "A pick is a plain modulo, with no rejection. Reject words from 2^32 - (2^32 mod n) up.",
        LimitAccepted: "A word equal to the limit is accepted. Accept only words below it.",
        ScaledPick: "A pick scales the word, as floor(word / 2^32 * n). Reject, then take the remainder.",
    }
    Shuffle {
        AscendingShuffle: "The shuffle is ascending. Go from the last place down to place 1.",
        ModuloShuffle: "The shuffle takes a remainder. Use floor(rng() * (i + 1)).",
        NeverInPlace: "The shuffle picks below i, so nothing stays in place. Pick below i + 1.",
        ShuffleToZero: "The shuffle also draws for place 0. Stop at place 1.",
    }
    Bag {
        SwapNotRotate: "A repeat at the front of a new round is swapped with another member. Rotate it to the end.",
        NoRotation: "Whoever closed a round may open the next. Move a repeat at the front to the end.",
        QueueRebuilt: "The queue is rebuilt on a roster change. Filter it, and refill only if it is then empty.",
        NewcomerQueued: "A newcomer joins the round in progress. Newcomers wait for the next shuffle.",
        LateRefill: "A roster change leaves an empty queue for the next take. Refill it at once.",
        EarlyRefill: "The queue is refilled as its last member is taken. Leave it empty until it is needed.",
        RoundStartBeforeDraw: "`roundStart` is read before the draw, as an empty queue. A refill sets it, and the next take reports it.",
    }
    Circle {
        SameSeedTwice: "Both bags are seeded alike. The callers' seed is the seed XOR 0x9E3779B9.",
        SortedRoster: "The roster is sorted. Keep the order given.",
        RelayFloorOf3: "A relay runs with three players. Its floor is 4.",
        CallFloorOf4: "The call format refuses three players. Its floor is 3.",
        NoFloor: "Calls are made among any number of players. There are none below 4 in `relay`, or 3 in `call`.",
        FormatIgnored: "Every format is played as a relay. In `call` the caller is null, and `free` has no calls.",
        IndexFromZero: "The first call has index 0. It has index 1.",
        Index32Bits: "A far index is cut to 32 bits. Indexes pass 2^32.",
        SameRosterIgnored: "A recorded change to the same roster is skipped. It is a real `setPlayers`, and may refill a bag.",
        EarlyHandover: "The caller changes straight after a turn's last call. Change just before the next call.",
        TurnLengthFrozen: "Calls per caller keeps its first value. It follows the current roster.",
        TurnRestarted: "A roster change restarts the caller's count. The count stands unless the caller left.",
        OverrideLost: "A roster change drops the override of calls per caller. It persists.",
    }
    Notation {
        LowercasedText: "The whole text is lowercased. Labels, face texts and the part blamed keep their case.",
        AsciiSpaceOnly: "Only ASCII white space is skipped. No-break, ideographic and other Unicode spaces count too.",
    }
    Roll {
        KindsNotMerged: "Kinds are thrown as typed. A plain roll first merges each kind into the earliest that is alike.",
        WeightsNotReduced: "Loaded weights are used as typed. Divide them by their greatest common divisor.",
        RerollsUncapped: "`r` rerolls until clear. After 10 rerolls the face stands.",
        ExplosionsUncapped: "A die explodes without end. It brings at most 10 extra dice.",
        ExtraDiceLast: "Extra dice are thrown after the other dice. Settle each die before touching the next.",
        LaterTieKept: "Of equal faces the later is kept. Keep the earlier.",
        UniqueByRethrow: "A `u` die is thrown until it differs. Make one pick among the faces not yet showing.",
        SetReseeded: "Each roll of a set restarts the stream. One stream serves them all.",
        HeldDiceDraw: "A held die takes a pick. It takes none.",
        CopiesReduced: "Copies are divided by their greatest common divisor, as loaded weights are. Pick below the sum of the copies as typed.",
        FaceAsTyped: "A custom die's face is its side's place as typed. It is the place among all the copies.",
        KeepByFace: "A keep ranks custom dice by their faces. Rank them by their worths.",
        SymbolOncePerDie: "A count of a symbol counts the dice that show it. Count the symbols: `Hit+Hit` is two.",
        RepeatsAdded: "The repeats of a group's member are added into one member. Each repeat is a member.",
        TiesBeat: "`beats` counts equal pairs. Count a pair only if the first pool's die is greater.",
    }
    Odds {
        CountsInDoubles: "Counts pass through doubles, and lose digits past 2^53. Use big integers.",
        GapsLeftOut: "Impossible totals are left out. List every total from `min` to `max`.",
    }
}

impl fmt::Display for Bug {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
