//! Whole messages, Markdown and tallies.

use evenhand_dice::{Dice, Limit, Limits, Message, Reply, Sfc32, Values};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use pulldown_cmark::{Event, Options, Parser, Tag};

fn reply(text: &str) -> Reply {
    text.parse::<Message>().unwrap().roll(&mut Sfc32::from_text("table"))
}

#[track_caller]
fn reads(rows: &[(&str, &str)]) {
    for (text, rolls) in rows {
        let message: Message = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
        let written: Vec<_> = message.dice().iter().map(Dice::to_string).collect();
        assert_eq!(written.join(" | "), *rolls);
    }
}

#[track_caller]
fn refuses(rows: &[(&str, &str)]) {
    for (text, part) in rows {
        let error = text.parse::<Message>().expect_err(text);
        assert_eq!(&text[error.span()], *part, "{text}: {error}");
    }
}

#[test]
fn rolls_are_inline_or_parted_by_semicolons() {
    reads(&[
        ("I attack [[1d20+5]]; it takes [[1d8+3 slashing]], not 2d6", "1d20+5 | 1d8+3 # slashing"),
        ("[[1d6[fire]]][[[a] d[x,y]]] ［［２ｄ６］］", "1d6[fire] | 1d[x,y] # a | 2d6"),
        ("/r 1d20 # hit; 2#1d8 damage ; ;d[a;b,c];", "1d20 # hit | 2#1d8 # damage | 1d[a;b,c]"),
        ("2#let @a=d6; let @b=d4; @a+@b luck; d8", "2#let @a=1d6; let @b=1d4; @a+@b # luck | 1d8"),
        ("d6 let me see; d4", "1d6 # let me see | 1d4"),
    ]);
    refuses(&[
        ("I hit [[1d20", "[[1d20"),
        ("é [[d6]] [[4d6k5]]", "k5"),
        ("d6; hello", "hello"),
        (" ; ", ";"),
    ]);
    let error = "d6; 8d6/2 fire".parse::<Message>().unwrap_err();
    assert_eq!(error.suggestions(), ["d6; floor(8d6/2)#fire"]);
    for (text, part) in [("1d20+5 Stealth check", "Stealth check"), ("d6; d8", "; d8")] {
        assert_eq!(text.parse::<Dice>().unwrap_err().part(), part);
    }
}

#[test]
fn words_after_a_roll_are_its_label() {
    let words = "save bludgeoning fire stealth dex saw sad us bluff crush wis radiant force disarm \
                 damage kick (sneaky) 攻撃 🔥 maxim address dropkick or run count";
    for word in words.split(' ').chain([
        "DC 15",
        "vs AC 15",
        "vs DC15",
        "w/ bless",
        "Bob's plan b",
        "to hit @everyone",
        "I stand watch",
    ]) {
        reads(&[(&format!("4d6 {word}"), &format!("4d6 # {word}"))]);
    }
    reads(&[
        ("4d6 kh3 + 2 × 3　strength", "4d6kh3+2*3 # strength"),
        ("4d6 khcs min 2 luck", "4d6kh1min2cs=6 # luck"),
        ("d20>=5 and d20>=6 both", "1d20>=5 and 1d20>=6 # both"),
        ("1d6 [cold iron] + max(d4, d6) blade", "1d6[cold iron]+max(1d4,1d6) # blade"),
        ("1d20 # 2d6 +5", "1d20 # 2d6 +5"),
        (
            "1d20+5: Stealth; d4, luck\n2#d6 2nd try",
            "1d20+5 # Stealth | 1d4 # luck | 2#1d6 # 2nd try",
        ),
        (
            "d20 @everyone; d20 <@123>; d20 **bold**",
            "1d20 # @everyone | 1d20 # <@123> | 1d20 # **bold**",
        ),
        ("d6>3 and\nd6>3; d4+\nd8", "1d6>=4 and 1d6>=4 | 1d4+1d8"),
    ]);
}

