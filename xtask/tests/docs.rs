//! Runs the commands in the manual's `console` blocks, and compares what they print.
//!
//! Each page has a scratch folder. A line that starts with `$ ` goes to a shell, and the lines after
//! it are its standard output and error. `$ cat NAME` creates the file from those lines instead,
//! unless a command has written it.
#![cfg(unix)]

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs};

use regex_lite::Regex;
use serde_json::Value;
use xtask::code_blocks;

const PAGES: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/pages.rs"));

/// Any other command, such as one that installs something, belongs in an `sh` block.
const PROGRAMS: [&str; 4] = ["evenhand", "cat", "echo", "printf"];

/// The folder of the command, freshly built.
static BINARIES: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut build = Command::new(env!("CARGO"));
    build.args(["build", "--quiet", "-p", "evenhand", "--message-format=json-render-diagnostics"]);
    let output = build.stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success(), "the command does not build");
    let mut messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let binary = messages.find_map(|it| it.unwrap()["executable"].as_str().map(PathBuf::from));
    binary.unwrap().parent().unwrap().to_owned()
});

struct Example {
    line: usize,
    command: String,
    shown: String,
}

fn examples(page: &str) -> Vec<Example> {
    let mut examples = Vec::new();
    for (first_line, block) in code_blocks(page, "console") {
        assert!(block.starts_with("$ "), "line {first_line}: the block starts with no command");
        for (line, text) in (first_line..).zip(block.lines()) {
            match text.strip_prefix("$ ") {
                Some(command) => {
                    examples.push(Example { line, command: command.into(), shown: String::new() });
                }
                None => examples.last_mut().unwrap().shown += &format!("{text}\n"),
            }
        }
    }
    examples
}

/// Runs a command after one that ended with `status`, and gives what it printed.
fn shell(command: &str, folder: &Path, status: &mut i32) -> String {
    let script = format!("exec 2>&1; PATH=\"$BINARIES:$PATH\"; (exit {status}); {command}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).env("BINARIES", &*BINARIES).current_dir(folder);
    let output = shell.output().unwrap();
    *status = output.status.code().expect("no signal ends a command");
    // A page cannot show that the rows of a CSV table end with CR LF.
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap().replace("\r\n", "\n")
}

/// Blanks the time of an export, and the ids that are made from it.
fn timeless(text: &str) -> String {
    let time = Regex::new(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z").unwrap();
    if !time.is_match(text) {
        return text.to_owned();
    }
    let derived = Regex::new(r#"("at": |"id": ")[0-9a-z]+"#).unwrap();
    derived.replace_all(&time.replace_all(text, "TIME"), "${1}TIME").into_owned()
}

/// What is wrong with the examples of a page.
fn faults(page: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let (mut faults, mut created, mut status) = (Vec::new(), HashSet::new(), 0);
    for Example { line, command, shown } in examples(page) {
        let words: Vec<_> = command.split(' ').collect();
        if let ["cat", name] = words[..]
            && let file = folder.path().join(name)
            && (!file.exists() || created.contains(&file))
        {
            fs::write(&file, shown).unwrap();
            created.insert(file);
        } else if !PROGRAMS.contains(&words[0]) {
            faults.push(format!("{line}: `{}` is not one of {PROGRAMS:?}", words[0]));
        } else {
            let printed = shell(&command, folder.path(), &mut status);
            if timeless(&printed) != timeless(&shown) {
                faults.push(format!("{line}: $ {command}\n-- shown\n{shown}-- printed\n{printed}"));
            }
        }
    }
    faults
}

#[test]
fn the_manual_shows_what_the_command_prints() {
    let mut report = String::new();
    for (name, page) in PAGES {
        report.extend(faults(page).iter().map(|fault| format!("{name}:{fault}\n")));
    }
    assert!(report.is_empty(), "\n{report}");
}

#[test]
fn the_examples_are_found() {
    for start in ["README.md", "crates/cli/", "docs/"] {
        let mut pages = PAGES.iter().filter(|(name, _)| name.starts_with(start));
        assert!(pages.any(|(_, page)| !examples(page).is_empty()), "no commands in {start}");
    }
    assert!(PAGES.iter().any(|(_, page)| !code_blocks(page, "rust").is_empty()), "no Rust");
}

#[test]
fn only_wrong_examples_are_faults() {
    let export = "time,notation,label,total,dice,faces,seed,held,loaded,set\n\
                  2001-02-03T04:05:06.007Z,1d20,,19,19,19,table,,,";
    let rows = [
        ("$ evenhand roll d20 -s table --totals\n19", 0),
        ("$ evenhand roll d20 -s table --totals\n20", 1),
        ("$ evenhand roll d20 -s table --totals", 1),
        ("$ evenhand roll d0", 1),
        ("$ cat a\nd20\n$ cat a | evenhand roll --stdin -s table --totals\n19\n$ echo $?\n0", 0),
        ("$ evenhand roll d20 -s table --totals > a\n$ cat a\n20", 1),
        (&format!("$ evenhand roll d20 -s table --csv\n{export}"), 0),
        (&format!("$ evenhand roll d20 -s chair --csv\n{export}"), 1),
        ("$ true", 1),
    ];
    for (block, expected) in rows {
        let faults = faults(&format!("```console\n{block}\n```\n"));
        assert_eq!(faults.len(), expected, "{block}: {faults:#?}");
    }
}
