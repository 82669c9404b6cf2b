//! What is left on the disk when a command is killed, or a write fails.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::process::{Command, Output};

use crate::Table;
use crate::common::Run;

/// Every system call by which the command changes a file or shows a result. The `?` lets strace
/// pass over one that a processor does not have.
const STEPS: [&str; 9] =
    ["openat", "flock", "fchmod", "write", "fsync", "?rename", "?renameat", "renameat2", "?unlink"];

impl Table {
    pub fn run_under(&self, wrapper: &[&str], line: &str) -> Output {
        let mut command = Command::new(wrapper[0]);
        command.args(&wrapper[1..]).arg(env!("CARGO_BIN_EXE_evenhand")).args(line.split(' '));
        // Otherwise most steps are the loader's searches of cargo's folders.
        command.env_remove("LD_LIBRARY_PATH").current_dir(&self.0).output().unwrap()
    }

    fn mode(&self, name: &str) -> u32 {
        fs::metadata(self.path(name)).unwrap().permissions().mode() & 0o777
    }

    fn copy(&self) -> Self {
        let copy = Self::empty();
        self.names().iter().for_each(|it| _ = fs::copy(self.path(it), copy.path(it)).unwrap());
        copy
    }
}

/// Runs a command on a copy of the table once for each step, which is made to go wrong in each of
/// two ways, and hands `check` what is left and what was printed.
fn at_each_step(table: &Table, line: &str, check: impl Fn(&Table, &str)) {
    let mut faults = 0;
    for (step, fault) in
        STEPS.iter().flat_map(|step| [(step, "signal=KILL"), (step, "error=ENOSPC")])
    {
        for count in 1.. {
            let (table, inject) = (table.copy(), format!("inject={step}:{fault}:when={count}"));
            let run =
                table.run_under(&["strace", "-e", &format!("trace={step}"), "-e", &inject], line);
            let trace = String::from_utf8_lossy(&run.stderr);
            if !trace.contains("(INJECTED)") && !trace.contains("killed by SIGKILL") {
                assert!(run.status.success(), "{trace}");
                break;
            }
            println!("{line}, with {inject}");
            check(&table, &String::from_utf8_lossy(&run.stdout));
            faults += 1;
        }
    }
    assert!(faults >= 10, "strace made only {faults} steps go wrong");
}

#[test]
#[ignore = "needs strace"]
fn a_roll_that_is_cut_short_at_any_step_is_finished_by_running_it_again() {
    let start = Table::of_game_master();
    let line = "ledger ask game --key ana.key 2d6";
    let whole = start.copy();
    whole.ok(line);
    at_each_step(&start, line, |table, printed| {
        let (left, has_signed) =
            (table.read("game"), table.read("ana.key") != start.read("ana.key"));
        assert!(left.starts_with(&start.read("game")) && whole.read("game").starts_with(&left));
        assert!(left.ends_with("}\n"));
        let is_whole = left == whole.read("game");
        assert!(is_whole || !printed.contains("signature"));

        // No file, not even a draft, shows a share unless the key would refuse another ask 2.
        let share = whole.read("game").lines().last().unwrap().to_owned();
        assert!(has_signed || !table.names().iter().any(|name| table.read(name).contains(&share)));
        if has_signed {
            let rewound = table.copy();
            rewound.write("game", &start.read("game"));
            rewound.refuses("ledger ask game --key ana.key d4", 2, "second try");
        }

        table.ok(line);
        let verdict = table.verdict("game");
        assert_eq!(
            (&verdict["ok"], &verdict["draws"][1]),
            (&true.into(), &whole.verdict("game")["draws"][1])
        );
        if has_signed && !is_whole {
            assert_eq!(table.read("game"), whole.read("game"));
        }
        assert_eq!(table.names(), ["ana.key", "game"]);
        assert_eq!(table.mode("ana.key"), 0o600);
    });
}

