//! The built-in games: that each is whole, and that it follows its game's rules.
//!
//! A *published* figure is a well-known one, quoted from memory and not checked against its source.
//! A *counted* figure was worked out by hand, or is worked out here from the rules with no table.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use evenhand_dice::{BigUint, Budget, Ratio, Sfc32, Values};
use evenhand_tables::shelf::{self, GAMES};
use evenhand_tables::{Game, Outcomes};

type Set<'a> = &'a [(&'a str, i64)];

#[track_caller]
fn game(name: &str, set: Set) -> Game {
    let values = set.iter().fold(Values::new(), |values, &(name, n)| values.with(name, n));
    shelf::find(name).unwrap().book().first().game_with(&values, None).unwrap()
}

#[track_caller]
fn odds(name: &str, set: Set) -> Outcomes {
    let odds = game(name, set).odds(&mut Budget::default());
    odds.unwrap_or_else(|error| panic!("{name} with {set:?}: {error}"))
}

#[track_caller]
fn assert_ratio(ratio: &Ratio, count: i64, all: u64, what: &str) {
    assert_eq!(ratio.to_string(), Ratio::new(count, all.into()).to_string(), "{what}");
}

/// Checks how many of `all` equal chances end in each of some outcomes.
#[track_caller]
fn check(name: &str, set: Set, all: u64, counts: &[(&str, i64)]) {
    let odds = odds(name, set);
    for &(text, count) in counts {
        assert_ratio(&odds.chance(text), count, all, &format!("{name} with {set:?}: {text}"));
    }
}

/// The chance of all the outcomes whose text has these words.
fn chance_of(odds: &Outcomes, words: &str) -> Ratio {
    let fitting = odds.outcomes().iter().filter(|outcome| outcome.text.contains(words));
    let count: BigUint = fitting.map(|outcome| outcome.chance.numerator().magnitude()).sum();
    Ratio::new(count, odds.outcomes()[0].chance.denominator().clone())
}

fn mean(name: &str, set: Set) -> Ratio {
    odds(name, set).numbers().unwrap().mean()
}

/// Checks a figure to as many places as it was published with.
#[track_caller]
fn assert_rounds_to(ratio: &Ratio, figure: &str) {
    let places = figure.len() - figure.find('.').unwrap() - 1;
    assert_eq!(format!("{:.places$}", ratio.to_f64()), figure);
}

/// Checks every outcome against a rule that is tried on every throw of dice with these sides.
#[track_caller]
fn check_throws<T: ToString>(name: &str, set: Set, sides: &[i64], rule: impl Fn(&[i64]) -> T) {
    let (all, mut counts) = (sides.iter().product::<i64>(), BTreeMap::new());
    for mut rest in 0..all {
        let faces = Vec::from_iter(sides.iter().map(|sides| {
            let face = rest % sides + 1;
            rest /= sides;
            face
        }));
        *counts.entry(rule(&faces).to_string()).or_insert(0) += 1;
    }
    let counts = Vec::from_iter(counts.iter().map(|(text, &count)| (text.as_str(), count)));
    check(name, set, all.unsigned_abs(), &counts);
}

fn showing(faces: &[i64], test: impl Fn(i64) -> bool) -> i64 {
    faces.iter().map(|&face| i64::from(test(face))).sum()
}

#[test]
fn every_file_is_listed_once() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/shelf")).unwrap();
    let mut files =
        Vec::from_iter(files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()));
    let mut listed = Vec::from_iter(GAMES.iter().map(|game| game.source()));
    files.sort();
    listed.sort_unstable();
    assert_eq!(files, listed);
}

#[test]
fn names_are_found_as_people_type_them() {
    for game in GAMES {
        assert_eq!(shelf::find(game.name()).unwrap(), *game);
    }
    for (typed, name) in [
        ("yahtzee", "Yahtzee"),
        ("cho-han", "Chō-han"),
        ("CHÔ HAN", "Chō-han"),
        ("cho\u{304}han", "Chō-han"),
        ("liars dice", "Liar's dice"),
        ("Liar’s Dice", "Liar's dice"),
        (" chuck a luck ", "Chuck-a-luck"),
        ("rock-paper-scissors", "Rock paper scissors"),
    ] {
        assert_eq!(shelf::find(typed).unwrap().name(), name);
    }
    for (typed, nearest) in [("yatzy", "Yahtzee"), ("colors", "Colours"), ("cthulhu", "Call of")] {
        assert!(shelf::find(typed).unwrap_err().to_string().contains(nearest), "{typed}");
    }
    assert!(shelf::find("").is_err());
}

