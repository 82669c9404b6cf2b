//! How books are laid out, and what is refused.

use evenhand_dice::{Budget, Sfc32, Values};
use evenhand_tables::{Book, Cause, Table};

/// Markdown from rows that `;` parts. Lines with no `|` stay as they are.
fn markdown(text: &str) -> String {
    let mut is_in_table = false;
    let line = |line: &str| {
        let was_in_table = std::mem::replace(&mut is_in_table, line.contains('|'));
        match (was_in_table, is_in_table) {
            (false, true) => format!("|{line}|\n|{}\n", "-|".repeat(line.split('|').count())),
            (true, true) => format!("|{line}|\n"),
            _ => format!("{line}\n"),
        }
    };
    text.split(';').map(line).collect()
}

fn book(text: &str) -> Book {
    Book::from_markdown(&markdown(text), Some("my loot.md")).unwrap()
}

/// The roll, and each outcome with its chance.
fn summary(table: Table<'_>) -> String {
    let odds = table.game().and_then(|game| game.odds(&mut Budget::default()));
    let odds = match odds {
        Ok(odds) => odds,
        Err(error) => return error.to_string(),
    };
    let outcomes = odds.outcomes().iter().map(|it| format!("{} {}", it.text, it.chance));
    format!("{}: {}", table.roll().unwrap_or_default(), Vec::from_iter(outcomes).join(", "))
}

#[track_caller]
fn check(rows: &[(&str, &str)]) {
    for (text, expected) in rows {
        let found = summary(book(text).first());
        assert!(found.contains(expected), "{text}\n{found}");
    }
}

#[test]
fn keys_are_read_as_people_type_them() {
    check(&[
        ("d6|;1–2|a;3 to 4.|b;**5**|c;`6:`|d", "1d6: a 1/3, b 1/3, c 1/6, d 1/6"),
        ("2d6|;6-|a;7, 9|b;≥10|c;-|never;ELSE|d", "2d6: a 5/12, b 5/18, c 1/6, d 5/36"),
        ("d6|;<2|a;2 or Less|b", "line 4: this row and line 3 are both for 1"),
        ("d6|;2 or lower|a;3|b;>3|c", "a 1/3, b 1/6, c 1/2"),
        ("d6-4|;-3..-1|a;0|b;+1 or more|c", "a 1/2, b 1/6, c 1/3"),
        ("d%|;01-95|a;96-00|b", "1d100: a 19/20, b 1/20"),
        ("d1000|;1-999|a;000|b", "b 1/1000"),
        ("d6|;@roll>4|a;1-6|b", "a 1/3, b 2/3"),
        ("d6|;1-6|a;@roll>4|b", "1d6: a 1/1"),
        ("d6|;1-3|a;6-4|b", "line 4: the range “6-4” goes down"),
        ("d6|;1-3|a;four|b", "line 4: each row needs a key"),
        ("d6|;1-3|a;|b", "line 4: each row needs a key"),
        ("d6|;@roll>d6|a", "cannot throw dice"),
        ("d6|;1-3|a;5-6|b", "line 1: no row is for a roll of 4"),
        ("d6|;@roll>3|a", "no row is for some results"),
        ("2*1d3|;2|a;4|b;6|c", "a 1/3, b 1/3, c 1/3"),
    ]);
}

