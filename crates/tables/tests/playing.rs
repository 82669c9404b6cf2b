//! Plays, and their exact odds.

use std::collections::BTreeMap;

use evenhand_dice::rand_core::Rng;
use evenhand_dice::{Budget, Dice, Limits, OddsError, Sfc32, Values};
use evenhand_tables::{Book, Cause, Error, Game, Outcomes};

/// A table with this block, whose statements `;` parts, and these rows.
fn table(name: &str, block: &str, rows: &[(&str, &str)]) -> String {
    let rows = String::from_iter(rows.iter().map(|(key, entry)| format!("| {key} | {entry} |\n")));
    format!("# {name}\n```dice\n{}\n```\n| When | |\n|-|-|\n{rows}\n", block.replace(';', "\n"))
}

fn game_with(text: &str, values: &Values) -> Game {
    Book::from_markdown(text, None).unwrap().first().game_with(values, None).unwrap()
}

fn game(text: &str) -> Game {
    game_with(text, &Values::new())
}

fn odds(game: &Game) -> Result<Outcomes, Error> {
    game.odds(&mut Budget::default())
}

fn listed(odds: &Outcomes) -> String {
    Vec::from_iter(odds.outcomes().iter().map(|it| format!("{} {}", it.text, it.chance))).join(", ")
}

#[test]
fn each_let_is_an_ordinary_roll_with_earlier_results_typed_in() {
    let block = "given @n=4; let @p=(@n)d6; let @n=count(@p,=1); let @hit=@n>1; \
        let @x=if(@hit,1d@p,0); let @y=1d4+@hit+1d4+beats(@p,@p); let @z=beats(@p,2d6)";
    let game =
        game(&table("A", block, &[("@hit", "[[@n]] and [[d[a,b]]], [[2d[a,b]]]"), ("else", "no")]));
    let mut rng = Sfc32::from_text("table");
    let play = game.play(&mut rng).unwrap();
    let notations = Vec::from_iter(play.rolls().iter().map(|it| it.roll.dice().to_string()));
    let typed_in =
        ["4d6", "if(1=1,1d9,0)", "2d4+1", "beats({2#1,1#2,1#5},2d6)", "1d[a,b]", "2d[a,b]"];
    assert_eq!(notations, typed_in);
    assert!(play.text().starts_with("2 and ") && play.text().len() == "2 and a, a, a".len());

    let mut again = Sfc32::from_text("table");
    for (played, notation) in play.rolls().iter().zip(typed_in) {
        assert_eq!(
            Dice::parse_stored(notation, &Limits::EVERYDAY).unwrap().roll(&mut again),
            played.roll
        );
    }
    assert_eq!(again, rng);
}

#[test]
fn values_are_carried_and_defaults_are_not() {
    let book = [
        table(
            "A",
            "given @a=1; given @b=2; let @c=9",
            &[("else", "[[B: a=@b, b=@a]] [[B]] [[@a]] [[@d]]")],
        ),
        table("B", "given @a=7; given @b=8; given @c=0", &[("else", "[[@a]][[@b]][[@c]][[C]]")]),
        table("C", "given @a=5", &[("else", "/[[@a]]")]),
    ];
    let values = Values::new().with("b", 3).with("d", "@b*10+@a");
    let play = game_with(&book.concat(), &values).play(&mut Sfc32::from_text("")).unwrap();
    assert_eq!(play.text(), "310/3 730/5 1 31");
    assert!(play.steps().iter().map(|step| step.depth).eq([0, 1, 2, 1, 2]));
}

#[test]
fn a_play_reads_well_and_stays_text() {
    let block = "let @mine=2d6; let @theirs=1d6";
    let game = game(&table("Duel\u{7}", block, &[("else", "\u{1b}[2J [[1d4+1]]")]));
    let play = game.play(&mut Sfc32::from_text("table")).unwrap().to_string();
    assert!(play.ends_with(": mine = 3 [1 2], theirs = 1, 1d4+1 = 2 [1]"), "{play}");
    assert!(!play.contains(['\u{7}', '\u{1b}']), "{play}");
}

