//! The Python package against d20, numpy and icepool, all as Python sees them.

use std::process::Command;

use evenhand_dice::Dice;

use crate::odds::rules;
use crate::race::Table;
use crate::worker::{Worker, Workers, run};

const ENVIRONMENT: &str = "target/python-peers";

pub fn race(table: &Table, Workers { python: worker, icepool, .. }: &Workers) {
    let mut rng = table.shapes();

    // d20 remembers the last 256 texts that it has read.
    let mut unseen = || format!("{}d{}+{}", rng.u8(1..9), rng.u8(2..21), rng.u8(1..99));
    let unseen = Vec::from_iter((0..2000).map(|_| unseen())).join("\t");
    let repeated = ["1d20+5", "4d6kh3", "2d20kh1+5", "8d6+4d8"].map(|text| (text, text));
    for (name, texts) in repeated.into_iter().chain([("NdS+k", unseen.as_str())]) {
        let row = format!("Python: `roll(\"{name}\")`");
        if table.wants(&row) {
            let peer = worker.entrant("d20", format!("d20\t{texts}"));
            table.row(&row, Some(50.0), worker.entrant("", format!("roll\t{texts}")), [peer]);
        }
    }

    let usual = ["numpy_sorted", "numpy_less_lowest"].as_slice();
    for (peer, works) in [("numpy", usual), ("tuned numpy", &["numpy_tuned"])] {
        let row = format!("Python: a million totals of `4d6kh3`, against {peer}");
        if table.wants(&row) {
            let peers = works.iter().map(|work| worker.entrant(peer, format!("{work}\t")));
            table.row(&row, Some(2.0), worker.entrant("", "totals\t4d6kh3"), peers);
        }
    }

    for (text, program) in rules(&mut table.shapes()) {
        let row = format!("Python: odds of `{text}`");
        if table.wants(&row) {
            let mean = text.parse::<Dice>().unwrap().odds().unwrap().mean();
            let peer = icepool.entrant("icepool", format!("{program} {mean}"));
            table.row(&row, Some(50.0), worker.entrant("", format!("odds\t{text}")), [peer]);
        }
    }
}

/// Installs a fresh wheel and its peers in a Python environment, and starts the worker there.
pub fn start() -> Worker {
    let python = || Command::new(format!("{ENVIRONMENT}/bin/python"));
    let wheel = run(Command::new("cargo").args(["xtask", "dist", "python"]));
    run(Command::new("python3").args(["-m", "venv", ENVIRONMENT]));
    let install = ["-m", "pip", "install", "--quiet"];
    run(python().args(install).args(["d20==1.1.2", "numpy"]));
    run(python().args(install).args(["--force-reinstall", wheel.trim()]));

    // Some machines set these for old builds of OpenBLAS, and they slow a current numpy.
    let mut worker = python();
    worker.env_remove("OPENBLAS_CORETYPE").env_remove("OPENBLAS_L2_SIZE");
    Worker::start(worker.arg("xtask/peers/python/worker.py"))
}