#[test]
fn the_first_row_that_fits_decides_the_roll() {
    let digits = String::from_iter((1..=6).map(|ten| format!(";{ten}1-{ten}6|x")));
    check(&[
        ("dice: 1d2|;1|a;2|b", "1d2: a"),
        ("Roll (1d2 + 1)|;2|a;3|b", "1d2+1: a"),
        ("**D2** roll:|;1|a;2|b", "1d2: a"),
        ("2d6 + CHA|;2-12|a", "has an operator left beside it"),
        (&format!("d66|{digits}"), "1d6*10+1d6: x 1/1"),
        (&format!("Roll|{digits}"), "1d6*10+1d6: x 1/1"),
        ("d66|;1-33|a;34-66|b", "1d66: a 1/2"),
        ("Weight|;3|a;0|b;1|c", "1d4: a 3/4, c 1/4"),
        ("weight|;3|a;1.5|b", "line 4: weights are whole"),
        ("weight|;0|a", "line 3: weights are whole"),
        ("# Reaction (2d2);Roll|;2|a;3-4|b", "2d2: a 1/4, b 3/4"),
        ("# Reaction (2d2);Mood|;a|;b|;c|", "2d2: a 1/4, b 1/2, c 1/4"),
        ("# Reaction (2d2);Mood|;a|;b|", "has 3 totals, but there are 2 rows"),
        ("Mood|;a|;b|;a|", "1d3: a 2/3, b 1/3"),
        ("Roll|;1-2|a;3|b", "1d3: a 2/3, b 1/3"),
        ("Roll|;2-7|a;8-12|b", "nothing says what to roll"),
        ("Level 2|;1|a;2|b", "nothing says what to roll"),
        ("```dice;let @roll = 1d2+4;```;d20|;5|a;6|b", "1d2+4: a 1/2, b 1/2"),
        ("```dice;let @a = 1d2;let @degree = 2*@a;```;@degree|;2|a;4|b", "@degree: a 1/2"),
    ]);
}

#[test]
fn tables_are_turned_unfolded_and_split() {
    check(&[
        ("d4|1|2-4;Mood|a|b", "1d4: a 1/4, b 3/4"),
        ("||;||;1|2-3|4;a|b|c", "1d4: a 1/4, b 1/2, c 1/4"),
        ("1|a;2|b", "1d2: a 1/2, b 1/2"),
        ("|;a|x;b|", "1d2: a · x 1/2, b 1/2"),
        ("d4|It|d4|It;1|a|3|c;2|b|4|d", "1d4: a 1/4, b 1/4, c 1/4, d 1/4"),
        ("|||;1|a|3|c;2|b||", "1d3: a 1/3, b 1/3, c 1/3"),
        ("d2|It|Cost|Unit;1|a|3|gp;2|b|4|", "1d2: a · 3 · gp 1/2, b · 4 1/2"),
        (r"d2|;1|a \| *b*;2|[[link]]", "a | *b* 1/2, [[link]] 1/2"),
        ("It|d6;a|1-3;b|4-6", "the rolls belong in the first column"),
        ("Chance|;90%|a;10%|b", "the rolls belong in the first column"),
        ("d6|;1-6|", "no entries"),
    ]);
    let names =
        book("---;a: |b|;---;# *Inn*;d2|First|Last|;1|a|x|;2|b|y|;;---;It|;c|;;---;# inn 2;It|;d|");
    let tables = names.tables().map(Table::name);
    assert!(tables.eq(["Inn", "Inn / First", "Inn / Last", "Inn 2", "inn 2 2"]));
    assert_eq!(summary(names.table(" INN  / last").unwrap()), "1d2: x 1/2, y 1/2");
    let error = names.table("Inn/First").unwrap_err().to_string();
    assert!(
        error.starts_with("nothing is called “Inn/First”; the nearest: “Inn / First”"),
        "{error}"
    );
    assert!(names.table("my loot").is_err());
    assert!(["my loot", "MY LOOT.md"].iter().all(|name| book("# A;It|;a|").table(name).is_ok()));
}

#[test]
fn sheets_and_lists_are_one_table() {
    let rows = [",,", ",d4,Loot", ", 1-3 ,Dust", ",4,Gold,"]
        .map(|row| row.split(',').map(String::from).collect());
    let sheet = Book::from_rows((1..).zip(rows).collect(), "loot.csv").unwrap();
    assert_eq!(
        (sheet.first().name(), &*summary(sheet.first())),
        ("loot", "1d4: Dust 3/4, Gold 1/4")
    );
    let list = Book::from_list("\u{FEFF}Name\r\rAnn, or Bo\r\n", "names").unwrap();
    assert_eq!(summary(list.first()), "1d2: Name 1/2, Ann, or Bo 1/2");
    assert_eq!(*Book::from_markdown("d6 | x", None).unwrap_err().cause(), Cause::NoTables);
    assert!(Book::from_list(&"a".repeat(evenhand_tables::MAX_BOOK_BYTES + 1), "").is_err());
}