#[test]
fn every_game_reads_and_has_a_sentence() {
    for game in GAMES {
        let (name, book) = (game.name(), game.book());
        assert_eq!(book.first().name(), name);
        let about = book.first().about();
        assert!(about.ends_with('.') && !about.contains(". "), "{name}: {about}");
        for table in book.tables() {
            assert_eq!(table.error().map(|error| error.to_string()), None, "{name}");
        }
    }
}

/// Plays a game many times, and checks that the odds have each result.
#[track_caller]
fn check_plays(name: &str, set: Set, times: u32) {
    let (game, odds, mut rng) = (game(name, set), odds(name, set), Sfc32::from_text("shelf"));
    // Dice within a longer entry stay as written in its outcome.
    let is_foreseen = name != "Ability scores";
    for _ in 0..times {
        let play = game.play(&mut rng).unwrap();
        assert!(!play.text().contains("[["), "{name} with {set:?}: {play}");
        let is_outcome = odds.outcomes().iter().any(|outcome| outcome.text == play.text());
        assert_eq!(is_outcome, is_foreseen, "{name} with {set:?}: {play}");
    }
}

#[test]
fn every_game_plays_and_has_odds_with_no_values() {
    for game in GAMES {
        check_plays(game.name(), &[], 300);
    }
}

/// What a player might set a value to.
fn sensible(game: &str, value: &str) -> RangeInclusive<i64> {
    match (game, value) {
        ("Monopoly", "moved") => 0..=24,
        ("Snakes and ladders", "square") => 0..=99,
        ("Farkle", "dice") | (_, "number" | "round" | "face" | "throws") => 1..=6,
        ("Hazard", "main") => 5..=9,
        ("Shut the box", "dice") => 1..=2,
        ("Blades in the Dark", "dice") => 0..=8,
        ("Call of Cthulhu", "skill") => 1..=100,
        ("GURPS", "skill") => 3..=25,
        ("Warhammer", "hit" | "wound" | "save") => 2..=7,
        ("World of Darkness", "difficulty") => 2..=10,
        ("Genesys", _) => 0..=4,
        ("Vampire" | "Cortex", "hunger" | "d4" | "d6" | "d8" | "d10" | "d12") => 0..=5,
        (_, "doubles" | "held" | "successes" | "failures") => 0..=2,
        (_, "wild") => 0..=1,
        (_, "die" | "sides") => 4..=12,
        (_, "chips" | "points") => 0..=19,
        (_, "bonus" | "stat" | "skill" | "hit" | "from") => -5..=15,
        (_, "attackers" | "defenders" | "dice" | "attacks" | "players" | "target") => 1..=15,
        (_, "dc" | "ac" | "difficulty" | "hold") => 1..=30,
        (_, "to") => 1..=1000,
        _ => panic!("{game} has no range for {value}"),
    }
}

#[test]
fn every_game_plays_and_has_odds_across_each_value() {
    for game in GAMES {
        for given in game.book().first().givens() {
            let range = sensible(game.name(), &given.name);
            assert!(range.contains(&given.default.unwrap()), "{}: {}", game.name(), given.name);
            let (low, high) = range.into_inner();
            for value in BTreeSet::from([low, low + 1, low.midpoint(high), high]) {
                check_plays(game.name(), &[(&given.name, value)], 20);
            }
        }
    }
}

#[test]
fn board_games_have_their_published_odds() {
    check("Monopoly", &[], 216, &[("Three doubles: go to jail", 1)]);
    check("Catan", &[], 36, &[("Move the robber", 6), ("Hexes numbered 8 produce", 5)]);
    let backgammon = shelf::find("Backgammon").unwrap().book();
    let pips = backgammon.table("Pips").unwrap().game().unwrap().odds(&mut Budget::default());
    assert_rounds_to(&pips.unwrap().numbers().unwrap().mean(), "8.167");
    // Althoen, King and Schilling, "How long is a game of snakes and ladders?"
    assert_rounds_to(odds("Snakes and ladders", &[]).steps(), "39.2");
    // Osborne, "Markov chains for the Risk board game revisited".
    let throw = [("Defender loses 2", 2890), ("Each loses 1", 2611), ("Attacker loses 2", 2275)];
    check("Risk", &[], 7776, &throw);
    check("Risk", &[("defenders", 1)], 1296, &[("Defender loses 1", 855)]);
    check("Risk", &[("attackers", 1)], 216, &[("Defender loses 1", 55)]);
    for (armies, figure) in [(1, "0.417"), (3, "0.470"), (5, "0.506"), (10, "0.568")] {
        let battle = odds("Risk battle", &[("attackers", armies), ("defenders", armies)]);
        assert_rounds_to(&battle.chance("Attacker wins"), figure);
    }
}

