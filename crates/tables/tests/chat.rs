//! Plays as chat Markdown, and messages that name tables.

use evenhand_dice::{Dice, Limit, Limits, Message, Reply, Sfc32, Values};
use evenhand_tables::{Book, Cause, Error};

const BOOK: &str = "
# Cave
| d2 | |
|-|-|
| 1-2 | [[2d6]] rats, and [[Shout]] |

# Shout
| d1 | |
|-|-|
| 1 | *@everyone* <b> https://a.example |

# Count
| When | |
|-|-|
| @left = 0 | Done |
| else | [[Count: left = @left-1]] |
";

fn book() -> Book {
    Book::from_markdown(BOOK, None).unwrap()
}

fn stream() -> Sfc32 {
    Sfc32::from_text("table")
}

fn reply(text: &str) -> Result<Reply, Error> {
    book().message(text, &Values::new().with("level", 3), &Limits::EVERYDAY)?.roll(&mut stream())
}

#[test]
fn a_play_loses_its_dice_before_its_text_and_never_passes_its_length() {
    let play = book().first().game().unwrap().play(&mut stream()).unwrap();
    let whole = play.markdown(2000);
    let (text, dice) = whole.split_once('\n').unwrap();
    assert_eq!(
        text,
        "**3 rats, and \\*@\u{200B}everyone\\* \\<\u{200B}b\\> https:\u{200B}//a.\u{200B}example**"
    );
    assert_eq!(dice, "Cave: 1d2 = 1, 2d6 = 3 \\[2 1\\]\nShout: 1d1 = 1");
    for length in 0..=whole.len() {
        let markdown = play.markdown(length);
        assert!(markdown.encode_utf16().count() <= length);
        assert_eq!(markdown.starts_with(text), length >= text.encode_utf16().count());
    }
    assert_eq!(play.markdown(11), "**3 rats…**");
}

#[test]
fn tables_and_rolls_share_the_stream_from_left_to_right() {
    let reply = reply("[[1d20+5 Stealth adv]] past [[ cave ]], then [[1d8]]").unwrap();
    let mut stream = stream();
    let rolls = ["2d20kh1+5 # Stealth", "1d2", "2d6", "1d1", "1d8"]
        .map(|notation| notation.parse::<Dice>().unwrap().roll(&mut stream));
    assert!(reply.rolls().eq(&rolls));
    let text = reply.to_string();
    assert!(text.starts_with(&format!("24 past {} rats, and ", rolls[2].total())), "{text}");
    assert_eq!(text.lines().count(), 5);
    assert!(reply.markdown(2000).contains("; Shout: 1d1 = 1), then **"));
    assert!((0..300).all(|length| reply.markdown(length).encode_utf16().count() <= length));
}

#[test]
fn a_message_with_no_table_is_an_ordinary_one() {
    let values = Values::new().with("level", 3);
    for text in ["1d20+@level adv; 3#2d6", "Hit for [[2d6 fire]]", "Cave", "[[d6 drop]]", "[[1d6"] {
        let plain = Message::parse_with(text, &values, &Limits::EVERYDAY);
        assert_eq!(reply(text), plain.map(|it| it.roll(&mut stream())).map_err(Error::from));
    }
}

#[test]
fn a_misspelt_table_is_answered_with_the_nearest() {
    for text in ["[[1d6]] [[Cuont]] [[Cave]]", "[[Cuont: left = 2]]"] {
        let error = reply(text).unwrap_err().to_string();
        assert!(error.starts_with("nothing is called “Cuont”; the nearest: “Count”"), "{error}");
    }
}

#[test]
fn a_message_gives_values_as_an_entry_does() {
    assert_eq!(reply("[[Count: left = @level+1]]!").unwrap().to_string(), "Done!");
    let cause = |text| reply(text).unwrap_err().cause().clone();
    assert_eq!(cause("[[Count: lift = 1]]"), Cause::UnusedValue("lift".into()));
    assert_eq!(cause("[[Count: left = 1d4]]"), Cause::Dice("1d4".into()));
}

#[test]
fn one_message_has_the_limits_of_one_play() {
    let count = "[[Count: left = 6000]]";
    assert!(reply(count).is_ok());
    assert!(matches!(reply(&count.repeat(2)).unwrap_err().cause(), Cause::Limit(_)));
    let rolls = Limits::EVERYDAY.get(Limit::Rolls) as usize;
    assert!(reply(&"[[Cave]]".repeat(rolls)).is_ok());
    assert!(reply(&"[[Cave]]".repeat(rolls + 1)).is_err());
}

#[test]
fn a_refusal_stays_text() {
    let error = reply("[[Count: *all* = 1]]").unwrap_err();
    assert!(error.markdown(2000).contains(r"“Count: \*all\* = 1” is no table"));
    assert!((0..99).all(|length| error.markdown(length).encode_utf16().count() <= length));
    let plain = "[[1d6+]]".parse::<Message>().unwrap_err();
    assert_eq!(reply("[[1d6+]]").unwrap_err().markdown(2000), plain.markdown(2000));
}

#[test]
fn long_formulas_use_up_the_budget_sooner() {
    let sum = "+@left".repeat(300);
    let lets = String::from_iter((0..100).map(|name| format!("let @v{name} = 0{sum}\n")));
    let book = Book::from_markdown(
        &BOOK.replace("# Count", &format!("# Count\n```dice\n{lets}```")),
        None,
    );
    let game =
        book.unwrap().table("Count").unwrap().game_with(&Values::new().with("left", 9), None);
    let odds = game.unwrap().odds(&mut evenhand_dice::Budget::new(50_000_000, 1 << 30));
    assert!(matches!(odds.unwrap_err().cause(), Cause::Odds(_)));
}
