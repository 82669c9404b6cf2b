//! `--totals`, where turning a number into text would otherwise take longer than the roll.

use std::io::{self, Write};

use evenhand_dice::rand_core::Rng;

use super::job::Job;
use crate::output::Output;

const BLOCK_LINES: usize = 4096;
const SHORT_BITS: u64 = (1 << 13) - 1;
/// A sign, the sixteen digits of 2^53 and a newline.
const LONGEST_LINE: usize = 18;
const ZEROS: u64 = u64::from_le_bytes(*b"00000000");

/// The four digits of each number, the first in the lowest byte. Working them out instead takes
/// up to twice as long, which misses the speed target of `--totals`.
static DIGITS: [u32; 10_000] = {
    let mut digits = [0; 10_000];
    let mut n = 0;
    while n < digits.len() {
        digits[n] = u32::from_le_bytes([
            (n / 1000) as u8,
            (n / 100 % 10) as u8,
            (n / 10 % 10) as u8,
            (n % 10) as u8,
        ]);
        n += 1;
    }
    digits
};

pub fn write(job: &Job, rng: &mut impl Rng, out: &mut Output) -> io::Result<()> {
    match &job.hold {
        Some(hold) => write_blocks(job.times, || hold.total(rng), out),
        None => write_blocks(job.times, || job.dice.total(rng), out),
    }
}

fn write_blocks(
    times: u32,
    mut next_total: impl FnMut() -> i64,
    out: &mut Output,
) -> io::Result<()> {
    let lines = BLOCK_LINES.min(times as usize);
    let (mut totals, mut block) = (vec![0; lines], vec![0; lines * LONGEST_LINE]);
    for start in (0..times as usize).step_by(BLOCK_LINES) {
        let totals = &mut totals[..BLOCK_LINES.min(times as usize - start)];
        let mut size_bits = 0;
        for total in totals.iter_mut() {
            *total = next_total();
            size_bits |= total.unsigned_abs();
        }
        // Told that the totals are short, the compiler leaves out the work for long ones.
        let filled = if size_bits <= SHORT_BITS {
            write_lines(&mut block, totals, SHORT_BITS)
        } else {
            write_lines(&mut block, totals, u64::MAX)
        };
        out.write_all(&block[..filled])?;
    }
    Ok(())
}

#[inline(always)]
fn write_lines(block: &mut [u8], totals: &[i64], size_bits: u64) -> usize {
    let mut filled = 0;
    for &total in totals {
        filled += write_line(
            &mut block[filled..][..LONGEST_LINE],
            total,
            total.unsigned_abs() & size_bits,
        );
    }
    filled
}

/// Gives the length of the line. Up to eight digits take no branch on how many there are, which
/// for random totals could not be predicted.
#[inline(always)]
fn write_line(line: &mut [u8], total: i64, size: u64) -> usize {
    let length = if size < 100_000_000 {
        let digits = u64::from(DIGITS[size as usize / 10_000])
            | u64::from(DIGITS[size as usize % 10_000]) << 32;
        let leading_zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
        let sign = usize::from(total < 0);
        line[0] = b'-';
        line[sign..sign + 8]
            .copy_from_slice(&((digits | ZEROS) >> (8 * leading_zeros)).to_le_bytes());
        sign + 8 - leading_zeros
    } else {
        let mut buffer = itoa::Buffer::new();
        let text = buffer.format(total);
        line[..text.len()].copy_from_slice(text.as_bytes());
        text.len()
    };
    line[length] = b'\n';
    length + 1
}
