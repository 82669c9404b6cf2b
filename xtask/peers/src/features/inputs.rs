//! The inputs of the jobs, drawn from the table's seed.

use evenhand_caller::{Format, Session};
use evenhand_records::calls::{Name, SavedCircle};

use crate::ledger::played;
use crate::race::Table;
use crate::shell::Shell;

const CLASS_SIZE: usize = 30;

#[derive(Default)]
pub struct Input {
    pub text: String,
    /// For a ledger, its keeper's key.
    pub key: String,
}

impl Input {
    /// Writes the text as `name`, and the key as `name.key`. Gives the path of the text.
    pub fn store(&self, shell: &Shell, name: &str) -> String {
        shell.write(&format!("{name}.key"), &self.key);
        shell.write(name, &self.text).display().to_string()
    }
}

impl From<String> for Input {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

pub fn rule(table: &Table, _: &Shell, dice: u64) -> Input {
    let (sides, half) = (2 * table.shapes().u8(3..=6), dice / 2);
    format!("let @p={dice}d{sides}; if(count(@p,=1)>{half}, -1, count(@p,>={}))", sides - 1).into()
}

pub fn message(table: &Table, _: &Shell, rolls: u64) -> Input {
    let mut rng = table.shapes();
    let sentence = |_| format!("I hit [[{}d{}+{}]]. ", rng.u8(1..9), rng.u8(4..21), rng.u8(1..9));
    String::from_iter((0..rolls).map(sentence)).into()
}

pub fn two_rolls(table: &Table, _: &Shell, dice: u64) -> Input {
    let mut rng = table.shapes();
    format!("{dice}d{}\n{dice}d{}dl2", rng.u8(4..9), rng.u8(8..13)).into()
}

pub fn results(table: &Table, shell: &Shell, count: u64) -> Input {
    shell.output(&format!("roll 1d6 --totals --times {count} --seed {}", seed(table))).into()
}

pub fn class(table: &Table, _: &Shell, calls: u64) -> Input {
    let players = (0..CLASS_SIZE).map(|pupil| Name::from(format!("Pupil {pupil}"))).collect();
    let session = Session::new(players, Format::Call, seed(table)).unwrap();
    let (mut circle, mut saved) = (SavedCircle::new(session).unwrap(), Vec::new());
    for _ in 0..calls {
        circle.next(1, &[""; 0], Some("2027-01-31")).unwrap();
    }
    circle.write(&mut saved).unwrap();
    String::from_utf8(saved).unwrap().into()
}

pub fn export(table: &Table, shell: &Shell, count: u64) -> Input {
    let mut rng = table.shapes();
    let roll = |_| format!("{}d{}kh2+{}", rng.u8(3..9), rng.u8(4..21), rng.u8(1..9));
    let rolls = Vec::from_iter((0..count).map(roll)).join(" ");
    shell.output(&format!("roll --json --seed {} {rolls}", seed(table))).into()
}

pub fn log(table: &Table, shell: &Shell, count: u64) -> Input {
    let words = format!("call --json --players A,B,C,D,E,F --count {count} --seed {}", seed(table));
    shell.output(&words).into()
}

pub fn ledger(table: &Table, _: &Shell, asks: u64) -> Input {
    let (ledger, keys) = played(table, 1, asks as usize);
    Input { text: ledger.text().to_owned(), key: keys[0].to_stored().to_string() }
}

fn seed(table: &Table) -> u32 {
    table.shapes().u32(..)
}
