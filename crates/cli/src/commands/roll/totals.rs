//! `--totals`, where turning a number into text would otherwise take longer than the roll.

use std::io::{self, Write};

use evenhand_dice::rand_core::Rng;

use super::jobs::Job;
use crate::output::Output;

/// A line of up to seven bytes, and in the last byte its length.
type ShortLine = [u8; 8];

const BLOCK_LINES: u32 = 8192;
const MOST_PREPARED_LINES: i64 = 1 << 16;
const SHORT_TOTALS: std::ops::RangeInclusive<i64> = -99_999..=999_999;

pub fn write(job: &Job, rng: &mut impl Rng, out: &mut Output) -> io::Result<()> {
    match &job.hold {
        Some(hold) => write_with(job, || hold.total(rng), out),
        None => write_with(job, || job.dice.total(rng), out),
    }
}

fn write_with(job: &Job, mut next_total: impl FnMut() -> i64, out: &mut Output) -> io::Result<()> {
    let Some((least, lines)) = prepared_lines(job) else {
        return (0..job.times).try_for_each(|_| write_line(out, next_total()));
    };
    let mut block = vec![0; BLOCK_LINES as usize * size_of::<ShortLine>()];
    for start in (0..job.times).step_by(BLOCK_LINES as usize) {
        let mut filled = 0;
        for _ in 0..BLOCK_LINES.min(job.times - start) {
            let line = &lines[(next_total() - least) as usize];
            block[filled..filled + line.len()].copy_from_slice(line);
            filled += usize::from(line[7]);
        }
        out.write_all(&block[..filled])?;
    }
    Ok(())
}

/// The line for every total from the least up, if there are enough rolls to repay making them.
fn prepared_lines(job: &Job) -> Option<(i64, Vec<ShortLine>)> {
    let range = (job.times >= BLOCK_LINES).then(|| job.dice.range())?;
    let (least, greatest) = (*range.start(), *range.end());
    let is_short = SHORT_TOTALS.contains(&least) && SHORT_TOTALS.contains(&greatest);
    let line = |total| {
        let mut line = io::Cursor::new(ShortLine::default());
        write_line(&mut line, total).ok()?;
        line.get_mut()[7] = line.position() as u8;
        Some(line.into_inner())
    };
    (is_short && greatest - least < MOST_PREPARED_LINES)
        .then(|| Some((least, range.map(line).collect::<Option<_>>()?)))?
}

#[inline]
fn write_line(out: &mut impl Write, total: i64) -> io::Result<()> {
    out.write_all(itoa::Buffer::new().format(total).as_bytes())?;
    out.write_all(b"\n")
}
