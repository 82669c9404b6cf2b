//! `evenhand circle`.

mod common;

use std::fs;
use std::path::Path;

use common::{Run, command};

fn run(folder: &Path, args: &str) -> Run {
    command(&args.split(' ').collect::<Vec<_>>()).current_dir(folder).output().unwrap().into()
}

fn transcript(commands: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let show = |args: &&str| format!("$ {args}\n{}\n", run(folder.path(), args));
    commands.iter().map(show).collect::<Vec<_>>().join("\n").replace('\r', "")
}

#[test]
fn a_week_of_lessons() {
    let text = transcript(&[
        "circle new c.json --players Ana,Bo,Cy,Di --format call --seed 0",
        "circle undo c.json",
        "verify calls c.json",
        "circle next c.json --count 2 --away cy --date 2027-01-05",
        "circle new c.json --players A,B,C,D",
        "circle next c.json --away Ana --away Bo",
        "circle next c.json --away Zed",
        "circle join c.json Ed Flo",
        "circle undo c.json",
        "circle join c.json Ed",
        "circle leave c.json Di",
        "circle next c.json --json",
        "circle next c.json --count 2 --csv",
        "circle undo c.json",
        "circle show c.json",
        "circle show c.json --csv",
        "call --session c.json --count 4",
        "verify calls c.json --seed 0",
        "circle new relay.json --players Ana,Bo,Cy,Di,Ed --seed 0",
        "circle next relay.json --away Di --away di --count 6 --date 2027-01-06",
    ]);
    insta::assert_snapshot!(text);
}

#[test]
fn a_file_that_cannot_be_read_is_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("c.json");
    run(folder.path(), "circle new c.json --players A,B,C,D --seed 0");
    run(folder.path(), "circle next c.json --count 5");
    let edited = fs::read_to_string(&path).unwrap().replace("\"seed\": 0", "\"seed\": 1");
    let session = r#"{"version": 1, "seed": 0, "players": ["A", "B", "C", "D"]}"#;
    for (text, cause) in [(&*edited, "is damaged"), (session, "not a saved circle")] {
        fs::write(&path, text).unwrap();
        let refused = run(folder.path(), "circle next c.json");
        assert!(refused.code == 2 && refused.stderr.contains(cause), "{refused}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn commands_at_once_each_get_their_own_call() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), "circle new c.json --players A,B,C,D");
    let next =
        || run(folder.path(), "circle next c.json --json").json()["calls"][0]["index"].as_u64();
    let mut indexes = std::thread::scope(|scope| {
        [(); 8].map(|()| scope.spawn(next)).map(|thread| thread.join().unwrap().unwrap())
    });
    indexes.sort_unstable();
    assert_eq!(indexes, [1, 2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn the_advice_on_absences_settles_them() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), "circle new c.json --players A,B,C,D,E --seed 0");
    run(folder.path(), "circle next c.json --count 9 --away B");
    let declared = run(folder.path(), "verify calls c.json --players A,B,C,D,E --seed 0");
    assert!(declared.stdout.contains("your own copy, pass it with --session"), "{declared}");
    fs::copy(folder.path().join("c.json"), folder.path().join("copy.json")).unwrap();
    let settled = run(folder.path(), "verify calls c.json --session copy.json");
    assert!(settled.stdout.starts_with("ok: "), "{settled}");
}

#[test]
fn names_may_be_parted_by_commas() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args| run(folder.path(), args);
    run("circle new c.json --players Ana,Bo,Cy --format call");
    assert_eq!(run("circle join c.json Gus,Hal Ida").code, 0);
    assert_eq!(run("circle leave c.json Ana,gus").code, 0);
    let roster = &run("circle show c.json --json").json()["roster"];
    assert_eq!(*roster, serde_json::json!(["Bo", "Cy", "Hal", "Ida"]));
}

#[test]
fn a_part_of_a_name_is_answered_with_the_whole() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), "circle new c.json --players Samir,Bo,Samantha,Cy");
    let refusal = run(folder.path(), "circle next c.json --away sam");
    refusal.assert_refused(2, "which has Samir and Samantha", "a part of a name");
}

#[test]
fn a_stored_circle_keeps_names_that_a_list_would_refuse() {
    let folder = tempfile::tempdir().unwrap();
    let players = serde_json::json!(["Name", "Total", "ann", "Ann", "Gus,Hal"]);
    let session =
        serde_json::json!({"version": 1, "seed": 1, "format": "call", "players": players});
    fs::write(folder.path().join("s.json"), session.to_string()).unwrap();
    let run = |args| run(folder.path(), args);
    run("circle new c.json --session s.json");
    assert_eq!(run("circle leave c.json Gus,Hal").code, 0);
    assert_eq!(run("circle join c.json Ida").code, 0);
    let roster = &run("circle show c.json --json").json()["roster"];
    assert_eq!(*roster, serde_json::json!(["Name", "Total", "ann", "Ann", "Ida"]));
}
