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
    ours: &'static str,
    dice: u32,
    tyche: &'static str,
    dice_nom: &'static str,
    ndm: Option<&'static str>,
    dicexp: Option<&'static str>,
}

const fn plain(ours: &'static str, dice: u32) -> Spellings {
    Spellings { ours, dice, tyche: ours, dice_nom: ours, ndm: Some(ours), dicexp: Some(ours) }
}

const fn keep(
    ours: &'static str,
    dice: u32,
    dice_nom: &'static str,
    ndm: &'static str,
) -> Spellings {
    Spellings { dice_nom, ndm: Some(ndm), dicexp: None, ..plain(ours, dice) }
}

const ROLLS: [Spellings; 10] = [
    plain("1d20", 1),
    keep("4d6kh3", 4, "4d6^3", "4d6:H3"),
    Spellings { tyche: "3d6x", dice_nom: "3d6**", dicexp: None, ..plain("3d6!", 3) },
    plain("10d10", 10),
    Spellings { dice_nom: "(2d6+3)x2", ndm: None, ..plain("(2d6+3)*2", 2) },
    keep("2d20kh1", 2, "2d20^1", "2d20:H1"),
    Spellings { ndm: None, ..plain("1d8+2d6+4", 3) },
    plain("40d6", 40),
    keep("40d20kh10", 40, "40d20^10", "40d20:H10"),
    Spellings { ndm: None, ..plain("200d8", 200) },
];

pub fn race(table: &Table) {
    for roll in &ROLLS {
        let (dice, mut rng) = (roll.ours.parse::<Dice>().unwrap(), Sfc32::from_text("race"));
        let ours = Entrant::new("", || black_box(&dice).roll(&mut rng));
        table.row(&format!("Roll `{}`", roll.ours), Some(2.0), ours, parsed_peers(roll));
    }
    for roll in &ROLLS {
        let (dice, mut rng) = (roll.ours.parse::<Dice>().unwrap(), Sfc32::from_text("race"));
        let ours = Entrant::new("", || black_box(&dice).total(&mut rng));
        let target = if roll.dice < 10 { 3.0 } else { 2.0 };
        table.row(&format!("Total `{}`", roll.ours), Some(target), ours, parsed_peers(roll));
    }
    for roll in &ROLLS {
        let mut rng = Sfc32::from_text("race");
        let ours =
            Entrant::new("", || black_box(roll.ours).parse::<Dice>().unwrap().roll(&mut rng));
        table.row(&format!("Parse and roll `{}`", roll.ours), Some(2.0), ours, parsing_peers(roll));
    }
}

fn dice_nom_rng() -> rand_09::rngs::SmallRng {
    rand_09::rngs::SmallRng::seed_from_u64(1)
}

fn parsed_peers(roll: &Spellings) -> [Entrant<'static>; 2] {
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
    let (rest, generator) = dice_nom::parsers::generator_parser(roll.dice_nom).unwrap();
    assert_eq!(rest, "", "dice-nom reads all of {}", roll.dice_nom);
    [tyche, Entrant::new("dice-nom", move || black_box(&generator).generate(&mut rng).sum())]
}

fn parsing_peers(roll: &Spellings) -> impl Iterator<Item = Entrant<'_>> {
    let (mut roller, mut rng) = (FastRand::with_seed(1), dice_nom_rng());
    let mut bag = dicexp::DiceBag::new(SmallRng::seed_from_u64(1));
    let tyche = move || {
        black_box(roll.tyche)
            .parse::<tyche::Expr>()
            .unwrap()
            .eval(&mut roller)
            .unwrap()
            .calc()
            .unwrap()
    };
    let dice_nom =
        move || dice_nom::parse(black_box(roll.dice_nom)).unwrap().generate(&mut rng).sum();
    let ndm = roll.ndm.map(|text| {
        Entrant::new("ndm", move || black_box(text).parse::<ndm::Dice>().unwrap().total())
    });
    let dicexp = roll
        .dicexp
        .map(|text| Entrant::new("dicexp", move || bag.eval_total(black_box(text)).unwrap()));
    [Entrant::new("tyche", tyche), Entrant::new("dice-nom", dice_nom)]
        .into_iter()
        .chain(ndm)
        .chain(dicexp)
}
