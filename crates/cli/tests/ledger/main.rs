//! `evenhand ledger` and `evenhand verify ledger`, as their users run them.

#[path = "../common/mod.rs"]
mod common;
#[cfg(unix)]
mod crashes;
#[cfg(target_os = "linux")]
mod memory;
mod secrets;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use common::Run;
use serde_json::{Value, json};

const ROUND_123: &str = r#"{"round":123,"randomness":"fb8f7bc29bf24db51871ec8c79f3a1e4bd0557bc0dfcee9ed1d924e69d1c60dc","signature":"b75c69d0b72a5d906e854e808ba7e2accb1542ac355ae486d591aa9d43765482e26cd02df835d3546d23c4b13e0dfc92"}"#;

/// A folder in which commands run one after another. Their arguments are split at spaces.
struct Table(tempfile::TempDir);

impl Table {
    fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Ana keeps `game` alone, with `ana.key`, and has rolled once.
    fn of_game_master() -> Self {
        let table = Self::empty();
        table.ok("ledger new game --title Friday --as Ana --key ana.key");
        table.ok("ledger ask game --key ana.key d20");
        table
    }

    /// Ana and Bo each have a key and a copy, called `ana` and `bo`.
    fn of_two_players() -> Self {
        let table = Self::empty();
        let bo = table.ok("ledger key bo.key").stdout;
        let new = format!("ledger new ana --title Duel --as Ana --key ana.key --keeper Bo={bo}");
        table.write("post", &table.ok(new.trim()).stdout);
        table.ok("ledger add bo post");
        table
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn names(&self) -> Vec<String> {
        let files = fs::read_dir(&self.0).unwrap().map(|file| file.unwrap().file_name());
        let mut names: Vec<_> = files.map(|name| name.into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, line: &str) -> Command {
        let mut command = common::command(&line.split(' ').collect::<Vec<_>>());
        command.current_dir(&self.0);
        command
    }

    fn run(&self, line: &str) -> Run {
        self.command(line).output().unwrap().into()
    }

    #[track_caller]
    fn ok(&self, line: &str) -> Run {
        let run = self.run(line);
        assert_eq!(run.code, 0, "{line}: {run}");
        run
    }

    /// Runs a command that must fail with this message, and change no file.
    #[track_caller]
    fn refuses(&self, line: &str, code: i32, message: &str) {
        let files = || self.names().into_iter().map(|it| (self.read(&it), it)).collect::<Vec<_>>();
        let before = files();
        let run = self.run(line);
        run.assert_refused(code, message, line);
        assert!(!run.stderr.contains("SECRET"), "{line}: {run}");
        assert_eq!(files(), before, "{line}");
    }

    fn verdict(&self, file: &str) -> Value {
        self.run(&format!("verify ledger {file} --json")).json()
    }
}

#[test]
fn a_key_is_made_once_and_only_its_public_half_is_printed() {
    let table = Table::empty();
    let made = table.ok("ledger key k");
    assert_eq!((made.stdout.len(), made.stderr.as_str()), (193, ""));
    assert_eq!(table.ok("ledger key k --public"), made);
    assert_ne!(table.ok("ledger key other"), made);
    table.refuses("ledger key k", 2, "already exists");
    table.refuses("ledger key -", 2, "name of a file");
}

#[test]
fn a_game_master_rolls_and_a_doubter_checks() {
    let table = Table::of_game_master();
    let asked = table.ok("ledger ask game --key ana.key --by Bo 2#4d6dl1 -1d8 --json").json();
    let verdict = table.verdict("game");
    assert_eq!(asked["draws"].as_array().unwrap()[..], verdict["draws"].as_array().unwrap()[1..]);
    assert_eq!((&verdict["ok"], &verdict["checked"]), (&json!(true), &json!(3)));

    // The seed is a plain one.
    let draw = &verdict["draws"][1];
    let again =
        table.ok(&format!("roll 2#4d6kh3 --json --seed {}", draw["seed"].as_str().unwrap()));
    assert_eq!(again.json()["rolls"][1]["faces"], draw["rolls"][1]["faces"]);

    let check = |hash: &Value| {
        let run = table.run(&format!("verify ledger game --includes {}", hash.as_str().unwrap()));
        (run.code, run.stdout.split(':').next().unwrap().to_owned())
    };
    assert!(table.ok("verify ledger game").stdout.starts_with("consistent: 3 draws"));
    assert_eq!(check(&verdict["head"]), (0, "ok".into()));
    assert_eq!(check(&draw["hash"]), (1, "unconfirmed".into()));
    assert_eq!(check(&draw["seed"]), (1, "not verified".into()));
    table.write("game", &table.read("game").replace("Bo", "Cy"));
    assert_eq!(check(&draw["hash"]), (1, "not verified".into()));
    assert_eq!(table.verdict("game")["firstDifference"]["line"], 6);
    for line in ["answer game --key ana.key", "ask game --by Bo d6", "show game"] {
        table.refuses(&format!("ledger {line}"), 2, "game: line 6: this is not Ana's signature");
    }
}

#[test]
fn given_values_are_written_into_the_ask() {
    let table = Table::of_game_master();
    let asked = table.ok("ledger ask game --key ana.key if(d20+@str>=12,2d6,0) --set str=3 --json");
    assert_eq!(asked.json()["asks"][0]["what"], "if((1d20+3)>=12,2d6,0)");
    assert_eq!(table.verdict("game")["checked"], 2);
}

#[test]
fn a_typed_roll_is_doubted_and_a_stored_one_is_not() {
    let table = Table::of_game_master();
    for roll in ["1d20>=15+5", "5+1d20>=15", "d[Rain:3,Sun:1]"] {
        table.refuses(&format!("ledger ask game --key ana.key {roll}"), 1, roll);
    }
    table.ok("ledger ask game --key ana.key (1d20>=15)+5");
    table.ok("ledger ask game --key ana.key --strict 1d20>=15+5");
    assert_eq!(table.verdict("game")["checked"], 3);
}

#[test]
fn a_result_cannot_be_taken_out_and_asked_for_again() {
    let table = Table::of_game_master();
    table.write("game", table.read("game").lines().next().unwrap());
    table.refuses("ledger ask game --key ana.key d12", 2, "second try");
    table.ok("ledger ask game --by Ana d12");
    table.refuses("ledger answer game --key ana.key", 2, "--abandon");
    let abandoned = table.ok("ledger answer game --key ana.key --abandon");
    assert!(abandoned.stderr.contains("may have seen the result"), "{abandoned}");
}

#[test]
fn two_players_need_one_exchange_for_each_turn() {
    let table = Table::of_two_players();
    let post = table.ok("ledger ask ana --key ana.key d20+5 2d6").stdout;
    let quoted: String = post.lines().map(|line| format!("> {line}\r\n")).collect();
    table.write("post", &format!("Ana wrote:\r\n{quoted}\r\nGood luck!"));
    table.ok("ledger add bo post");
    let waiting = table.run("verify ledger bo");
    assert!(waiting.code == 1 && waiting.stdout.contains("Bo owes a share for asks 1 and 2"));

    let before = [table.read("bo"), table.read("bo.key")];
    let preview = table.ok("ledger answer bo --key bo.key --dry-run").stdout;
    assert!(preview.contains("ask 2 by Ana: 2d6\n") && !preview.contains("signature"), "{preview}");
    assert_eq!([table.read("bo"), table.read("bo.key")], before);

    let reply = table.ok("ledger ask bo --key bo.key d4").stdout;
    table.write("post", &reply.replace("\"1d4\"", "\"1d6\""));
    table.refuses("ledger add ana post", 2, "nothing was added from post: line 10");
    table.write("post", &reply);
    table.write("post", &table.ok("ledger add ana post --key ana.key").stdout);
    table.ok("ledger add bo post");
    assert_eq!(table.verdict("ana"), table.verdict("bo"));
    assert_eq!(table.verdict("ana")["checked"], 3);

    table.write("post", &table.ok("ledger show ana --post").stdout);
    table.ok("ledger add watcher post");
    assert_eq!(table.verdict("watcher"), table.verdict("ana"));
}

#[test]
fn crossed_asks_are_mended_with_an_explicit_option() {
    let table = Table::of_two_players();
    table.write("post", &table.ok("ledger ask ana --key ana.key d20").stdout);
    table.ok("ledger ask bo --key bo.key d6");
    table.refuses("ledger add bo post --key bo.key", 2, "--abandon");
    let mended = table.ok("ledger add bo post --key bo.key --abandon");
    assert!(mended.stderr.contains("took out ask 1: 1d6"), "{mended}");
    table.write("post", &mended.stdout);
    table.ok("ledger add ana post");
    assert_eq!(table.ok("verify ledger ana"), table.ok("verify ledger bo"));
}

#[test]
fn a_doubter_copies_a_thread_in_which_asks_crossed() {
    let table = Table::of_two_players();
    let mut thread = table.read("post");
    table.write("post", &table.ok("ledger ask ana --key ana.key d20").stdout);
    thread += &table.read("post");
    thread += &table.ok("ledger ask bo --key bo.key d6").stdout;
    thread += &table.ok("ledger add bo post --key bo.key --abandon").stdout;
    table.write("thread", &thread);
    let copied = table.ok("ledger add copy thread");
    assert!(copied.stderr.contains("Left out: ask 1 by Bo on line 17 (1d6)"), "{copied}");
    assert_eq!(table.ok("verify ledger copy"), table.ok("verify ledger bo"));
}

#[test]
fn a_keeper_cannot_ask_for_a_round_that_is_past() {
    let table = Table::empty();
    table.ok("ledger new game --title Friday --as Ana --key ana.key --beacon");
    table.refuses("ledger ask game --key ana.key d6 --round 42", 2, "is past");
    let before = jiff::Timestamp::now().as_second();
    let asked = table.ok("ledger ask game --key ana.key d6 --json").json();
    let due: jiff::Timestamp = asked["asks"][0]["beacon"]["due"].as_str().unwrap().parse().unwrap();
    assert!(due.as_second() >= before + 60, "{asked}");
}

#[test]
fn a_raffle_waits_for_the_first_round_after_its_time() {
    let table = Table::empty();
    table.ok("ledger new raffle --title Fair --beacon");
    table.write("names", "Cy\r\n\r\nDi\r\nEd\r\n");
    let ask = "ledger ask raffle --by Ana --roster names --take 2";
    for time in ["", " --in 50s", " --at 2024-01-01T00:00Z", " --round 123"] {
        table.refuses(&format!("{ask}{time}"), 2, "--at");
    }
    table.ok(&format!("{ask} --in 1m"));
    let asked = table.ok(&format!("{ask} --at 2200-01-01T01:00+01:00")).stdout;
    assert!(asked.contains("due 2200-01-01T00:00:03Z, served at https://api.drand.sh/"), "{asked}");
    assert!(asked.contains(r#""lot": ["Cy", "Di", "Ed"], "take": 2"#), "{asked}");
    let mut local = table.command(&format!("{ask} --at 2200-01-02T00:00"));
    let local = String::from_utf8(local.env("TZ", "EST5").output().unwrap().stdout).unwrap();
    assert!(local.contains("due 2200-01-02T05:00:03Z"), "{local}");

    table.write("round", ROUND_123);
    table.refuses("ledger answer raffle --beacon round", 2, "no ask names round 123");
    let opening = table.read("raffle").lines().next().unwrap().to_owned();
    let old_ask = r#"{"ask":1,"by":"Ana","round":123,"lot":["Cy"],"take":1}"#;
    table.write("raffle", &format!("{opening}\n{old_ask}"));
    assert!(table.ok("ledger answer raffle --beacon round").stdout.contains("winner 1: Cy"));
    table.ok("verify ledger raffle");
}

#[test]
fn tickets_prizes_and_teams_make_a_raffle_whose_seed_draw_takes() {
    let table = Table::of_game_master();
    let rows = (1..=40).map(|place| format!("P{place},{place}\n"));
    table.write("sold", &format!("Name,Tickets\nNone,0\n{}", String::from_iter(rows)));
    for (options, sort) in [
        ("--players A,B,C,D,E,F --take 4", "lot"),
        ("--players A,B,C,D,E,F --prize Kite --prize Mug", "raffle"),
        ("--roster sold --take 9", "raffle"),
        ("--roster sold --skip 3-5 --prize Kite --prize Mug --prize Mug", "raffle"),
        ("--roster sold --teams 3", "raffle"),
        ("--players A,B,C,D,E --size 2", "raffle"),
    ] {
        let asked = table.ok(&format!("ledger ask game --key ana.key {options} --json")).json();
        let line: Value = serde_json::from_str(asked["lines"][0].as_str().unwrap()).unwrap();
        assert!(line[sort].is_array(), "{options}: {line}");
        let seed = asked["draws"][0]["seed"].as_str().unwrap();
        let drawn = table.ok(&format!("draw {options} --seed {seed} --json")).json();
        let winners = asked["draws"][0]["winners"].as_array().unwrap();
        let Some(teams) = drawn["teams"].as_array() else {
            assert_eq!(drawn["winners"], json!(winners), "{options}");
            continue;
        };
        for (place, winner) in winners.iter().enumerate() {
            let (team, seat) = (place % teams.len(), place / teams.len());
            assert_eq!(&teams[team][seat], winner, "{options}");
            assert_eq!(line["prizes"][place], format!("Team {}", team + 1), "{options}");
        }
    }
    for line in ["verify ledger game", "ledger show game"] {
        assert!(table.ok(line).stdout.contains("P40: 40 tickets, 4.88%"), "{line}");
    }
}

#[test]
fn a_circle_gives_a_session_that_call_takes() {
    let table = Table::of_game_master();
    let asked = table.ok("ledger ask game --key ana.key --players A,B,C --circle call --json");
    let seed = &asked.json()["draws"][0]["session"]["seed"];
    table.write("session", &table.ok("ledger show game --session 2").stdout);
    assert_eq!(
        table.ok("call --session session --count 9").stdout,
        table.ok(&format!("call --players A,B,C --format call --seed {seed} --count 9")).stdout
    );
    table.refuses("ledger show game --session 1", 2, "not for a circle");
}

#[test]
fn slips_are_refused_and_change_nothing() {
    let table = Table::of_game_master();
    table.ok("ledger key stranger.key");
    for (line, code, message) in [
        ("new game --title T --as Bo --key bo.key", 2, "already exists"),
        ("new other --title T", 2, "somebody must sign"),
        ("new other --title T --as Ana --key ana.key", 2, "needs a new key"),
        ("new other --title T --as Bo --key bo.key --keeper Cy=00", 2, "192"),
        ("new other --title EVENHAND-SECRET-00 --as Bo --key bo.key", 2, "an argument: this holds"),
        ("ask game --by Bo d6 d0", 1, "d0"),
        ("ask game --by Bo d6 --in 1h", 2, "no beacon"),
        ("ask game --by Bo d6 --in 1month", 2, "hours, days or weeks"),
        ("ask game --by Bo --players A,B,C --circle teams", 2, "must be relay or call"),
        ("ask game --by Bo d6 --players A,B --take 3", 2, "1 to 2"),
        ("ask game --by Bo --players A,B", 2, "--prize"),
        ("ask game --by Bo d6 --prize Mug", 2, "--players"),
        ("ask game --by Bo --players A,B,C --teams 2 --circle call", 2, "cannot be used with"),
        ("ask game --by Bo --players A --prize Kite --prize Mug", 2, "nobody wins twice"),
        ("ask game --by Bo --players A,B --teams 3", 2, "more teams"),
        ("ask game --by Bo --roster ana.key --take 1", 2, "secret key"),
        ("ask game --key stranger.key d6", 2, "not a keeper's"),
        ("ask missing --by Bo d6", 2, "cannot open missing"),
        ("answer game --key game", 2, "both the ledger and the key"),
        ("answer ana.key --key game", 2, "not a key file"),
        ("answer game --beacon ana.key", 2, "does not use the beacon"),
        ("add game ana.key", 2, "secret key"),
        ("add copy game --key stranger.key", 2, "not a keeper's"),
        ("add copy game --key missing.key", 2, "missing.key"),
        ("show ana.key", 2, "secret key"),
    ] {
        table.refuses(&format!("ledger {line}"), code, message);
    }
    table.refuses("verify ledger game --includes abc", 2, "64 lower-case");
}

#[test]
fn commands_at_once_lose_no_line() {
    let table = Table::of_game_master();
    let lines = ["ask game --key ana.key d6", "ask game --by Bo d8", "answer game --key ana.key"];
    let runs =
        lines.repeat(6).into_iter().map(|line| table.command(&format!("ledger {line}")).spawn());
    for run in runs.collect::<Vec<_>>() {
        assert!(run.unwrap().wait_with_output().unwrap().status.success());
    }
    table.ok("ledger answer game --key ana.key");
    assert_eq!(table.verdict("game")["checked"], 13);
    assert_eq!(table.read("game").lines().count(), 27);
    assert_eq!(table.names(), ["ana.key", "game"]);
}

#[test]
fn a_key_used_on_two_copies_at_once_signs_in_only_one() {
    let table = Table::of_game_master();
    let copies = (2..8).map(|sides| {
        table.write(&format!("copy{sides}"), &table.read("game"));
        table.command(&format!("ledger ask copy{sides} --key ana.key d{sides}")).spawn().unwrap()
    });
    let runs = copies.collect::<Vec<_>>().into_iter().map(|run| run.wait_with_output().unwrap());
    let refused: Vec<_> = runs.map(Run::from).filter(|run| run.code != 0).collect();
    assert_eq!(refused.len(), 5);
    assert!(refused.iter().all(|run| run.stderr.contains("second try")), "{refused:?}");
}

#[test]
fn cards_groups_and_values_that_use_values_can_be_asked_for() {
    let table = Table::of_game_master();
    let rolls = "@attack 2#7d[Land{@lands},Spell{36},x{0}]u {d6,2#d8}kh2 beats(2d6,d8) d[a+b,c]";
    let values = "--set attack=1d20+@str --set str=3 --set lands=21+@str";
    let asked = table.ok(&format!("ledger ask game --key ana.key {rolls} {values}")).stdout;
    assert!(asked.contains("1d20+3") && asked.contains("Land{24}"), "{asked}");
    table.ok("verify ledger game");
    table.write("game", &table.read("game").replace("Land{24}", "Land{25}"));
    assert_eq!(table.run("verify ledger game").code, 1);
}