#[test]
fn dice_games_have_their_published_odds() {
    let hands = [("Four of a kind", 150), ("Full house", 300), ("Three of a kind", 1200)];
    check("Yahtzee", &[], 7776, &hands);
    check("Poker dice", &[], 7776, &hands);
    let hands = [("Yahtzee", 6), ("Large straight", 240), ("Small straight", 960)];
    check("Yahtzee", &[], 7776, &hands);
    let hands = [("Five of a kind", 6), ("Straight", 240), ("Two pair", 1800), ("One pair", 3600)];
    check("Poker dice", &[], 7776, &hands);
    for (dice, all, farkles) in [(6, 46656, 1080), (5, 7776, 600), (4, 1296, 204), (3, 216, 60)] {
        check("Farkle", &[("dice", dice)], all, &[("0", farkles)]);
    }
    check("Bunco", &[], 216, &[("Bunco: 21 points", 1), ("Mini bunco: 5 points", 5)]);
    // Neller and Presser, on holding at 20.
    assert_rounds_to(&odds("Pig", &[]).chance("0"), "0.6245");
    assert_rounds_to(&mean("Pig", &[]), "8.14");
    // A crew is found in 54% of turns.
    assert_rounds_to(&odds("Ship, captain and crew", &[]).chance("0"), "0.46");
    check("Mexico", &[], 36, &[("Mexico", 2), ("Double 1", 1), ("65", 2), ("21", 0)]);
}

#[test]
fn bets_have_their_published_odds() {
    check("Craps", &[], 495, &[("Win", 244)]);
    check("Sic bo", &[], 216, &[("Small", 105), ("Big", 105), ("Triple", 6)]);
    assert_ratio(&mean("Chuck-a-luck", &[]), -17, 216, "the house's edge");
    // The caster's disadvantage is 1.52% with a main of 5 or 9, 2.34% with 6 or 8, and 1.41% with 7.
    for (main, figure) in
        [(5, "0.4924"), (6, "0.4883"), (7, "0.4929"), (8, "0.4883"), (9, "0.4924")]
    {
        assert_rounds_to(&odds("Hazard", &[("main", main)]).chance("Win"), figure);
    }
    check("Chō-han", &[], 2, &[("Chō (even)", 1), ("Han (odd)", 1)]);
    check("Chinchirorin", &[], 8, &[("Menashi (no hand)", 1)]);
    let hands = [
        ("Pinzoro (1-1-1)", 1),
        ("Arashi (a triple)", 5),
        ("Shigoro (4-5-6)", 6),
        ("Point of 6", 15),
        ("Hifumi (1-2-3)", 6),
    ];
    check("Chinchirorin", &[("throws", 1)], 216, &hands);
}

#[test]
fn role_playing_games_have_their_published_odds() {
    let even = &[("bonus", 0), ("dc", 11)];
    for (name, quarters) in [("Disadvantage", 1), ("d20 check", 2), ("Advantage", 3)] {
        check(name, even, 4, &[("Success", quarters)]);
    }
    let ends = [("Dead", 404_875), ("Stable", 413_750), ("Awake, with 1 hit point", 181_375)];
    check("Death saves", &[], 1_000_000, &ends);
    assert_rounds_to(&mean("Ability score", &[]), "12.24");
    check("Fate", &[("skill", 0)], 81, &[("Mediocre (+0)", 19), ("Great (+4)", 1)]);
    check("Powered by the Apocalypse", &[("stat", 0)], 36, &[("Strong hit", 6), ("Miss", 15)]);
    let ironsworn = odds("Ironsworn", &[]);
    for (words, figure) in
        [("Strong", "0.23"), ("Weak", "0.44"), ("Miss", "0.33"), ("match", "0.10")]
    {
        assert_rounds_to(&chance_of(&ironsworn, words), figure);
    }
    let blades = [("Critical success", 1), ("Full success", 10), ("Partial success", 16)];
    check("Blades in the Dark", &[], 36, &blades);
    check("Blades in the Dark", &[("dice", 0)], 36, &[("Full success", 1), ("Bad outcome", 27)]);
    check("GURPS", &[("skill", 10)], 216, &[("Critical success", 4), ("Success", 104)]);
    check("GURPS", &[("skill", 16)], 216, &[("Critical success", 20), ("Critical failure", 1)]);
}