#[test]
fn plays_and_odds_have_limits() {
    let limit = |entry: &str| {
        let error =
            game(&table("A", "given @n=0", &[("else", entry)])).play(&mut Sfc32::from_text(""));
        error.unwrap_err().to_string()
    };
    assert!(limit("[[A]]").ends_with("10000 tables in a play"));
    assert!(limit("x[[A]]").ends_with("100 references inside one another"));
    assert!(limit(&format!("{}[[A]]", "x".repeat(20_000))).ends_with("1 MiB of text in a play"));
    assert!(limit(&"[[10000d6]]".repeat(300)).ends_with("throws and formulas in a play"));

    let stuck = table(
        "A",
        "given @n=0; let @r=d2",
        &[("@n=2", "[[A]]"), ("@r=1", "x"), ("else", "[[A: n=@n+1]]")],
    );
    let error = odds(&game(&stuck)).unwrap_err().to_string();
    assert_eq!(error, "“A”, line 6: a play that gets here with n = 2 can never end");
    let endless =
        game(&table("A", "given @n=0; let @r=d2", &[("@r=1", "x"), ("else", "[[A: n=@n+1]]")]));
    let error = endless.odds(&mut Budget::new(10_000_000, Budget::BYTES)).unwrap_err();
    assert!(matches!(error.cause(), Cause::Odds(OddsError::Steps { .. })), "{error}");
}

#[test]
fn outcomes_fill_in_what_needs_no_dice() {
    let rows = [
        ("1", "[[@roll]] and [[1d4]] [[A]]"),
        ("2", "[[d[a{3},b,c{0}]]]"),
        ("3", "[[2d[a,b]]]"),
        ("else", "[[1d2*@roll]]"),
    ];
    let found = odds(&game(&table("A", "let @roll=1d4", &rows))).unwrap();
    assert_eq!(
        listed(&found),
        "1 and [[1d4]] [[A]] 1/4, a 3/16, b 1/16, [[2d[a,b]]] 1/4, 4 1/8, 8 1/8"
    );
    assert!(found.numbers().is_none());
}

#[test]
fn outcomes_that_spell_one_number_stay_apart() {
    let of =
        |second| odds(&game(&table("A", "let @r=1d2", &[("1", "007"), ("2", second)]))).unwrap();
    assert!(of("+7").numbers().is_none());
    assert_eq!(of("+9").numbers().unwrap().mean().to_string(), "8/1");
}

#[test]
fn large_pools_are_known_only_by_what_is_asked_of_them() {
    let block = "given @t=8; let @p=30d10; let @hits=count(@p,>=@t)";
    let found =
        odds(&game(&table("A", block, &[("count(@p,=1)>@hits", "-1"), ("else", "[[@hits]]")])));
    let rule: Dice =
        "let @p=30d10; let @h=count(@p,>=8); if(count(@p,=1)>@h,-1,@h)".parse().unwrap();
    assert_eq!(found.unwrap().numbers().unwrap().mean(), rule.odds().unwrap().mean());
}

#[test]
fn a_gambler_is_ruined_as_the_closed_form_says() {
    let rows = [("@now=0", "Broke"), ("@now=60", "Rich"), ("else", "[[Ruin: mine=@now]]")];
    let found = odds(&game(&table("Ruin", "given @mine=20; let @now=@mine+if(1d3=1,1,-1)", &rows)))
        .unwrap();
    let rich = evenhand_dice::Ratio::new((1_u64 << 20) - 1, ((1_u64 << 60) - 1).into());
    assert_eq!(found.chance("Rich"), rich);
}

fn pick<'a>(rng: &mut Sfc32, choices: &[&'a str]) -> &'a str {
    choices[rng.next_u32() as usize % choices.len()]
}

/// Fills in a form, where `V` is a value, `C` a condition, `T` a table, and `@p` and `@q` are pools.
fn filled(form: &str, rng: &mut Sfc32) -> String {
    const VALUES: &[&str] = &[
        "@n",
        "@m",
        "@p",
        "@q",
        "@x",
        "@j",
        "@k",
        "highest(@p)",
        "lowest(@q,@k)",
        "count(@p,>@n)",
        "count(@p,>=@q)",
        "count(@q,=highest(@q))",
        "matches(@p)",
        "matches(@q,@j)",
        "beats(@p,@q)",
        "(@x+@n)",
        "floor(@p/2+@m/2)",
        "if(@n=0,0,floor(@x/@n))",
        "run(@p)",
    ];
    let part = |letter, rng: &mut Sfc32| match letter {
        'V' => pick(rng, VALUES).into(),
        'C' => filled(pick(rng, &["V>V", "V=V", "V<V or @c", "@c", "not(@c) and V<3"]), rng),
        'T' => pick(rng, &["A", "B", "D"]).to_lowercase(),
        _ => letter.to_string(),
    };
    form.chars().map(|letter| part(letter, rng)).collect()
}