#[test]
fn a_label_swallows_nothing_that_was_meant_for_the_roll() {
    refuses(&[
        ("8d10 t6", "t6"),
        ("4d6 kh @best", "@best"),
        ("1d20 + @str", "@str"),
        ("4d6 hk3 stats", "hk3"),
        ("1d20 dl", "dl"),
        ("1d20 attack 1d8 damage", "1d8 damage"),
        ("1d8 slashing + 2d6 fire", "+ 2d6 fire"),
        ("1d20 stealth check+5", "+5"),
        ("1d20 hit >= 15", ">= 15"),
        ("4d6 stats kh3", "kh3"),
        ("4d6 drop lowest", "drop lowest"),
        ("4d6 ! strength", "strength"),
        ("1d20 + str", "str"),
        ("8d10 d6 fire", "d6"),
    ]);
    for (text, part) in [
        ("4d6 (drop lowest)", "drop lowest)"),
        ("2d20 take highest", "take highest"),
        ("2d20 attack, Keeping the high one", "Keeping the high one"),
        ("1d8 slashing plus 3", "plus 3"),
        ("1d8 slashing + str", "+ str"),
        ("2d6+3 damage, reroll 1s", "reroll 1s"),
        ("2d6 axe ｒｅ－ｒｏｌｌｓ", "ｒｅ－ｒｏｌｌｓ"),
        ("8d6 fire, halved", "halved"),
        ("8d6 fire ÷ 2", "÷ 2"),
        ("1d20 hit ≥ 15", "≥ 15"),
        ("3d6 e", "e"),
        ("4d6 stats ir2", "ir2"),
        ("4d6 stats kh", "kh"),
        ("1d20+5 attack 2x", "x"),
        ("1d20+5 x2 attacks", "x2 attacks"),
        ("1d20+5 ×2 attacks", "×2 attacks"),
        ("2d6 d fire", "d fire"),
        ("4d6 top 3", "top 3"),
        ("4d6 stats, ignore ones", "ignore ones"),
        ("1d8 slashing and 3", "and 3"),
        ("1d20+5 x 2 attacks", "x 2 attacks"),
        ("2d6 w bless", "w bless"),
        ("3d6 w 2 allies", "w 2 allies"),
    ] {
        let error = text.parse::<Message>().expect_err(text);
        assert_eq!((error.part(), error.hint().is_some()), (part, true), "{text}");
        assert!(error.suggestions().is_empty(), "{text}");
    }
}

#[test]
fn no_hint_makes_a_label_of_a_part_of_the_roll() {
    for text in [
        "d20 plus 5",
        "d20+5 with advantage",
        "4d6 ir2",
        "4d6 stats, drop lowest",
        "d20 attack 1d8 damage",
        "d20 hit >= 15",
        "d8 slashing + 2d6 fire reroll 1s",
        "d8 slashing 1d4 + 2",
        "d20+5 x2 attacks",
        "2d6 w bless",
        "advantage d20",
        "d20 // 2d6 more",
    ] {
        let error = text.parse::<Dice>().expect_err(text);
        let suggestions = error.suggestions();
        assert!(!suggestions.iter().any(|it| it.contains(['#', '['])), "{suggestions:?}");
    }
}

#[test]
fn advantage_throws_the_one_d20_twice() {
    reads(&[
        ("1d20+5 adv", "2d20kh1+5"),
        ("d20 DIS + 1d4", "2d20kl1+1d4"),
        ("d20+5 Stealth with Advantage", "2d20kh1+5 # Stealth"),
        ("d20 (disadvantage) to hit", "2d20kl1 # to hit"),
        ("d20 adv dis", "1d20"),
        ("d20 adv, Stealth; d20 dis.", "2d20kh1 # Stealth | 2d20kl1"),
        ("d20+5 disad; adv d20; d20, w/ adv", "2d20kl1+5 | 2d20kh1 | 2d20kh1"),
        (
            "d20 Sleight of Hand adv; d20 hit (advantage)",
            "2d20kh1 # Sleight of Hand | 2d20kh1 # hit",
        ),
        ("d20+5 adv # Stealth", "2d20kh1+5 # Stealth"),
        ("d20+5 # Stealth adv; d20 // dis", "1d20+5 # Stealth adv | 1d20 # dis"),
        ("2d20k # with advantage; d20 # no adv", "2d20kh1 # with advantage | 1d20 # no adv"),
        ("d20r1+5>=15 adv", "(2d20r<2kh1+5)>=15"),
        ("let @adv=d20; @adv[dis] adv", "let @adv=2d20kh1; @adv[dis]"),
        ("go [[d20 adv]] dis", "2d20kh1"),
    ]);
    refuses(&[
        ("1d8 adv", "adv"),
        ("2d20kh1 dis", "dis"),
        ("d20-d20 adv", "adv"),
        ("d20<=9 adv", "adv"),
    ]);
    refuses(&[("d20! adv", "adv")]);
}

