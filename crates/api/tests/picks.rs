//! Shuffles, picks and bags keep to their written rules.

use evenhand_api::{ShuffleBag, pick, shuffled};
use evenhand_dice::{Dice, Sfc32};

/// Its first words are 2005349058, 2732433751 and 3153689280.
fn table() -> Sfc32 {
    Sfc32::from_text("table")
}

#[test]
fn a_seed_gives_the_shuffle_that_was_worked_out_by_hand() {
    assert_eq!(shuffled(4, &mut table()).unwrap(), [0, 2, 3, 1]);
}

#[test]
fn a_pick_is_the_face_of_a_die() {
    for (die, weights) in [("d3", None), ("d3{1:2,2:4,3:6}", Some(&[2, 4, 6][..]))] {
        let (die, mut thrown, mut picked) = (die.parse::<Dice>().unwrap(), table(), table());
        for _ in 0..100 {
            assert_eq!(pick(3, weights, &mut picked).unwrap() as i64 + 1, die.total(&mut thrown));
        }
    }
}

#[test]
fn a_refused_pick_draws_nothing() {
    let mut rng = table();
    for (count, weights) in [(0, None), (2, Some(&[1][..])), (2, Some(&[0, 0]))] {
        assert!(pick(count, weights, &mut rng).is_err());
    }
    assert_eq!(rng, table());
}

#[test]
fn a_bag_gives_every_item_once_a_round() {
    let (mut bag, mut rng) = (ShuffleBag::new(vec![0, 1, 2]).unwrap(), table());
    let mut round = || [(); 3].map(|()| *bag.take(&mut rng));
    assert_eq!(round(), [0, 1, 2]);
    let mut later = Vec::from_iter((0..100).map(|_| round()));
    later.sort_unstable();
    later.dedup();
    assert_eq!(later, [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]]);
}
