//! Korokoro's tray: the last rolls of a page, across reloads, seeds and unseeded rolls.

use super::*;

fn allowing(seed: SeedChoice) -> AuditOptions {
    AuditOptions { seed, allow_restarts: true, ..AuditOptions::default() }
}

/// The seed `a` starts late inside a set and restarts twice; `b` is whole; two rolls have no seed.
fn tray() -> Vec<Value> {
    let mut unseeded = rolls("none", &["d6", "d6"]);
    unseeded.iter_mut().for_each(|roll| roll["seed"] = json!(null));
    let late = rolls("a", &["40#4d6", "d20"]).split_off(35);
    [late, rolls("b", &["2#3d8"]), rolls("a", &["d20", "2d6"]), unseeded, rolls("a", &["4d6dl1"])]
        .concat()
}

#[test]
fn a_tray_is_reported_seed_by_seed() {
    let verdict = verdict(document(&tray()));
    assert_fails(&verdict, 1, Cause::LateStart);
    insta::assert_snapshot!(verdict);
}

#[test]
fn the_first_difference_is_the_earliest_of_any_seed() {
    let (mut a, mut b) = (rolls("a", &["d6", "d6"]), rolls("b", &["d6"]));
    (a[1]["total"], b[0]["total"]) = (json!(7), json!(7));
    assert_fails(&verdict(document(&[&a[..1], &b, &a[1..]].concat())), 2, Cause::WrongField);
}

#[test]
fn one_seed_can_be_checked_alone() {
    let file = document(&tray());
    let only = |seed: &str| SeedChoice::Only(seed.into());
    let b = verdict_with(&file, &AuditOptions { seed: only("b"), ..AuditOptions::default() });
    assert_passes(&b, 2);
    assert!(
        b.to_string().starts_with("ok: ")
            && note(&b, NoteKind::OtherSeedsSkipped).contains("11 rolls")
    );

    let a = verdict_with(&file, &allowing(only("a")));
    assert_passes(&a, 9);
    assert_eq!((a.seeds[0].starts_late, a.seeds[0].restarts), (true, 2));
    assert!(note(&a, NoteKind::Restarts).contains("2 restarts"));
    assert!(note(&a, NoteKind::LateStarts).contains("1 late start"));

    assert!(!verdict_with(&file, &allowing(only("c"))).ok);
    assert_fails(&verdict_with(&file, &allowing(SeedChoice::FromFile)), 11, Cause::Unseeded);
}

#[test]
fn a_short_restart_is_named_where_a_new_run_starts() {
    for run in [csv("table", &["d20"]), document(&rolls("table", &["d20"]))] {
        assert_fails(&verdict(run.repeat(2)), 2, Cause::Restart);
        assert_passes(&verdict_with(run.repeat(2), &allowing(SeedChoice::FromFile)), 2);
    }
    let unmarked = verdict("notation,total,faces,seed\n1d20,19,19,table\n1d20,19,19,table");
    assert_fails(&unmarked, 2, Cause::WrongFaces);
    assert!(note(&unmarked, NoteKind::MayRestart).contains("\"table\""));
}

#[test]
fn lucky_rolls_hide_no_restart_or_late_start() {
    // Half of all coins agree with any stream by luck.
    for seed in 0..8 {
        let run = rolls(&format!("seed {seed}"), &["d2"; 60]);
        let file = document(&[&run[7..], &run[..40], &run[..40]].concat());
        let accepted = verdict_with(&file, &allowing(SeedChoice::FromFile));
        assert_passes(&accepted, 133);
        assert_eq!((accepted.seeds[0].starts_late, accepted.seeds[0].restarts), (true, 2));
        assert_eq!(verdict(file).first_difference.unwrap().cause, Cause::LateStart);
    }
}