fn random_book(rng: &mut Sfc32) -> String {
    let pools = [
        "2d3",
        "(@n)d3",
        "3d2kh2",
        "{d2,d3}",
        "{d2,d3}kh1",
        "2d[1{2},3]u",
        "d[a=1,b=1,a=2]",
        "{@n,@m}",
    ];
    let mut random_table = |name| {
        let (p, q) = (
            pick(rng, &pools),
            pick(rng, &[&pools[..], &["(highest(@p))d2", "1d(@p+1)"]].concat()),
        );
        let x = pick(
            rng,
            &["@n+@p", "@m", "1d2+@n", "beats(@p,2d2)", "count(2d2,>lowest(@q))", "2d2kh@k"],
        );
        let c = pick(rng, &["1d3>=2", "V>V", "@n=1"]);
        let block = filled(
            &format!(
                "given @n=1; given @m=2; let @k=1+mod(@n,2); let @p={p}; let @q={q}; let @j=1+mod(@p,2); let @x={x}; let @c={c}"
            ),
            rng,
        );
        let entries = [
            "[[T]]",
            "[[T: n=mod(V,3)]]",
            "[[T: m=mod(V,3), n=min(@m,2)]]",
            "x",
            "y [[V]]",
            "[[V]]",
            "[[1d2+V]]",
        ];
        let mut rows = [0; 3].map(|_| (filled("C", rng), filled(pick(rng, &entries), rng)));
        rows[2].0 = "else".into();
        table(name, &block, &rows.each_ref().map(|(key, entry)| (key.as_str(), entry.as_str())))
    };
    ["A", "B", "D"].map(&mut random_table).concat()
}

/// Plays share no shortcut with the odds, and iteration shares none with the solver.
#[test]
fn random_books_agree_with_simulation_and_with_plain_iteration() {
    const PLAYS: u32 = 600;
    let (mut rng, mut checked, mut looping) = (Sfc32::from_text("books"), 0, 0);
    for _ in 0..100 {
        let text = random_book(&mut rng);
        let game = game(&text);
        let exact = match odds(&game) {
            Err(error) if matches!(error.cause(), Cause::NeverEnds(_)) => continue,
            result => result.unwrap_or_else(|error| panic!("{error}\n{text}")),
        };
        let (mean_steps, mut counts) = (exact.steps().to_f64(), BTreeMap::new());
        if mean_steps > 4.0 {
            continue;
        }
        (checked, looping) = (checked + 1, looping + u32::from(mean_steps > 1.5));
        for _ in 0..PLAYS {
            *counts.entry(game.play(&mut rng).unwrap().text().to_owned()).or_insert(0.0) += 1.0;
        }
        for outcome in exact.outcomes() {
            let (expected, found) =
                (outcome.chance.to_f64() * f64::from(PLAYS), counts.remove(&outcome.text));
            let spread = (expected * (1.0 - outcome.chance.to_f64())).sqrt();
            assert!(
                (found.unwrap_or(0.0) - expected).abs() < 5.0 * spread + 2.0,
                "{outcome:?}\n{text}"
            );
        }
        assert!(counts.is_empty(), "{counts:?}\n{text}");

        // The mean number of steps is the sum of the chances of lasting longer than each number.
        let lasting = |steps| 1.0 - exact.within(steps, &mut Budget::default()).unwrap().to_f64();
        if lasting(24) < 1e-6 {
            assert!(((0..24).map(lasting).sum::<f64>() - mean_steps).abs() < 1e-4, "{text}");
        }
        let all = exact.outcomes().iter().map(|it| it.chance.numerator().magnitude());
        assert_eq!(all.sum::<evenhand_dice::BigUint>(), *exact.outcomes()[0].chance.denominator());
    }
    assert!(checked > 50 && looping > 15, "{checked} and {looping}");
}