#[test]
fn the_neighbours_of_refused_words_are_read() {
    reads(&[
        ("1d20 adv+5", "2d20kh1+5"),
        ("1d20 dis+5 Stealth", "2d20kl1+5 # Stealth"),
        ("1 d 20 climb to the top", "1d20 # climb to the top"),
        ("2d6 × 10 gold", "2d6*10 # gold"),
    ]);
}

#[test]
fn advantage_that_is_denied_or_only_mentioned_never_changes_the_roll() {
    for words in [
        "no advantage",
        "not with advantage",
        "w/o advantage",
        "lost my advantage",
        "I don't have advantage",
        "I DON’T get any advantage",
        "hit (no longer at advantage)",
        "Deception to gain advantage",
        "can I get advantage?",
        "Stealth advantage",
    ] {
        let error = format!("d20 {words}").parse::<Message>().expect_err(words);
        assert!(error.part().starts_with("advantage") && error.hint().is_some(), "{error}");
        reads(&[(&format!("d20 #{words}"), &format!("1d20 # {words}"))]);
    }
    refuses(&[
        ("d20 ignoring disadvantage", "disadvantage"),
        ("d20 to avoid dis", "dis"),
        ("d20 enemy has adv", "adv"),
        ("d20 no adv", "adv"),
        ("d20 w/o dis", "dis"),
        ("d20 don't have adv", "adv"),
        ("d20 adv?", "adv?"),
        ("d20 so that Bob has adv", "adv"),
        ("d20 Stealth adv in the dark", "adv in the dark"),
    ]);
}

#[test]
fn a_message_has_values_and_limits() {
    let parse =
        |text: &str, limits| Message::parse_with(text, &Values::new().with("dex", 3), &limits);
    assert_eq!(
        parse("d20 + @dex sneak", Limits::EVERYDAY).unwrap().dice()[0].to_string(),
        "1d20+3 # sneak"
    );
    assert_eq!(parse("d20 @dex", Limits::EVERYDAY).unwrap_err().part(), "@dex");
    let limit = |text: &str, limits| parse(text, limits).unwrap_err().limit();
    assert!(parse(&"[[d6]]".repeat(50), Limits::EVERYDAY).is_ok());
    assert_eq!(limit(&"[[d6]]".repeat(51), Limits::EVERYDAY), Some(Limit::Rolls));
    assert_eq!(limit("d6;d6;d6", Limits::EVERYDAY.with(Limit::Rolls, 2)), Some(Limit::Rolls));
    assert_eq!(limit("150#9999d6; 150#9999d6", Limits::EVERYDAY), Some(Limit::SetThrows));
    assert_eq!(limit(&"é".repeat(4001), Limits::EVERYDAY), Some(Limit::MessageLength));
}

#[test]
fn a_reply_shows_each_roll_in_place() {
    let inline = reply("/r I attack [[1d20+5 adv]] for [[2d6*2]]!");
    assert_eq!(
        inline.to_string(),
        "I attack 24 for 12!\n2d20kh1+5: 24  [19 (12)]\n2d6*2: 12  [1 5]*2"
    );
    assert_eq!(
        inline.markdown(2000),
        r"I attack **24** (2d20kh1+5 → \[19, ~~12~~\]+5) for **12** (2d6\*2 → \[1, 5\]\*2)!"
    );
    assert_eq!(inline.markdown(30), "I attack **24** for **12**!");
    assert_eq!(
        [14, 13, 8, 6, 0].map(|length| inline.markdown(length)),
        ["**24**, **12**", "**24**, …", "…", "…", ""]
    );

    let listed = reply("2#d6ro1-1[bane] luck; 3d[Hit,Miss]");
    let lines = [
        r"luck: 1d6ro\<2-1\[bane\] → \[~~1~~, 2\]-1 (bane) = **1**",
        r"luck: 1d6ro\<2-1\[bane\] → \[~~1~~, 5\]-1 (bane) = **4**",
        "sum **5**",
        r"3d\[Hit,Miss\] → \[Miss, Miss, Hit\] = **1 Hit, 2 Miss**",
    ];
    assert_eq!(listed.markdown(usize::MAX), lines.join("\n"));
    assert_eq!(listed.sets()[0].markdown(200), lines[..3].join("\n"));
    let many = reply("100d6");
    let total = many.rolls().next().unwrap().total();
    assert_eq!(many.markdown(36), format!(r"100d6 → \[1, 2, 1, 5, …\] = **{total}**"));
}

