//! The weight of the ways in which so many of the dice left can show one face.

use alloc::vec::Vec;

use crate::odds::cost::Cost;
use crate::odds::meter::{Meter, Metered, choose};
use crate::odds::weight::Weight;

/// Some of a die's faces: their weight, and how many they are.
#[derive(Clone, PartialEq)]
pub(super) struct Share<W> {
    pub weight: W,
    pub faces: u32,
}

impl<W: Weight> Share<W> {
    pub fn none() -> Self {
        Self { weight: W::of(0), faces: 0 }
    }

    pub fn add(&mut self, other: &Self) {
        self.weight.add(&other.weight);
        self.faces += other.faces;
    }
}

pub(super) struct Ways<W> {
    /// Unique dice are a set of faces, in no order. Other dice each show any face.
    is_unique: bool,
    /// The logarithm of the sum of the weights of one die.
    die_bits: f64,
    face: Share<W>,
    /// The faces of its source that the walk has still to reach.
    pub later: Share<W>,
    /// For each number of dice left, the ways for 0, 1, 2… of them to show the face.
    rows: Vec<Vec<W>>,
    /// For each number of dice left, the latest question to [`at_least`](Self::at_least) and its
    /// answer.
    tails: Vec<Option<(u32, W)>>,
    /// The memory in the rows.
    bytes: f64,
}

impl<W: Weight> Ways<W> {
    pub fn new(is_unique: bool, die_bits: f64) -> Self {
        let (face, later, rows, tails) = (Share::none(), Share::none(), Vec::new(), Vec::new());
        Self { is_unique, die_bits, face, later, rows, tails, bytes: 0.0 }
    }

    pub fn turn_to(&mut self, face: Share<W>, later: Share<W>, meter: &mut Meter<'_>) {
        // Every face of a fair die has the same rows.
        if face != self.face {
            self.rows.clear();
            meter.held -= core::mem::take(&mut self.bytes);
        }
        self.tails.clear();
        (self.face, self.later) = (face, later);
    }

    /// The ways for all of so many dice to fall within a share of the faces.
    pub fn within(&self, share: &Share<W>, dice: u32) -> W {
        match self.is_unique {
            true => (0..dice).fold(W::of(1), |ways, dice| self.one_more(&ways, share, dice)),
            false => share.weight.power(dice),
        }
    }

    /// From the `ways` for so many dice to fall within a share, those for one die more.
    fn one_more(&self, ways: &W, share: &Share<W>, dice: u32) -> W {
        match self.is_unique {
            true => ways.scaled(share.faces.saturating_sub(dice), dice + 1),
            false => ways.times(&share.weight),
        }
    }

    /// The ways for exactly 0, 1, … of the dice `left` to show the face: `len` of them, or more.
    #[inline]
    pub fn row(&mut self, left: u32, len: u32, meter: &mut Meter<'_>) -> Metered<&[W]> {
        if self.rows.get(left as usize).is_none_or(|row| row.len() < len as usize) {
            self.lengthen_row(left, len, meter)?;
        }
        Ok(&self.rows[left as usize])
    }

    fn lengthen_row(&mut self, left: u32, len: u32, meter: &mut Meter<'_>) -> Metered<()> {
        self.rows.resize(self.rows.len().max(left as usize + 1), Vec::new());
        let mut row = core::mem::take(&mut self.rows[left as usize]);
        let (more, bits) = (len as usize - row.len(), f64::from(len) * self.die_bits);
        let room = Cost::list::<W>(more, bits / 2.0);
        self.bytes += room.bytes;
        meter.hold(room + Cost::quotients::<W>(more, bits, self.die_bits))?;
        row.reserve_exact(more);
        for showing in row.len() as u32..len {
            row.push(match (row.last(), self.is_unique) {
                (None, _) => W::of(1),
                (Some(fewer), true) => self.one_more(fewer, &self.face, showing - 1),
                (Some(fewer), false) => {
                    fewer.scaled(left + 1 - showing, showing).times(&self.face.weight)
                }
            });
        }
        self.rows[left as usize] = row;
        Ok(())
    }

    /// The ways for at least `fewest` of the dice `left` to show the face, and the rest later ones.
    #[inline]
    pub fn at_least(&mut self, left: u32, fewest: u32, meter: &mut Meter<'_>) -> Metered<&W> {
        let index = left as usize;
        if !matches!(self.tails.get(index), Some(Some((known, _))) if *known == fewest) {
            let tail = self.find_tail(left, fewest, meter)?;
            self.tails.resize(self.tails.len().max(index + 1), None);
            self.tails[index] = Some((fewest, tail));
        }
        Ok(&self.tails[index].as_ref().expect("it was just found").1)
    }

    fn find_tail(&mut self, left: u32, fewest: u32, meter: &mut Meter<'_>) -> Metered<W> {
        let bits = f64::from(left) * self.die_bits;
        meter.charge(match self.is_unique {
            true => Cost::quotients::<W>(2 * left as usize, bits, 0.0),
            false => Cost::products::<W>(4, bits / 2.0, bits / 2.0),
        })?;
        if fewest == left || self.later.faces == 0 {
            return Ok(self.within(&self.face, left));
        }
        // It can be quicker to take the ways in which too few show the face from all the ways.
        let subtracts = W::IS_EXACT && choose(fewest <= left - fewest);
        let showing = if subtracts { 0..fewest } else { fewest..left + 1 };
        let row_bits = f64::from(showing.end) * self.die_bits / 2.0;
        meter.charge(Cost::products::<W>(2 * showing.len(), bits - row_bits, row_bits))?;
        self.row(left, showing.end.max(1), meter)?;

        let (mut sum, mut rest) =
            (W::of(0), self.within(&self.later, left + 1 - showing.end.max(1)));
        for showing in showing.rev() {
            sum.add_product(&rest, &self.rows[left as usize][showing as usize]);
            rest = self.one_more(&rest, &self.later, left - showing);
        }
        if !subtracts {
            return Ok(sum);
        }
        let mut both = self.later.clone();
        both.add(&self.face);
        let mut all = self.within(&both, left);
        all.subtract(&sum);
        Ok(all)
    }
}