#[test]
fn allowing_restarts_allows_no_other_change() {
    let (run, options) = (rolls("a", &["3d20"; 9]), allowing(SeedChoice::Declared("a".into())));
    let after = |parts: &[&[Value]]| verdict_with(document(&parts.concat()), &options);
    assert_fails(&after(&[&run[..3], &run[4..]]), 4, Cause::MissingRolls);
    assert_fails(&after(&[&run[1..5], &run[6..]]), 5, Cause::MissingRolls);
    assert_fails(&after(&[&run[..4], &run[1..]]), 5, Cause::WrongFaces);
    assert_fails(&after(&[&rolls("b", &["3d20"; 4])]), 1, Cause::OtherSeed);
    let set = rolls("a", &["6#3d20"]);
    assert_fails(&after(&[&set[..3], &set]), 4, Cause::BrokenSet);
}

#[test]
fn a_late_start_too_short_to_tell_from_luck_is_not_counted() {
    let options = allowing(SeedChoice::Declared("table".into()));
    let twenty = "notation,total,faces,seed\n1d20,20,20,table\n";
    let alone = verdict_with(twenty, &options);
    assert_eq!((alone.ok, alone.checked), (false, 0));

    let before_a_restart = verdict_with(format!("{twenty}{}", csv("table", &["9d20"])), &options);
    assert_passes(&before_a_restart, 1);
    assert!(note(&before_a_restart, NoteKind::TooFewToPlace).contains("1 roll"));
}

#[test]
fn a_late_start_vouches_for_a_hold_only_if_it_is_checked_itself() {
    let options = allowing(SeedChoice::FromFile);
    let check =
        |rows: &str| verdict_with(format!("notation,total,faces,seed,held\n{rows}"), &options);
    let (twenty, held) = ("1d20,20,20,table,\n", "1d20,20,20,table,1\n");
    let restart = "4d6,9,1 2 1 5,table,\n3d6,11,4 6 1,table,\n";
    assert_passes(&check(&format!("{twenty}{restart}")), 2);
    assert_fails(&check(&format!("{twenty}{restart}{held}")), 4, Cause::UnprovedHold);
    let other_seed = check(&format!("1d20,20,20,a,\n{restart}{held}"));
    assert_fails(&other_seed, 4, Cause::UnprovedHold);

    // The hold comes while the late start is still in doubt, and later rolls bear it out.
    let mut late = rolls("a", &["9d6", "d20", "9d20"]).split_off(1);
    let mut hold = late[0].clone();
    hold["held"] = json!([true]);
    late.insert(1, hold);
    assert_passes(&verdict_with(document(&late), &options), 3);
}

#[test]
fn a_history_of_several_seeds_and_none_is_not_refuted() {
    let mut history =
        [rolls("none", &["d6"]), rolls("a", &["d20"]), rolls("b", &["2#d8"])].concat();
    history[0]["seed"] = json!(null);
    let mixed = verdict(document(&history));
    assert_eq!((mixed.ok, mixed.is_refuted(), mixed.checked, mixed.unseeded), (false, false, 3, 1));
    history[3]["total"] = json!(9);
    assert!(verdict(document(&history)).is_refuted());
}

#[test]
fn restarts_are_followed_far_past_the_rolls_that_are_kept() {
    let file = csv("a", &["3000#d6"]).repeat(3);
    assert_fails(&verdict(&file), 3001, Cause::Restart);
    let accepted = verdict_with(&file, &allowing(SeedChoice::FromFile));
    assert_passes(&accepted, 9000);
    assert_eq!(accepted.seeds[0].restarts, 2);
}

#[test]
fn one_late_roll_before_a_restart_is_not_called_added() {
    let run = rolls("a", &["d20"; 20]);
    for late in run.iter().filter(|roll| roll["faces"] != run[0]["faces"]).take(5) {
        let file = document(&[std::slice::from_ref(late), &run].concat());
        assert_fails(&verdict(file), 1, Cause::LateStart);
    }
}

#[test]
fn a_short_late_start_is_not_counted_for_ending_like_a_restart() {
    let options = allowing(SeedChoice::FromFile);
    let verdict = verdict_with("notation,total,faces,seed\n1d4,4,4,table\n1d2,1,1,table", &options);
    assert_eq!((verdict.ok, verdict.checked), (false, 0), "{verdict}");
}
