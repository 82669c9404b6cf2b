//! The timing method, and the table.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// A batch is made at least this long, so that reading the clock is lost in it.
const BATCH: Duration = Duration::from_millis(1);
/// Entrants take turns, a batch each, until a row has had this long and this many rounds.
const ROW: Duration = Duration::from_millis(400);
const FEWEST_ROUNDS: usize = 3;

/// One way to do a row's work.
pub struct Entrant<'a> {
    name: &'static str,
    /// Does the work so many times, and tells how long that took.
    batch: Box<dyn FnMut(u64) -> Duration + 'a>,
}

impl<'a> Entrant<'a> {
    pub fn new<T>(name: &'static str, mut work: impl FnMut() -> T + 'a) -> Self {
        Self::batched(name, move |times| (0..times).for_each(|_| drop(black_box(work()))))
    }

    /// For work so short that it must keep its state in registers to be timed at all.
    pub fn batched(name: &'static str, mut batch: impl FnMut(u64) + 'a) -> Self {
        Self::self_timed(name, move |times| {
            let start = Instant::now();
            batch(times);
            start.elapsed()
        })
    }

    /// For work that is timed where it runs, such as in another process.
    pub fn self_timed(name: &'static str, batch: impl FnMut(u64) -> Duration + 'a) -> Self {
        Self { name, batch: Box::new(batch) }
    }

    fn time(&mut self, times: u64) -> Duration {
        (self.batch)(times)
    }

    fn batch_size(&mut self) -> u64 {
        let mut times = 1;
        while self.time(times) < BATCH {
            times *= 2;
        }
        times
    }
}

pub struct Table {
    filter: String,
    seed: u64,
}

impl Table {
    pub fn start(filter: String, seed: u64) -> Self {
        println!("The drawn shapes come from the seed {seed}.");
        let table = Self { filter, seed };
        table.heading(&["evenhand", "Fastest peer", "Its time", "Ratio", "Target"]);
        table
    }

    /// A generator to draw shapes of work from, so that the code cannot be tuned to all the rows.
    pub fn shapes(&self) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.seed)
    }

    /// Whether a row of this name is to be timed.
    pub fn wants(&self, work: &str) -> bool {
        work.contains(&self.filter)
    }

    /// Starts a part of the table, which has these columns after that of the work.
    pub fn heading(&self, columns: &[&str]) {
        println!("\n| Work | {} |", columns.join(" | "));
        println!("| --- |{}", " ---: |".repeat(columns.len()));
    }

    /// Prints a row for some work at size `n`, and at ten times that.
    pub fn growth<'a>(&self, work: &str, n: u64, at_size: impl FnMut(u64) -> Entrant<'a>) {
        if self.wants(work) {
            let times = best_nanoseconds(&mut [n, 10 * n].map(at_size));
            let (small, large, growth) =
                (duration(times[0]), duration(times[1]), times[1] / times[0]);
            println!("| {work} | {n} | {small} | {large} | {}x |", figure(growth));
        }
    }

    /// Prints a row: our time, that of the fastest peer, and theirs over ours.
    pub fn row<'a>(
        &self,
        work: &str,
        target: Option<f64>,
        ours: Entrant<'a>,
        peers: impl IntoIterator<Item = Entrant<'a>>,
    ) {
        if !self.wants(work) {
            return;
        }
        let mut entrants: Vec<_> = [ours].into_iter().chain(peers).collect();
        let times = best_nanoseconds(&mut entrants);
        let fastest = (1..times.len())
            .min_by(|&a, &b| times[a].total_cmp(&times[b]))
            .expect("a row has a peer");
        let ratio = times[fastest] / times[0];
        let target = match target {
            Some(target) if ratio >= target => format!("{target}x"),
            Some(target) => format!("{target}x, **missed**"),
            None => "none".to_owned(),
        };
        let (peer, ours, theirs) =
            (entrants[fastest].name, duration(times[0]), duration(times[fastest]));
        println!("| {work} | {ours} | {peer} | {theirs} | {}x | {target} |", figure(ratio));
    }
}

/// Other work on the machine only ever adds time, so each entrant's best batch stands for it.
pub fn best_nanoseconds(entrants: &mut [Entrant]) -> Vec<f64> {
    let sizes: Vec<_> = entrants.iter_mut().map(Entrant::batch_size).collect();
    let mut best = vec![f64::INFINITY; entrants.len()];
    let (start, mut rounds) = (Instant::now(), 0);
    while rounds < FEWEST_ROUNDS || start.elapsed() < ROW {
        for ((entrant, &size), best) in entrants.iter_mut().zip(&sizes).zip(&mut best) {
            *best = best.min(entrant.time(size).as_nanos() as f64 / size as f64);
        }
        rounds += 1;
    }
    best
}

fn figure(value: f64) -> String {
    let decimals = [100.0, 10.0].iter().filter(|&&bound| value < bound).count();
    format!("{value:.decimals$}")
}

pub fn duration(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (size, unit) =
        units.into_iter().find(|&(size, _)| nanoseconds >= size).unwrap_or((1.0, "ns"));
    format!("{} {unit}", figure(nanoseconds / size))
}