#[test]
#[ignore = "needs strace"]
fn an_answer_that_is_cut_short_at_any_step_comes_out_the_same() {
    let start = Table::of_two_players();
    start.write("post", &start.ok("ledger ask ana --key ana.key d20 d6").stdout);
    let [added, crossed] = ["ledger add bo post", "ledger ask bo --key bo.key d4"].map(|line| {
        let table = start.copy();
        table.ok(line);
        table
    });
    for (start, line) in [
        (added, "ledger answer bo --key bo.key"),
        (crossed, "ledger add bo post --key bo.key --abandon"),
    ] {
        let whole = start.copy();
        whole.ok(line);
        at_each_step(&start, line, |table, _| {
            assert!(table.verdict("bo")["firstDifference"].is_null());
            table.ok(line);
            assert_eq!(
                ["bo", "bo.key"].map(|it| table.read(it)),
                ["bo", "bo.key"].map(|it| whole.read(it))
            );
        });
    }
}

#[test]
#[ignore = "needs strace"]
fn a_start_that_is_cut_short_leaves_no_half_of_a_file() {
    let line = "ledger new game --title Friday --as Ana --key ana.key";
    at_each_step(&Table::empty(), line, |table, _| {
        if !table.path("game").exists() {
            table.ok(line);
        }
        table.ok("ledger ask game --key ana.key d20");
    });
}

#[test]
fn a_write_that_fails_loses_nothing() {
    let table = Table::of_game_master();
    let before = [table.read("game"), table.read("ana.key")];
    let full_disk = ["sh", "-c", r#"trap '' XFSZ; ulimit -f 0; exec "$0" "$@""#];
    let run = Run::from(table.run_under(&full_disk, "ledger ask game --key ana.key d6"));
    run.assert_refused(2, "File too large", "a full disk");
    assert_eq!([table.read("game"), table.read("ana.key")], before);
    assert_eq!(table.names(), ["ana.key", "game"]);
}

#[test]
fn links_and_permissions_are_kept_and_a_key_stays_private() {
    let table = Table::of_game_master();
    assert_eq!(table.mode("ana.key"), 0o600);
    for (name, mode) in [("game", 0o640), ("ana.key", 0o666)] {
        fs::set_permissions(table.path(name), Permissions::from_mode(mode)).unwrap();
        symlink(name, table.path(&format!("{name}-link"))).unwrap();
    }
    let run = table.ok("ledger ask game-link --key ana.key-link d6");
    assert!(run.stderr.contains("other users"), "{run}");
    assert_eq!([table.mode("game"), table.mode("ana.key")], [0o640, 0o600]);
    assert!(table.path("game-link").is_symlink() && table.path("ana.key-link").is_symlink());
    assert_eq!(table.verdict("game")["checked"], 2);
    fs::hard_link(table.path("ana.key"), table.path("twin.key")).unwrap();
    table.refuses("ledger ask game --key twin.key d6", 2, "hard link");
}

#[test]
#[ignore = "needs root"]
fn a_file_keeps_its_owner_and_its_group() {
    let table = Table::of_game_master();
    table.ok("circle new class --players A,B,C --format call");
    let names = ["game", "ana.key", "class"];
    names.iter().for_each(|name| chown(table.path(name), Some(1001), Some(2002)).unwrap());
    table.ok("ledger ask game --key ana.key d6");
    table.ok("circle next class");
    let files = names.map(|name| fs::metadata(table.path(name)).unwrap());
    assert_eq!(files.each_ref().map(MetadataExt::uid), [1001; 3]);
    assert_eq!([files[0].gid(), files[2].gid()], [2002; 2]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs setfacl"]
fn a_file_keeps_its_access_list() {
    let table = Table::of_game_master();
    let tool = |name, args: &[&str]| {
        Command::new(name).args(args).arg(table.path("game")).output().unwrap().stdout
    };
    tool("setfacl", &["--modify", "user:1001:rw"]);
    let before = String::from_utf8(tool("getfacl", &["--numeric"])).unwrap();
    assert!(before.contains("user:1001:rw-"), "{before}");
    table.ok("ledger ask game --key ana.key d6");
    assert_eq!(tool("getfacl", &["--numeric"]), before.as_bytes());
}
