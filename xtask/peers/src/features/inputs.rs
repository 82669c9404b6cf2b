//! The inputs of the jobs, drawn from the table's seed.

use evenhand_caller::{Format, Session};
use evenhand_records::calls::{Name, SavedCircle};

use crate::games;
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

pub fn group(table: &Table, _: &Shell, dice: u64) -> Input {
    let (sides, half) = (2 * table.shapes().u8(3..=5), dice / 2);
    format!("{{{half}#1d{sides},{half}#1d12}}kh2").into()
}

pub fn hand(table: &Table, _: &Shell, cards: u64) -> Input {
    let lands = cards * table.shapes().u64(35..45) / 100;
    format!("count(7d[Land{{{lands}}},Spell{{{}}}]u,=Land)", cards - lands).into()
}

pub fn book(table: &Table, _: &Shell, tables: u64) -> Input {
    // The page is timed until its result changes, so no two plays may be alike.
    let start = "## Start\n\n| d2 | Find |\n|-|-|\n| 1-2 | [[Table 0]], [[1d1000000]] |\n\n";
    format!("{start}{}", games::book(table, tables)).into()
}

pub fn battle(table: &Table, _: &Shell, armies: u64) -> Input {
    let attackers = armies * table.shapes().u64(45..65) / 100;
    let given = format!("```dice\ngiven @a = {attackers}\ngiven @d = {}", armies - attackers);
    format!("# game\n{}", games::BATTLE.replace("```dice", &given)).into()
}

pub fn list(table: &Table, _: &Shell, names: u64) -> Input {
    let mut rng = table.shapes();
    let rows = (0..names).map(|place| format!("Pupil {place},{}\n", rng.u8(1..9)));
    format!("Name,Tickets\n{}", String::from_iter(rows)).into()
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