#[test]
fn blocks_and_entries_are_checked_with_their_lines() {
    check(&[
        ("```dice;;lett @a = 1;```;d1|;1|a", "line 3: a dice block has lines such as"),
        ("```dice;given @a = 1d6;```;d1|;1|a", "line 2: a dice block has lines such as"),
        ("```dice;let @a = 1;let @a = 2;```;d1|;1|a", "line 3: @a is set twice"),
        ("```dice;let @a = 2d;```;d1|;1|a", "line 2: “d”"),
        ("```dice;given @n;```;d1|;1|a", "no value is given for @n"),
        ("```dice;let @n = 3;```;When|;@n|a", "is a number, where a condition"),
        ("```dice;let @n = 3;```;# Next;d1|;1|[[@n]]", "line 7: “@n”: no value is given"),
        ("d1|;1|[[2d6 rats]]", "line 3: “rats”"),
        ("d1|;1|[[3#1d6]]", "use a group"),
        ("d1|;1|[[Nowhere: a = 1]]", "is no table of this book"),
        ("# A;d1|;1|[[A: b = 1]]", "line 4: no table of this book uses a value called b"),
        ("# A;d1|;1|[[A: b = 1d6]] [[@b]]", "cannot throw dice"),
        ("# A;d1|;1|[[A: part two]] [[5]] [[d4", "[[A: part two]] [[5]] [[d4 1/1"),
        ("# A;d2|;1|a;2|[[B]];# B;d6|;1|b", "“B”, line 7: no row is for a roll of 2"),
    ]);
}

#[test]
fn nothing_is_dropped_without_a_word() {
    let long_sum = format!("1d2{} (or so)|;61|a;62|b", " + 1".repeat(60));
    let late_roll = format!("# {}(2d2);Beast|;a|;b|;c|", "far ".repeat(60));
    check(&[
        ("d2|;1|a;2|[[Note|alias]]", "line 4: this row has more cells than the header"),
        (r"d2|;1|a|stray| ;2|[[Note\|alias]]", "a 1/2, [[Note|alias]] 1/2"),
        ("d2|;1|a [[ b [[1d4]];2|b", "line 3: a bracket is not closed"),
        ("d2|;1|a [[ b;2|b", "a [[ b 1/2"),
        ("2d6 – CHA|;2-12|a", "an operator left beside it"),
        ("STR + d6|;1-6|a", "an operator left beside it"),
        ("# Weather - d6;Roll|;3-|a;4+|b", "an operator left beside it"),
        ("# Weather — d6;Roll|;3-|a;4+|b", "1d6: a 1/2, b 1/2"),
        ("# Loss (-d2);Roll|;-2|a;-1|b", "-1d2: a 1/2, b 1/2"),
        ("weight|Find|weight|Find;1|a|3|b", "1d4: a 1/4, b 3/4"),
        (&long_sum, "a 1/2, b 1/2"),
        (&late_roll, "2d2: a 1/4, b 1/2, c 1/4"),
    ]);
    let quoted = Book::from_markdown("> |d2|x|y|\n> |-|-|-|\n> |1|a|\n> |2|b\n> ", None).unwrap();
    assert_eq!(summary(quoted.first()), "1d2: a 1/2, b 1/2");
}

#[test]
fn rows_are_not_made_equal_against_the_chances_that_they_show() {
    check(&[
        ("Gem|Weight;a|1;b|9", "line 1: the column “Weight” may hold chances"),
        ("No|Gem|CHANCE;1|a|10%;2|b|90%", "the column “CHANCE” may hold chances"),
        ("Frequency|;2|a;1|b", "the column “Frequency” may hold chances"),
        ("Gem|Weight;a|1 lb;b|9 lb", "1d2: a · 1 lb 1/2"),
        ("d2|Gem|Weight;1|a|1;2|b|9", "1d2: a · 1 1/2"),
        ("Chance|;1-3|a;4|b", "1d4: a 3/4"),
        ("d2|Name|d4|Job;1|a|1-3|x;2|b|4|y", "the column “d4” has a second roll"),
        ("d2|Trap|Harm (d6);1|a|3;2|b|4", "1d2: a · 3 1/2"),
    ]);
    let list = |text| summary(Book::from_list(text, "W").unwrap().first());
    assert!(list("d6 Sky\n1. Sun\n2–6. Rain").contains("line 3: “2–6. Rain” opens with a range"));
    assert!(list("1-3\tSun\n4\tRain").contains("line 1: "));
    assert_eq!(list("1-3 wolves\n2-8 rats"), "1d2: 1-3 wolves 1/2, 2-8 rats 1/2");
    assert_eq!(list("1. Sun\n2. Rain"), "1d2: 1. Sun 1/2, 2. Rain 1/2");
}

