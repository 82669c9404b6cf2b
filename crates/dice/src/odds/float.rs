//! Weights as doubles with a wider exponent, so that none overflows and no possible total is lost.

use alloc::vec::Vec;

use super::cost::Cost;
use super::meter::{Meter, Metered};
use super::series;
use super::weight::{Convolve, Form, Weight};

const UNIT_BITS: i32 = 256;
const UNIT: f64 = f64::from_bits((1023 + UNIT_BITS as u64) << 52);
/// Fewer than any other number has, and far enough from the end of `i32` to be added to.
const UNITS_OF_ZERO: i32 = i32::MIN / 4;

/// `mantissa * UNIT^units`, with a mantissa from 1 up to `UNIT`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Float {
    units: i32,
    mantissa: f64,
}

impl Float {
    /// Takes a mantissa below `UNIT²`.
    #[inline]
    fn carrying(mantissa: f64, units: i32) -> Self {
        if mantissa < UNIT {
            Self { mantissa, units: if mantissa == 0.0 { UNITS_OF_ZERO } else { units } }
        } else {
            Self { mantissa: mantissa / UNIT, units: units + 1 }
        }
    }

    /// Takes any mantissa.
    fn normalized(mut mantissa: f64, mut units: i32) -> Self {
        while mantissa >= UNIT {
            (mantissa, units) = (mantissa / UNIT, units + 1);
        }
        while mantissa < 1.0 && mantissa > 0.0 {
            (mantissa, units) = (mantissa * UNIT, units - 1);
        }
        Self::carrying(mantissa, units)
    }

    pub fn share_of(self, whole: Self) -> f64 {
        libm::scalbn(self.mantissa / whole.mantissa, (self.units - whole.units) * UNIT_BITS)
    }
}

impl Weight for Float {
    const FORM: Form = Form::Float;
    const CONVOLVE: Option<Convolve<Self>> = Some(convolve);

    #[inline]
    fn of(count: u64) -> Self {
        Self::carrying(count as f64, 0)
    }

    #[inline]
    fn is_nothing(&self) -> bool {
        self.mantissa == 0.0
    }

    #[inline]
    fn add(&mut self, other: &Self) {
        let (larger, smaller) =
            if self.units >= other.units { (*self, *other) } else { (*other, *self) };
        let mantissa = match larger.units - smaller.units {
            0 => larger.mantissa + smaller.mantissa,
            1 => larger.mantissa + smaller.mantissa / UNIT,
            _ => larger.mantissa,
        };
        *self = Self::carrying(mantissa, larger.units);
    }

    fn subtract(&mut self, _: &Self) {
        unreachable!("floating point takes only the methods that never subtract")
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        Self::carrying(self.mantissa * other.mantissa, self.units + other.units)
    }

    #[inline]
    fn over(&self, other: &Self) -> Self {
        Self::normalized(self.mantissa / other.mantissa, self.units - other.units)
    }

    fn common_divisor(&self, _: &Self) -> Self {
        *self
    }
}

/// Multiplies two series block by block in plain doubles, which the compiler turns into vector code.
fn convolve(left: &[Float], right: &[Float], meter: &mut Meter<'_>) -> Metered<Vec<Float>> {
    let row = Cost::steps(0.3 * right.len() as f64);
    meter.afford(row * left.len() as f64)?;
    let mut sums = series::zeros::<Float>(left.len() + right.len() - 1);
    let right_blocks: Vec<_> = blocks(right).collect();
    let mut products = Vec::new();
    for left in blocks(left) {
        meter.charge(row * left.values.len() as f64)?;
        for right in &right_blocks {
            products.clear();
            products.resize(left.values.len() + right.values.len() - 1, 0.0);
            for (index, factor) in left.values.iter().enumerate() {
                for (product, value) in products[index..].iter_mut().zip(&right.values) {
                    *product += factor * value;
                }
            }
            for (sum, &product) in sums[left.start + right.start..].iter_mut().zip(&products) {
                sum.add(&Float::normalized(product, left.units + right.units));
            }
        }
    }
    Ok(sums)
}

/// Neighbouring weights as multiples of `UNIT^units`, each within a `UNIT` of 1 either way.
struct Block {
    start: usize,
    units: i32,
    values: Vec<f64>,
}

/// Two blocks and their product stay in the nearest cache.
const LONGEST_BLOCK: usize = 1024;

fn blocks(series: &[Float]) -> impl Iterator<Item = Block> {
    let mut end = 0;
    core::iter::from_fn(move || {
        let start = end + series[end..].iter().position(|weight| !weight.is_nothing())?;
        let (mut fewest, mut most) = (series[start].units, series[start].units);
        end = start;
        for weight in series[start..].iter().take(LONGEST_BLOCK) {
            if !weight.is_nothing() {
                if most.max(weight.units) - fewest.min(weight.units) > 1 {
                    break;
                }
                (fewest, most) = (fewest.min(weight.units), most.max(weight.units));
            }
            end += 1;
        }
        let value = |weight: &Float| weight.mantissa / if weight.units < most { UNIT } else { 1.0 };
        Some(Block { start, units: most, values: series[start..end].iter().map(value).collect() })
    })
}
