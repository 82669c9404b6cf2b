//! The joint distribution of several whole values: a row for each way that they can fall together.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hasher};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::cost::Cost;
use super::meter::{Meter, Metered};
use super::table::{self, Table};
use super::weight::{Weight, mean_bits};

/// Rows that all differ, in no order, each with a weight above zero.
pub(super) struct Rows<W> {
    pub width: usize,
    /// One row after another.
    pub cells: Vec<i64>,
    pub weights: Vec<W>,
}

impl<W: Weight> Rows<W> {
    pub fn of_table(table: Table<i64, W>) -> Self {
        let (cells, weights) = table.into_iter().unzip();
        Self { width: 1, cells, weights }
    }

    /// The table of rows that have one value each.
    pub fn into_table(self, meter: &mut Meter<'_>) -> Metered<Table<i64, W>> {
        meter.charge(Cost::list::<W>(self.len(), 0.0))?;
        table::collect(self.cells.into_iter().zip(self.weights).collect(), meter)
    }

    /// The rows whose last value is not 0, without that column.
    pub fn where_last_holds(self) -> Self {
        let mut kept = Self { width: self.width - 1, cells: Vec::new(), weights: Vec::new() };
        for (row, weight) in self.cells.chunks(self.width).zip(self.weights) {
            if row[kept.width] != 0 {
                kept.cells.extend(&row[..kept.width]);
                kept.weights.push(weight);
            }
        }
        kept
    }

    pub fn len(&self) -> usize {
        self.weights.len()
    }

    pub fn row(&self, index: usize) -> &[i64] {
        &self.cells[index * self.width..][..self.width]
    }

    pub fn bits(&self) -> f64 {
        mean_bits(self.weights.iter())
    }

    /// The cost of making so many rows and their index, in lists that grow by doubling.
    pub fn cost(len: usize, width: usize, bits: f64) -> Cost {
        Cost::list::<W>(len, bits) * 2.5 + Cost::memory(16.0 * len as f64 * width as f64)
    }
}

/// Distinct rows, each known by its place in the order of their arrival.
pub(super) struct Numbering {
    pub width: usize,
    pub cells: Vec<i64>,
    index: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Numbering {
    pub fn new(width: usize) -> Self {
        const USUAL_LEN: usize = 28;
        let (cells, index) =
            (Vec::with_capacity(USUAL_LEN * width), HashTable::with_capacity(USUAL_LEN));
        Self { width, cells, index, hasher: DefaultHashBuilder::default() }
    }

    pub fn len(&self) -> usize {
        self.index.len()
    }

    /// Makes room for so many more rows, which is quicker than growing as they come.
    pub fn reserve(&mut self, more: usize) {
        let Self { width, cells, index, hasher } = self;
        cells.reserve(more * *width);
        index.reserve(more, |&id| hash(hasher, &cells[id as usize * *width..][..*width]));
    }

    pub fn get(&self, id: usize) -> &[i64] {
        &self.cells[id * self.width..][..self.width]
    }

    /// The number of a row, which is added if it is new.
    pub fn id(&mut self, row: &[i64]) -> usize {
        let Self { width, cells, index, hasher } = self;
        let get = |id: &u32| &cells[*id as usize * *width..][..*width];
        let next = index.len() as u32;
        let hash = |row: &[i64]| hash(hasher, row);
        let entry = index.entry(hash(row), |id| get(id).iter().eq(row), |id| hash(get(id)));
        let id = *entry.or_insert(next).get();
        if id == next {
            cells.extend_from_slice(row);
        }
        id as usize
    }
}

/// For rows as short as these, going number by number is quicker than going by bytes.
fn hash(hasher: &DefaultHashBuilder, row: &[i64]) -> u64 {
    let mut hasher = hasher.build_hasher();
    row.iter().for_each(|&number| hasher.write_i64(number));
    hasher.finish()
}