#[test]
fn word_dice_come_to_their_words() {
    for (text, result) in [
        ("d[Sunny,Rain]", "Sunny"),
        ("if((1d6)>=1,d[Ruby,Ruby],d[Vase,Idol])", "Ruby"),
        ("if(count(2d[a,b],=a)>2,d[Ruby,Opal],2d[Vase,Vase])", "2 Vase"),
        ("(1d1+2)d[Ruby,Ruby]", "3 Ruby"),
        ("(1d1-1)d[Ruby,Opal]", "nothing"),
        ("let @gem=d[Ruby,Ruby]; @gem[gem]+d[Vase,Vase]", "1 Ruby, 1 Vase"),
        ("if((1d6)>=1,7,d[Vase,Idol])", "7"),
        ("count(2d[a,a],=a)", "2"),
    ] {
        let markdown = reply(text).markdown(2000);
        assert!(markdown.ends_with(&format!("= **{result}**")), "{markdown}");
    }
    assert_eq!(reply("(1d1+1)d[a,a]").to_string(), "(1d1+1)d[a,a]: a a  ([1]+1)d[a a]");
    assert!(!reply("2#(1d4)d[Ruby,Opal]").markdown(2000).contains("sum"));
}

#[test]
fn a_refusal_is_markdown_too() {
    let error = "8d6*2/3 # <@1>".parse::<Message>().unwrap_err();
    let reason = r"“8d6\*2/3”: a division must be rounded with floor, ceil or round";
    let hint = "to round down: floor(8d6\\*2/3) \\# \\<\u{200B}@\u{200B}1\\>";
    assert_eq!(
        [200, 70, 13].map(|length| error.markdown(length)),
        [&format!("{reason}\n{hint}"), reason, "“8d6…"]
    );
}

#[test]
fn a_tally_counts_texts_across_kinds() {
    let reply = reply("2d[b,a,c]+d6+2d[a=1,a=2]");
    let tally = reply.sets()[0].rolls()[0].tally();
    assert!(tally.iter().eq([("b", 1), ("a", 3)]));
    assert_eq!((tally.count("c"), tally.to_string()), (0, "1 b, 3 a".into()));
}

const HOSTILE: &str = r"(\*|_|~~|`|\|\||\\|<@1>|<b>|@everyone|http://a|www\.a|a\.gg|&amp;|\(|\)|>|!|-|1\.| |a|\u{202e}){1,3}";

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::with_cases(1000)
    })]

    #[test]
    fn users_text_stays_text_within_the_length(
        [a, b, c] in [HOSTILE, HOSTILE, HOSTILE],
        is_inline: bool,
        length in prop_oneof![0..200usize, Just(9999)],
    ) {
        let roll = format!("2d6k[{a}]+2d[{b},x] # {c}");
        let text = if is_inline { format!("{c}[x]({a})\n{b}\n# [[{roll}]]{a}") } else { roll };
        let message = text.parse::<Message>();
        prop_assume!(message.is_ok());
        let markdown = message?.roll(&mut Sfc32::from_text(&text)).markdown(length);
        prop_assert!(markdown.encode_utf16().count() <= length);
        let (mut shown, mut marks) = (String::new(), 0);
        for event in Parser::new_ext(&markdown, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
            match event {
                Event::Text(text) => shown += &text,
                Event::Start(Tag::Strong | Tag::Strikethrough) => marks += 1,
                Event::Start(Tag::Paragraph) | Event::End(_) | Event::SoftBreak | Event::HardBreak => {}
                other => panic!("{other:?} in {markdown}"),
            }
        }
        prop_assert!(if length == 9999 { marks == 2 } else { marks <= 2 }, "{markdown}");
        for live in ["@e", "@1", "://", "www.a", "a.gg", "\u{202e}"] {
            prop_assert!(!shown.contains(live), "{markdown}");
        }
    }

    #[test]
    fn any_message_is_read_or_refused_in_place(
        text in r"(\[\[|\]\]|\[|\]|;| |　|d20|2d6|adv|with|\(|\)|#|//|/r|let @a=|@a|é|fire|\+|k|!|,|\*|＃|2nd|\n){0,10}",
    ) {
        match text.parse::<Message>() {
            Ok(message) => {
                let reply = message.roll(&mut Sfc32::from_text(&text));
                prop_assert!(reply.markdown(50).encode_utf16().count() <= 50 && !reply.to_string().is_empty());
            }
            Err(error) => {
                prop_assert!(text.get(error.span()).is_some() && !error.annotated().to_string().is_empty());
            }
        }
    }
}