#[test]
fn games_have_the_odds_counted_by_hand() {
    check("Backgammon", &[], 36, &[("Move 6 and 5", 2), ("Double: move 6 four times", 1)]);
    assert_ratio(&mean("Doubling cube", &[]), 126, 6, "the cube");
    check("Ludo", &[], 6, &[("Move 5", 1), ("Move 6", 0)]);
    // Eleven throws show a 5, and four more add up to it.
    assert_ratio(&chance_of(&odds("Parcheesi", &[]), "enter"), 15, 36, "entering");
    let cowries = [("Move 25, with a grace", 1), ("Move 10, with a grace", 6), ("Move 3", 20)];
    check("Pachisi", &[], 64, &cowries);
    assert_ratio(&mean("Liar's dice", &[("dice", 30)]), 10, 1, "a third");
    assert_ratio(&mean("Liar's dice", &[("dice", 30), ("face", 1)]), 5, 1, "a sixth");
    assert_ratio(&mean("Shut the box", &[("dice", 1)]), 7, 2, "one die");
    check("Left Center Right", &[("chips", 5)], 8, &[("Keep your chips", 1)]);
    // Eleven faces hit for 11 on average, and one for 18.
    assert_ratio(&mean("Attack", &[]), 11 * 11 + 18, 20, "damage");
    let degrees = [("Critical success", 2), ("Success", 10), ("Failure", 7)];
    check("Pathfinder", &[], 20, &degrees);
    check("Pathfinder", &[("dc", 39)], 20, &[("Failure", 1), ("Critical failure", 19)]);
    let levels = [("Fumble", 5), ("Extreme success", 8), ("Hard success", 13), ("Failure", 50)];
    check("Call of Cthulhu", &[], 100, &levels);
    check("Call of Cthulhu", &[("skill", 50)], 100, &[("Fumble", 1)]);
    // Both dice show 3 or less in nine throws.
    check("Savage Worlds", &[], 48, &[("Critical failure", 1), ("Failure", 8)]);
    check("Chronicles of Darkness", &[("dice", 3)], 1000, &[("0", 343)]);
    assert_ratio(&mean("Warhammer", &[]), 6 * 4 * 3 * 4, 216, "wounds");
    check("d66", &[], 36, &[("11", 1), ("17", 0), ("66", 1)]);
    check("Number", &[("from", -2), ("to", 2)], 5, &[("-2", 1), ("2", 1)]);
    check("Who goes first", &[], 4, &[("Player 1", 1), ("Player 4", 1)]);
    for (name, all, text) in [
        ("Coin", 2, "Heads"),
        ("Yes or no", 2, "Yes"),
        ("Rock paper scissors", 3, "Rock"),
        ("Colours", 6, "Red"),
        ("Compass", 8, "North"),
    ] {
        check(name, &[], all, &[(text, 1)]);
    }
}

#[test]
fn farkle_scores_as_counted() {
    check_throws("Farkle", &[], &[6; 6], |faces| {
        let sets = [1, 2, 3, 4, 5, 6].map(|face| (showing(faces, |it| it == face), face));
        let score = |&(size, face): &(i64, i64)| match (size, face) {
            (4.., _) => 1000 * (size - 3),
            (_, 1) => 100 * size,
            (3, _) => 100 * face,
            (_, 5) => 50 * size,
            _ => 0,
        };
        let mut sizes = sets.map(|(size, _)| size);
        sizes.sort_unstable();
        let together = match sizes {
            [.., 3, 3] => 2500,
            [.., 1] | [.., 2, 2, 2] | [.., 2, 4] => 1500,
            _ => 0,
        };
        sets.iter().map(score).sum::<i64>().max(together)
    });
}

#[test]
fn a_cargo_scores_as_counted() {
    let score = |faces: &[i64]| {
        let has_crew = [6, 5, 4].iter().all(|face| faces.contains(face));
        if has_crew { faces.iter().sum::<i64>() - 15 } else { 0 }
    };
    check_throws("Ship, captain and crew", &[("throws", 1)], &[6; 5], score);
    let with_two_held = |faces: &[i64]| score(&[&[6, 5], faces].concat());
    check_throws("Ship, captain and crew", &[("throws", 1), ("held", 2)], &[6; 3], with_two_held);
}

