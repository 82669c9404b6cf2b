//! The npm package against the rollers on npm, all in Node.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::race::Table;
use crate::worker::{Worker, Workers, run};

const PACKAGE: &str = "target/js/dist";
const PAGE: &str = "target/dist/evenhand.html";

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

pub fn race(table: &Table, workers: &Workers) {
    let row = |name: &str, target, ours: String, peer, theirs: String| {
        if table.wants(name)
            && let Some(worker) = &*workers.javascript
        {
            table.row(name, Some(target), worker.entrant("", ours), [worker.entrant(peer, theirs)]);
        }
    };
    for text in ["1d20", "3d6+2", "10d10"] {
        for source in ["seeded", "unseeded"] {
            let name = format!("JavaScript: roll `{text}`, {source}");
            row(&name, 2.0, format!("{source}\t{text}"), "droll", format!("droll\t{text}"));
        }
    }
    let mut rng = table.shapes();
    for (name, shape) in SHAPES {
        let texts = Vec::from_iter((0..200).map(|_| shape(&mut rng))).join("\t");
        let name = format!("JavaScript: parse and roll `{name}`");
        row(&name, 30.0, format!("text\t{texts}"), "rpg-dice-roller", format!("rpg\t{texts}"));
    }
    for (name, target, program) in [
        ("JavaScript: import `evenhand`, and a first roll", 50.0, "roll"),
        ("JavaScript: import `evenhand/full`, and a first `odds`", 20.0, "odds"),
    ] {
        row(name, target, format!("first\t{program}"), "rpg-dice-roller", "first\trpg".into());
    }
}

/// Installs the package and its peers under target/, and starts one of the scripts there.
pub fn start(script: &str) -> Option<Worker> {
    if !(Path::new(PACKAGE).exists() && Path::new(PAGE).exists()) {
        eprintln!(
            "The rows of {script} need `cargo xtask dist js` and `dist web`. They are left out."
        );
        return None;
    }
    let folder = Path::new("target/js-peers");
    fs::create_dir_all(folder).unwrap();
    for file in fs::read_dir("xtask/peers/javascript").unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.join(file.file_name())).unwrap();
    }
    let install = ["install", "--no-save", "--ignore-scripts", "../js"];
    run(Command::new("npm").args(install).current_dir(folder));
    Some(Worker::start(Command::new("node").arg(folder.join(script)).arg(PAGE)))
}
