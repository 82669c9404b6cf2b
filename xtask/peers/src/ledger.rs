//! Checking a long ledger, and adding a roll to one.

use std::process::Stdio;
use std::time::Duration;

use blst::BLST_ERROR::BLST_SUCCESS;
use blst::min_sig::{PublicKey, Signature};
use evenhand_ledger::{Error, Key, Ledger, Opening, Request, verify};

use crate::race::{Entrant, Table};
use crate::shell::Shell;

const TAG: &[u8] = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_";
const ONE_MORE_ROLL: Duration = Duration::from_millis(50);

pub fn race(table: &Table, shell: &Shell) {
    verify_all(table, "verify a ledger: 4,000 rolls, one keeper", 1, 4000, Some(5.0));
    verify_all(table, "verify a ledger: 1,000 rolls, three keepers", 3, 1000, Some(5.0));
    verify_all(table, "verify a ledger: 20 rolls, two keepers", 2, 20, None);
    one_more_roll(table, shell);
}

/// A ledger in which every keeper has signed every ask, and their keys.
pub fn played(table: &Table, keepers: u8, asks: usize) -> (Ledger, Vec<Key>) {
    let mut keys: Vec<_> = (1..=keepers).map(|it| Key::from_random(&[it; 64]).unwrap()).collect();
    let keepers =
        keys.iter().zip(1..).map(|(key, it)| key.keeper(&format!("Keeper {it}")).unwrap());
    let opening = Opening { title: "Race".into(), keepers: keepers.collect(), beacon: false };
    let (mut ledger, mut shapes) = (Ledger::new(opening).unwrap(), table.shapes());
    for turn in 0..asks {
        let roll = format!("{}d{}+3 # turn {turn}", shapes.u8(1..=8), shapes.u8(2..=100));
        ledger.ask("Ana", [Request::Roll(roll)], None).unwrap();
        for key in &mut keys {
            key.sign(&mut ledger, |_| Ok::<_, Error>(())).unwrap();
        }
    }
    (ledger, keys)
}

/// We start from the text and recompute every roll. blst gets its keys and messages ready-made.
fn verify_all(table: &Table, work: &str, keepers: u8, asks: usize, target: Option<f64>) {
    if !table.wants(work) {
        return;
    }
    let (ledger, keys) = played(table, keepers, asks);
    let bytes = |digits: &str| base16ct::lower::decode_vec(digits).unwrap();
    let keys = keys.iter().map(|key| PublicKey::key_validate(&bytes(&key.public().to_string())));
    let keys: Vec<_> = keys.map(Result::unwrap).collect();
    let signatures = ledger.text().lines().filter(|line| line.starts_with(r#"{"share""#));
    let signatures = signatures.map(|line| bytes(line.rsplit('"').nth(1).unwrap()));
    let messages = (1..=asks as u64).map(|ask| bytes(&ledger.hash(ask).unwrap().to_string()));
    let signed = messages.flat_map(|message| keys.iter().map(move |key| (key, message.clone())));
    let shares: Vec<_> = signed.zip(signatures).collect();
    assert_eq!(shares.len(), asks * keys.len());

    let ours = Entrant::new("", || assert!(verify(ledger.text(), None).unwrap().ok));
    let blst = Entrant::new("blst, one at a time", || {
        for ((key, message), signature) in &shares {
            let signature = Signature::uncompress(signature).unwrap();
            assert_eq!(signature.verify(true, message, TAG, &[], key, false), BLST_SUCCESS);
        }
    });
    table.row(work, target, ours, [blst]);
}

fn one_more_roll(table: &Table, shell: &Shell) {
    let work = "`ledger ask --key` on a ledger of 10,000";
    if !table.wants(work) {
        return;
    }
    let (ledger, keys) = played(table, 1, 10_000);
    shell.write("game", ledger.text());
    shell.write("game.key", keys[0].to_stored());
    let ask = "ledger ask game d20+5 --key game.key";
    let ours = Entrant::new("", || shell.run(ask.split(' '), Stdio::null()));
    let allowed = Entrant::self_timed("the time allowed", |times| ONE_MORE_ROLL * times as u32);
    table.row(work, Some(1.0), ours, [allowed]);
}
