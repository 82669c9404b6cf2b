//! Rolling, with and without parsing. Each peer has its fastest generator and interface.

use std::hint::black_box;

use evenhand_dice::{Dice, Sfc32};
use rand::SeedableRng as _;
use rand::rngs::SmallRng;
use rand_09::SeedableRng as _;
use tyche::dice::roller::{FastRand, Roller};

use crate::race::{Entrant, Table};

/// One roll in everyone's spelling. A peer that cannot throw it has none.
struct Spellings {
    ours: String,
    dice: u32,
    tyche: String,
    dice_nom: Option<String>,
    ndm: Option<String>,
    dicexp: Option<String>,
}

fn alike(text: &str, dice: u32) -> Spellings {
    let [dice_nom, ndm, dicexp] = [text; 3].map(|text| Some(text.into()));
    Spellings { ours: text.into(), dice, tyche: text.into(), dice_nom, ndm, dicexp }
}

fn plain(dice: u32, sides: u32) -> Spellings {
    alike(&format!("{dice}d{sides}"), dice)
}

fn keep(dice: u32, sides: u32, kept: u32) -> Spellings {
    let spelled = |keep: &str| format!("{dice}d{sides}{keep}{kept}");
    let (dice_nom, ndm) = (Some(spelled("^")), Some(spelled(":H")));
    Spellings { dice_nom, ndm, dicexp: None, ..alike(&spelled("kh"), dice) }
}

fn exploding(dice: u32, sides: u32) -> Spellings {
    let spelled = |explode: &str| format!("{dice}d{sides}{explode}");
    Spellings {
        tyche: spelled("x"),
        dice_nom: Some(spelled("**")),
        dicexp: None,
        ..alike(&spelled("!"), dice)
    }
}

/// Short arithmetic in one of several forms, which only tyche and dicexp are given.
fn formula(shapes: &mut fastrand::Rng) -> Spellings {
    let forms = ["K*(D+K)", "(D+K)*(D)", "D+K*K", "D*K-D", "(D-K)*K+K"];
    let mut text = String::new();
    for letter in forms[shapes.usize(..forms.len())].chars() {
        match letter {
            'D' => text += &format!("{}d{}", shapes.u32(1..5), 2 * shapes.u32(2..7)),
            'K' => text += &shapes.u32(2..10).to_string(),
            _ => text.push(letter),
        }
    }
    Spellings { dice_nom: None, ndm: None, ..alike(&text, 8) }
}

/// The fixed rows, and then four whose shapes are drawn.
fn rolls(mut shapes: fastrand::Rng) -> Vec<Spellings> {
    let mut pool = |fewest| (shapes.u32(fewest..10), [4, 6, 8, 10, 12, 20][shapes.usize(..6)]);
    let [summed, kept, exploded] = [1, 3, 1].map(&mut pool);
    vec![
        plain(1, 20),
        plain(1, 12),
        keep(4, 6, 3),
        exploding(3, 6),
        plain(10, 10),
        Spellings { dice_nom: Some("(2d6+3)x2".into()), ndm: None, ..alike("(2d6+3)*2", 2) },
        keep(2, 20, 1),
        Spellings { ndm: None, ..alike("1d8+2d6+4", 3) },
        plain(40, 6),
        keep(40, 20, 10),
        Spellings { ndm: None, ..plain(200, 8) },
        plain(summed.0, summed.1),
        keep(kept.0, kept.1, shapes.u32(1..kept.0)),
        exploding(exploded.0, exploded.1),
        formula(&mut shapes),
    ]
}

pub fn race(table: &Table) {
    let rolls = rolls(table.shapes());
    for roll in &rolls {
        let (dice, mut rng) = (roll.ours.parse::<Dice>().unwrap(), Sfc32::from_text("race"));
        let ours = Entrant::new("", || black_box(&dice).roll(&mut rng));
        table.row(&format!("Roll `{}`", roll.ours), Some(2.0), ours, parsed_peers(roll));
    }
    for roll in &rolls {
        let (dice, mut rng) = (roll.ours.parse::<Dice>().unwrap(), Sfc32::from_text("race"));
        let ours = Entrant::new("", || black_box(&dice).total(&mut rng));
        let target = if roll.dice < 10 { 3.0 } else { 2.0 };
        table.row(&format!("Total `{}`", roll.ours), Some(target), ours, parsed_peers(roll));
    }
    for roll in &rolls {
        let (text, mut rng) = (roll.ours.as_str(), Sfc32::from_text("race"));
        let ours = Entrant::new("", || black_box(text).parse::<Dice>().unwrap().roll(&mut rng));
        table.row(&format!("Parse and roll `{text}`"), Some(2.0), ours, parsing_peers(roll));
    }
}

fn dice_nom_rng() -> rand_09::rngs::SmallRng {
    rand_09::rngs::SmallRng::seed_from_u64(1)
}

fn parsed_peers<'a>(roll: &Spellings) -> impl Iterator<Item = Entrant<'a>> {
    let (mut roller, mut rng) = (FastRand::with_seed(1), dice_nom_rng());
    let tyche = match roll.tyche.parse::<tyche::Dice>() {
        Ok(dice) => Entrant::new("tyche", move || {
            roller.roll(black_box(&dice), true).unwrap().total().unwrap()
        }),
        Err(_) => {
            let expression: tyche::Expr = roll.tyche.parse().unwrap();
            Entrant::new("tyche", move || {
                black_box(&expression).eval(&mut roller).unwrap().calc().unwrap()
            })
        }
    };
    let dice_nom = roll.dice_nom.as_deref().map(|text| {
        let (rest, generator) = dice_nom::parsers::generator_parser(text).unwrap();
        assert_eq!(rest, "", "dice-nom reads all of {text}");
        Entrant::new("dice-nom", move || black_box(&generator).generate(&mut rng).sum())
    });
    [tyche].into_iter().chain(dice_nom)
}

fn parsing_peers(roll: &Spellings) -> impl Iterator<Item = Entrant<'_>> {
    let (mut roller, mut rng) = (FastRand::with_seed(1), dice_nom_rng());
    let mut bag = dicexp::DiceBag::new(SmallRng::seed_from_u64(1));
    let tyche = move || {
        black_box(&*roll.tyche)
            .parse::<tyche::Expr>()
            .unwrap()
            .eval(&mut roller)
            .unwrap()
            .calc()
            .unwrap()
    };
    let dice_nom = roll.dice_nom.as_deref().map(|text| {
        let work = move || dice_nom::parse(black_box(text)).unwrap().generate(&mut rng).sum();
        Entrant::new("dice-nom", work)
    });
    let ndm = roll.ndm.as_deref().map(|text| {
        Entrant::new("ndm", move || black_box(text).parse::<ndm::Dice>().unwrap().total())
    });
    let dicexp = roll
        .dicexp
        .as_deref()
        .map(|text| Entrant::new("dicexp", move || bag.eval_total(black_box(text)).unwrap()));
    [Entrant::new("tyche", tyche)].into_iter().chain(dice_nom).chain(ndm).chain(dicexp)
}