#[test]
fn glitches_and_botches_come_as_counted() {
    // Of four dice, two 1s are no glitch. Three or four are, and the last die is a hit in 8 of those 21 throws.
    let glitches = [("Critical glitch", 13), ("1 hit, with a glitch", 8), ("4 hits", 16)];
    check("Shadowrun", &[("dice", 4)], 1296, &glitches);
    // Every die is from 1 to 5, but not every die is from 2 to 5.
    check("World of Darkness", &[], 10_000, &[("Botch", 625 - 256), ("4 successes", 625)]);
}

#[test]
fn vampire_s_hunger_acts_as_counted() {
    for difficulty in [2, 5] {
        check_throws("Vampire", &[("dice", 4), ("difficulty", difficulty)], &[10; 4], |faces| {
            let (hunger, pairs) = (&faces[..2], showing(faces, |face| face == 10) / 2);
            let successes = 4 * pairs + (showing(faces, |face| face >= 6) - 2 * pairs);
            match (successes >= difficulty, pairs > 0) {
                (true, true) if hunger.contains(&10) => "Messy critical",
                (true, true) => "Critical win",
                (true, false) => "Win",
                _ if hunger.contains(&1) => "Bestial failure",
                _ if successes == 0 => "Total failure",
                _ => "Failure",
            }
        });
    }
}

#[test]
fn cortex_s_hitches_come_as_counted() {
    let pool = [("d4", 1), ("d6", 0), ("d8", 1), ("d10", 1), ("d12", 1)];
    check_throws("Cortex", &pool, &[4, 8, 10, 12], |faces| {
        let mut usable = Vec::from_iter(faces.iter().filter(|&&face| face > 1));
        usable.sort_unstable();
        let result = match usable.into_iter().rev().take(2).sum::<i64>() {
            0 => return "Botch".into(),
            ..=7 => "Failure",
            8..=11 => "Success",
            _ => "Heroic success",
        };
        format!("{result}{}", if faces.contains(&1) { ", with a hitch" } else { "" })
    });
}

#[test]
fn genesys_s_symbols_cancel_as_counted() {
    // The sides in the order of the rulebook's chart, where `!` is a Triumph and `?` a Despair.
    let dice = [
        ("boost", "- - s sa aa a"),
        ("setback", "- - f f t t"),
        ("ability", "- s s ss a a sa aa"),
        ("difficulty", "- f ff t t t tt ft"),
        ("proficiency", "- s s ss ss a sa sa sa aa aa !"),
        ("challenge", "- f f ff ff t t ft ft tt tt ?"),
    ];
    let sides = dice.map(|(_, sides)| Vec::from_iter(sides.split(' ')));
    let counts = sides.each_ref().map(|sides| i64::try_from(sides.len()).unwrap());
    check_throws("Genesys", &dice.map(|(name, _)| (name, 1)), &counts, |faces| {
        let shown =
            sides.iter().zip(faces).map(|(die, face)| die[usize::try_from(face - 1).unwrap()]);
        let shown = String::from_iter(shown);
        let count = |symbols: &str| shown.chars().filter(|&it| symbols.contains(it)).count();
        let result = match count("s!").saturating_sub(count("f?")) {
            0 => "Failure".into(),
            net => format!("Success {net}"),
        };
        let edge = if count("a") >= count("t") { "advantage" } else { "threat" };
        let rare = match (count("!"), count("?")) {
            (0, 0) => String::new(),
            (triumphs, despairs) => format!(", Triumph {triumphs}, Despair {despairs}"),
        };
        format!("{result}, {edge} {}{rare}", count("a").abs_diff(count("t")))
    });
}

#[test]
fn the_rolls_that_books_suggest_give_the_counted_odds() {
    for (name, roll, text, count, all) in [
        // Both dice show 8 or less.
        ("Attack", "2d20kh1", "0", 64, 400),
        // The units are 1 to 5 and both tens above 40, or they are 6 to 10 and both above 30, less five fumbles.
        ("Call of Cthulhu", "10*(2d10kl1-1)+1d10", "Failure", 5 * 25 + 5 * 35, 1000),
    ] {
        let shelved = shelf::find(name).unwrap();
        assert!(shelved.source().contains(roll));
        let game = shelved.book().first().game_with(&Values::new(), Some(roll)).unwrap();
        assert_ratio(&game.odds(&mut Budget::default()).unwrap().chance(text), count, all, name);
    }
}

#[test]
fn large_games_have_odds() {
    check_plays("Risk battle", &[("attackers", 30), ("defenders", 30)], 20);
    let pool = [("ability", 2), ("proficiency", 3), ("boost", 2), ("challenge", 2), ("setback", 2)];
    check_plays("Genesys", &pool, 20);
}
