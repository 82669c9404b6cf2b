//! The npm package against the rollers on npm, all in Node.

use std::cell::LazyCell;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::race::Table;
use crate::worker::Worker;

/// Where `cargo xtask dist js` leaves the package.
const PACKAGE: &str = "target/js";

/// Draws a text in a shape that both rollers read.
type Shape = fn(&mut fastrand::Rng) -> String;

const SHAPES: [(&str, Shape); 5] = [
    ("NdS+k", |rng| format!("{}d{}+{}", rng.u8(1..9), rng.u8(2..21), rng.u8(1..99))),
    ("NdSkhK+k", |rng| {
        format!("{}d{}kh{}+{}", rng.u8(4..9), rng.u8(2..21), rng.u8(1..4), rng.u8(1..99))
    }),
    ("NdS+NdS+k", |rng| {
        let mut kind = || format!("{}d{}", rng.u8(1..5), rng.u8(2..21));
        format!("{}+{}+{}", kind(), kind(), rng.u8(1..99))
    }),
    ("NdS!+k", |rng| format!("{}d{}!+{}", rng.u8(1..9), rng.u8(4..21), rng.u8(1..99))),
    ("(NdS+k)*2", |rng| format!("({}d{}+{})*2", rng.u8(1..9), rng.u8(2..21), rng.u8(1..99))),
];

pub fn race(table: &Table) {
    if !Path::new(PACKAGE).join("dist").exists() {
        eprintln!("The rows for JavaScript are left out. Run `cargo xtask dist js` first.");
        return;
    }
    let worker = LazyCell::new(start);
    for text in ["1d20", "3d6+2", "10d10"] {
        for source in ["seeded", "unseeded"] {
            let row = format!("JavaScript: roll `{text}`, {source}");
            if table.wants(&row) {
                let ours = worker.entrant("", format!("{source}\t{text}"));
                table.row(
                    &row,
                    Some(2.0),
                    ours,
                    [worker.entrant("droll", format!("droll\t{text}"))],
                );
            }
        }
    }
    let mut rng = table.shapes();
    for (name, shape) in SHAPES {
        let texts = Vec::from_iter((0..200).map(|_| shape(&mut rng))).join("\t");
        let row = format!("JavaScript: parse and roll `{name}`");
        if table.wants(&row) {
            let peer = worker.entrant("rpg-dice-roller", format!("rpg\t{texts}"));
            table.row(&row, Some(30.0), worker.entrant("", format!("text\t{texts}")), [peer]);
        }
    }
}

/// Installs the package and its peers under target/, and starts the worker there.
fn start() -> Worker {
    let folder = Path::new("target/js-peers");
    fs::create_dir_all(folder).expect("target/ can be written");
    for name in ["package.json", "package-lock.json", "worker.js"] {
        let source = Path::new("xtask/peers/javascript").join(name);
        fs::copy(source, folder.join(name)).expect("the worker's files can be copied");
    }
    let mut install = Command::new("npm");
    install.args(["install", "--no-save", "--ignore-scripts", "../js"]);
    let installed = install.current_dir(folder).stdout(Stdio::null()).status();
    assert!(installed.is_ok_and(|status| status.success()), "{install:?} failed");
    Worker::start(Command::new("node").arg(folder.join("worker.js")))
}