#[test]
fn rows_that_markdown_leaves_out_of_a_table_are_refused() {
    for (text, expected) in [
        ("|It|\n|-|\n|a|\n\n|b|", "line 5: this row is in no table"),
        ("|It|\n|-|\n|a|\n<!-- |x| -->\n<!-- y -->\n|b|", "line 6: this row is in no table"),
        ("|It|\n|-|\n|a|\n<!--\n|x|\n|y|\n-->\nProse.", "1d1: a 1/1"),
        ("> |It|\n> |-|\n> |a|\n>\n> |b|", "line 5: this row is in no table"),
        ("# A\nRoll.\n|d2|It|\n|-|\n|1-2|a|\n# B\n|It|\n|-|\n|b|", "“A”, line 3: this row"),
        ("| Home | Next |\n\n|It|\n|-|\n|a|\n\n---\n\n| Home | Next |", "1d1: a 1/1"),
    ] {
        let found = summary(Book::from_markdown(text, None).unwrap().first());
        assert!(found.contains(expected), "{text}\n{found}");
    }
}

#[test]
fn a_name_for_dice_of_words_is_not_shown_as_0() {
    let read = |entry| {
        let text =
            format!("```dice title\nlet @w = d[a,b]\n```\n|When|It|\n|-|-|\n|else|[[{entry}]]|");
        summary(Book::from_markdown(&text, None).unwrap().first())
    };
    assert!(read("@w").contains("line 6: “[[@w]]” would show 0"), "{}", read("@w"));
    assert!(read("count(@w,=a)").ends_with("0 1/2, 1 1/2"), "{}", read("count(@w,=a)"));
}

#[test]
fn a_small_text_cannot_make_a_huge_book() {
    let wide = |columns| vec!["a"; columns].join("|");
    let is_past_a_limit = |text: &str| {
        let error = Book::from_markdown(&markdown(text), None).map(|book| book.first().error());
        matches!(error.unwrap_or_else(Some).as_ref().map(|it| it.cause()), Some(Cause::Limit(_)))
    };
    assert!(!is_past_a_limit(&format!("{0};{0}", wide(256))));
    assert!(is_past_a_limit(&format!("{0};{0}", wide(257))));
    assert!(is_past_a_limit(&(wide(250) + &";a|".repeat(1100))));
    assert!(is_past_a_limit(&format!("{}|;1|a", "d6 ".repeat(200))));
    assert_eq!(book(&format!("# {};d1|;1|a", "x".repeat(9000))).first().name().len(), 300);
}

#[test]
fn the_callers_roll_is_read_as_the_tables_own() {
    let chance_of_a = |text, roll| {
        let game = book(text).first().game_with(&Values::new(), Some(roll)).unwrap();
        game.play(&mut Sfc32::from_text("table")).unwrap();
        game.odds(&mut Budget::default()).unwrap().chance("a").to_string()
    };
    assert_eq!(chance_of_a("2d6 + CHA|;7-|a;8+|b", "2d6+1"), "5/12");
    assert_eq!(chance_of_a("Roll|;11-26|a;31-66|b", "d66"), "1/3");
    assert_eq!(chance_of_a("```dice;let @p = 2d6;```;@p|;0|a;1+|b", "count(@p,=6)"), "25/36");
}

#[test]
fn the_caller_may_name_the_roll() {
    let book = book("# A;Roll|;2-6|low;7|[[A]];8-12|high");
    let game = |roll| book.first().game_with(&Values::new(), Some(roll));
    let odds = game("2d6").unwrap().odds(&mut Budget::default()).unwrap();
    assert_eq!([odds.chance("low"), odds.steps().clone()].map(|it| it.to_string()), ["1/2", "6/5"]);
    let play = game("9").unwrap().play(&mut Sfc32::from_text("")).unwrap();
    assert_eq!((play.text(), play.rolls().len(), play.steps()[0].total), ("high", 0, Some(9)));
    assert_eq!(game("3d6").unwrap_err().to_string(), "“A”: no row is for a roll of 13");
}
