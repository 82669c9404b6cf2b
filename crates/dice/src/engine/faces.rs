//! The faces of one roll, kept small. A roll is moved by copying, which can take longer than
//! throwing it: with a `SmallVec` of words here, rolls of a few dice take twice as long.

use alloc::vec::Vec;
use core::fmt;

pub(super) const FEW: usize = 48;

/// Every face in the order thrown: small ones in place while they fit, and the rest on the heap.
#[derive(Clone)]
pub(crate) struct Faces {
    few: [i8; FEW],
    few_count: usize,
    rest: Vec<i32>,
}

impl Faces {
    #[inline]
    pub const fn new() -> Self {
        Self { few: [0; FEW], few_count: 0, rest: Vec::new() }
    }

    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = i32> + DoubleEndedIterator + Clone {
        (0..self.few_count + self.rest.len()).map(|index| match index.checked_sub(self.few_count) {
            None => self.few[index].into(),
            Some(index) => self.rest[index],
        })
    }

    #[inline(always)]
    pub(super) fn push(&mut self, face: i32) {
        match (i8::try_from(face), self.few.get_mut(self.few_count)) {
            (Ok(face), Some(slot)) if self.rest.is_empty() => {
                *slot = face;
                self.few_count += 1;
            }
            _ => self.rest.push(face),
        }
    }

    /// Adds `count` faces of a die with so many sides.
    #[inline(always)]
    pub(super) fn extend(&mut self, count: usize, sides: u32, mut next: impl FnMut() -> i32) {
        let (start, end) = (self.few_count, self.few_count + count);
        if end <= FEW && sides <= i8::MAX as u32 && self.rest.is_empty() {
            self.few_count = end;
            for slot in &mut self.few[start..end] {
                *slot = next() as i8;
            }
        } else {
            if self.rest.is_empty() {
                // Growing an empty vector takes a slower way to the allocator.
                self.rest = Vec::with_capacity(count);
            }
            let start = self.rest.len();
            self.rest.resize(start + count, 0);
            let (fours, last) = self.rest[start..].as_chunks_mut();
            for [a, b, c, d] in fours {
                (*a, *b, *c, *d) = (next(), next(), next(), next());
            }
            for slot in last {
                *slot = next();
            }
        }
    }
}

impl FromIterator<i32> for Faces {
    fn from_iter<I: IntoIterator<Item = i32>>(faces: I) -> Self {
        let mut all = Self::new();
        faces.into_iter().for_each(|face| all.push(face));
        all
    }
}

impl PartialEq for Faces {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Faces {}

impl fmt::Debug for Faces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
