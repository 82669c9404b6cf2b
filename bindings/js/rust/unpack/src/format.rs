//! The packed form of a module, which `pack` writes and `unpack` reads.
//!
//! A module's bytes are dealt into piles, one for the instructions and one for each sort of operand,
//! since like bytes compress a twelfth better together. The packed form is the length of each pile
//! in four bytes, and then bare LZMA of the piles in a row.

/// LZMA's `lc`, `lp`, `pb` and size of dictionary.
pub const SETTINGS: (u32, u32, u32, u32) = (3, 0, 0, 1 << 22);
pub const PILES: usize = Pile::Rest as usize + 1;

const CODE_SECTION: u8 = 10;
const HEADER_BYTES: usize = 8;

#[derive(Clone, Copy)]
pub enum Pile {
    Instructions,
    Functions,
    Constants,
    Offsets,
    Locals,
    Labels,
    LongConstants,
    Rest,
}

/// Goes through a module, asking `next` for each byte and telling it the byte's pile, until it has
/// none. The pile depends only on the bytes before, so dealing and gathering always agree, even where
/// this takes an operand for an instruction.
pub fn walk(next: &mut dyn FnMut(Pile) -> Option<u8>) -> Option<()> {
    let mut walk = Walk { next, at: 0 };
    walk.pass(HEADER_BYTES)?;
    loop {
        let section = walk.byte(Pile::Rest)?;
        let length = walk.number(Pile::Rest)?;
        if section == CODE_SECTION { walk.code(length)? } else { walk.pass(length)? }
    }
}

struct Walk<'a> {
    next: &'a mut dyn FnMut(Pile) -> Option<u8>,
    at: usize,
}

impl Walk<'_> {
    fn byte(&mut self, pile: Pile) -> Option<u8> {
        self.at += 1;
        (self.next)(pile)
    }

    /// A number in LEB128. Only its low 32 bits are right.
    fn number(&mut self, pile: Pile) -> Option<usize> {
        let (mut number, mut shift) = (0, 0);
        loop {
            let byte = self.byte(pile)?;
            number |= u32::from(byte & 0x7F).unbounded_shl(shift);
            shift += 7;
            if byte < 0x80 {
                return Some(number as usize);
            }
        }
    }

    fn pass(&mut self, length: usize) -> Option<()> {
        (0..length).try_for_each(|_| self.byte(Pile::Rest).map(drop))
    }

    fn code(&mut self, length: usize) -> Option<()> {
        let start = self.at;
        while self.at - start < length {
            let operand = match self.byte(Pile::Instructions)? {
                // block, loop and if, whose type is nearly always the same.
                0x02..=0x04 => Pile::Instructions,
                0x0C | 0x0D => Pile::Labels,
                0x10 => Pile::Functions,
                0x20..=0x22 => Pile::Locals,
                // Loads and stores, whose alignment comes first.
                0x28..=0x3E => self.number(Pile::Instructions).map(|_| Pile::Offsets)?,
                0x41 => Pile::Constants,
                0x42 => Pile::LongConstants,
                _ => continue,
            };
            self.number(operand)?;
        }
        Some(())
    }
}
