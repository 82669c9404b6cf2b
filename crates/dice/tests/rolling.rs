//! The engine, driven by scripted picks and compared with the rules written out slowly.

mod script;

use evenhand_dice::rand_core::Rng;
use evenhand_dice::{Dice, HoldError, Mark, Roll, Sfc32, Sort, Status};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use script::Script;

fn dice(text: &str) -> Dice {
    text.parse().unwrap()
}

#[track_caller]
fn scripted(text: &str, faces: &[u32]) -> Roll {
    let [mut recorded, mut unrecorded] = [Script(faces), Script(faces)];
    let roll = dice(text).roll(&mut recorded);
    assert_eq!(dice(text).total(&mut unrecorded), roll.total());
    assert_eq!([recorded.0.len(), unrecorded.0.len()], [0, 0], "picks are left over");
    roll
}

#[track_caller]
fn check(text: &str, faces: &[u32], result: &str) {
    assert_eq!(scripted(text, faces).to_string().split_once(": ").unwrap().1, result, "{text}");
}

#[test]
fn each_sort_of_die() {
    check("3dF+1", &[1, 2, 3], "1  [-1 0 1]");
    check("d4+d200+d6", &[1, 200, 2], "203  [1 200 2]");
    check("d200r+d127+d128", &[1, 128, 127, 128], "383  [[1] 128 127 128]");
    check("d127+d128", &[127, 128], "255  [127 128]");
    check("d200r+d4r", &[200, 2], "202  [200 2]");
    check("2d1+0d6-3", &[1, 1], "-1  [1 1]");
    check("4d4{1:2,2:0,3:4,4:2}", &[1, 2, 3, 4], "11  [1 3 3 4]  (loaded dice)");
    check("3d[Hit=2,Miss,-5]", &[1, 2, 3], "-3  [Hit Miss -5]");
    check("2d[Yes,No]", &[2, 1], "No Yes");
    check("d[Yes,No]+d4", &[2, 3], "3  [No 3]");
    check("4d4u", &[2, 2, 1, 1], "10  [2 3 1 4]");
    check("2d4u+2d5u", &[1, 1, 1, 1], "6  [1 2 1 2]");
    check("d[a\u{9b}=1,b]", &[1], "1  [a\\u{9b}]");
}

#[test]
fn rerolls_and_explosions() {
    check("2d6ro<3", &[1, 2, 3], "5  [[1] 2 3]");
    check("d6r", &[1; 11], &format!("1  [{}1]", "[1] ".repeat(10)));
    check("d6!", &[6; 11], &format!("66  [{}6]", "6! ".repeat(10)));
    check("2d6!", &[6; 22], &format!("132  [{0}6 {0}6]", "6! ".repeat(10)));
    check(
        "11d2!",
        &[[2; 11], [1; 11]].concat()[..21],
        &format!("32  [{}2{}]", "2! ".repeat(10), " 1".repeat(10)),
    );
    check("d6!ro", &[1, 6, 1, 1], "7  [[1] 6! [1] 1]");
    check("d6!p", &[6, 6, 1], "11  [6! 6→5! 1→0]");
    check("2d6!pmin3max5", &[6, 1, 2], "10  [6→5! 1→2 2→3]");
    check("2d6>4f1!", &[6, 1, 5], "1  [6!* 1x 5*]");
    check("2d6>6f<3!!", &[6, 1, 2], "0  [6! 1* 2x]");
    check("d6>5f<7!", &[6, 2], "0  [6!* 2x]");
}

#[test]
fn keeps() {
    check("4d6dl1", &[2, 2, 5, 2], "9  [2 2 5 (2)]");
    check("4d6kl1", &[3, 2, 5, 2], "2  [(3) 2 (5) (2)]");
    check("4d6dl1dh1", &[3, 3, 3, 3], "6  [3 3 (3) (3)]");
    check("3d6min4k1", &[1, 3, 2], "4  [(1) 3→4 (2)]");
    check("3d6!!k1", &[5, 6, 1, 6, 1], "7  [(5) 6! 1 (6) (1)]");
    check("3d6>3f1k2", &[1, 1, 6], "0  [1x (1) 6*]");
    check("d4+3d6r k2", &[1, 1, 2, 3, 4], "8  [1 [1] (2) 3 4]");
}

#[test]
fn formulas_are_exact() {
    for (text, faces, total) in [
        ("floor(d6/-2)", [5], -3),
        ("ceil(d6/-2)", [5], -2),
        ("ceil(d6/2)", [5], 3),
        ("round(d6/-2)", [5], -2),
        ("round(d6/2)", [5], 3),
        ("round(d6/3)", [4], 1),
        ("floor(d6/3*3)", [1], 1),
        ("floor((d6/3+1/6)*10)", [1], 5),
        ("floor((d6/2)/(2/7))", [4], 7),
        ("floor(12*max(d6/3,3/4,-1))", [2], 9),
        ("floor(12*min(d6/3,3/4,1))", [2], 8),
        ("floor(12*max(d6/3,7/4))", [2], 21),
        ("abs(2-d6)", [5], 3),
        ("floor(d6*1000000000*1000000/999999999*999999999)", [6], 6_000_000_000_000_000),
    ] {
        assert_eq!(scripted(text, &faces).total(), total, "{text}");
    }
    check("max(d4,2d6)-d8 # a", &[4, 1, 2, 3], "1  max([4],[1 2])-[3]");
}

#[test]
fn terms_carry_their_sign() {
    check(
        "d6[a]-2*d4[b]-(d8[c]+1)[d]",
        &[5, 2, 3],
        "-3  [5]-2*[2]-([3]+1)  (a: 5, b: -4, c: 3, d: -4)",
    );
    check("-(d6[a])-d4[b]*3", &[5, 2], "-11  -([5])-[2]*3  (a: -5, b: -2)");
    check("d4-d6[a]*2[b]", &[1, 5], "-9  [1]-[5]*2  (a: -5, b: -10)");
}

#[test]
fn rolls_are_equal_only_face_for_face() {
    assert_eq!(scripted("2d6", &[1, 2]), scripted("2d6", &[1, 2]));
    assert_ne!(scripted("2d6", &[1, 2]), scripted("2d6", &[2, 1]));
}

#[test]
fn throws_say_what_became_of_them() {
    let roll = scripted("2d6!!cs>7cf<9sd+2d4kcs+d[a,b=7#fff]", &[6, 2, 3, 4, 4, 2]);
    let found: Vec<_> = roll
        .throws()
        .map(|throw| (throw.kind(), throw.die(), throw.mark(), throw.sort()))
        .collect();
    let (success, sorted) = (Some(Mark::Success), Some(Sort::Descending));
    let expected = [
        (0, 0, None, sorted),
        (0, 0, success, sorted),
        (0, 1, Some(Mark::Failure), sorted),
        (1, 2, success, None),
        (1, 3, None, None),
        (2, 4, None, None),
    ];
    assert_eq!(found, expected);
    let side = roll.throws().next_back().unwrap().side().unwrap();
    assert_eq!((side.text(), side.value(), side.colour()), ("b", Some(7), Some("#fff")));
}

#[test]
fn ranges() {
    for (text, range) in [
        ("3d6!", 3..=198),
        ("3d6!p-1", 2..=167),
        ("d6!p=1", 1..=6),
        ("d4{1:0,2:0}!>2", 33..=44),
        ("d4{4:0}!", 1..=3),
        ("2d6>4f1!", -2..=22),
        ("d6>4f<4!<3", -11..=1),
        ("d6>3!>3", 0..=11),
        ("d6<4!<6", 0..=11),
        ("d6>0!p", 1..=11),
        ("d4{2:0,3:0}>1f1!", -1..=11),
        ("5d6>7!!k2", 0..=2),
        ("3d6u+2dF", 4..=17),
        ("2d[a,-4,9]", -8..=18),
        ("abs(d6-5)", 0..=4),
        ("abs(d4-9)", 5..=8),
        ("(d4-2)*(d6-5)", -8..=4),
        ("max(d4,3)-min(d6,2)", 1..=3),
    ] {
        assert_eq!(dice(text).range(), range, "{text}");
    }
}

#[test]
fn holds() {
    let hold = dice("2d6cscf+dF+d[a,b=5]+200").hold(&[None, Some(6), Some(-1), None]).unwrap();
    let roll = hold.roll(&mut Script(&[3, 2]));
    assert_eq!((roll.faces().collect(), roll.total()), (vec![3, 6, -1, 2], 213));
    assert_eq!(roll.held(), Some(&[false, true, true, false][..]));
    assert_eq!(roll.hold(roll.held().unwrap()), Ok(hold.clone()));
    assert_eq!(hold.total(&mut Script(&[3, 2])), 213);

    for text in ["2d6k", "2d6s", "2d6u", "2d6>3", "2d6*2", "d6-d6"] {
        assert_eq!(dice(text).hold(&[None; 2]), Err(HoldError::NotHoldable), "{text}");
    }
    assert_eq!(roll.hold(&[true]), Err(HoldError::WrongLength { dice: 4, entries: 1 }));
    for (text, face) in
        [("2d6", 0), ("2d6", 7), ("2dF", 2), ("2d6{1:0}", 1), ("2d6{3:0}", 3), ("2d[5,6]", 5)]
    {
        let error = dice(text).hold(&[None, Some(face)]).unwrap_err();
        assert_eq!(error.to_string(), format!("die 2 cannot show the face {face}"));
    }
}

#[test]
fn sets_sum_past_64_bits() {
    let set = dice("10000#d2*67108864*67108864").roll_set(&mut Sfc32::from_text("set"));
    let (totals, summary) =
        (set.rolls().iter().map(|roll| i128::from(roll.total())), set.summary());
    assert_eq!((set.rolls().len(), summary.sum()), (10_000, totals.sum()));
    assert_eq!(set.rolls()[0].dice().times(), 10_000);
    assert_eq!((summary.lowest(), summary.highest()), (1 << 52, 1 << 53));
}

#[test]
fn text_is_cut_down_in_steps() {
    let roll = scripted("3d6+2d8*2 # 🎲 fire", &[1, 2, 3, 4, 5]);
    for (length, text) in [
        (41, "3d6+2d8*2 # 🎲 fire: 24  [1 2 3]+[4 5]*2"),
        (39, "3d6+2d8*2 # 🎲 fire: 24  [1 …]+[4 …]*2"),
        (35, "3d6+2d8*2 # 🎲 fire: 24  […]+[…]*2"),
        (23, "3d6+2d8*2 # 🎲 fire: 24"),
        (18, "3d6+2d8*2 # …: 24"),
        (5, "…: 24"),
        (4, "24"),
    ] {
        assert_eq!(roll.text_within(length), text);
    }
    let roll = scripted("d4*2+5d6", &[4, 1, 2, 3, 4, 5]);
    assert_eq!(roll.text_within(26), "1d4*2+5d6: 23  [4]*2+[1 …]");
}

#[test]
fn everyday_rolls_allocate_nothing() {
    let mut rng = Sfc32::from_text("heap");
    for text in ["d20+5", "4d6kh3", "3d6!", "5d10u", "floor((2d6+3)/2)", "d8+d[1,2]+d4{1:2}"] {
        let dice = dice(text);
        let counted = allocation_counter::measure(|| assert!(dice.total(&mut rng) > 0));
        assert_eq!(counted.count_total, 0, "{text}");
    }
    let ability = dice("4d6kh3+2");
    let counted = allocation_counter::measure(|| drop(ability.roll(&mut rng)));
    assert_eq!(counted.count_total, 0);
}

fn plain_pick(n: u32, rng: &mut Sfc32) -> u32 {
    let limit = (1u64 << 32) - (1u64 << 32) % u64::from(n);
    std::iter::repeat_with(|| rng.next_u32()).find(|&word| u64::from(word) < limit).unwrap() % n
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::with_cases(1000)
    })]

    #[test]
    fn keeping_is_sorting(
        sides in prop_oneof![2..8u32, 30..35u32],
        (lowest, kept, highest) in (0..4usize, prop_oneof![1..4usize, 1..200usize], 0..4usize),
        modifier in "|!!|>1|min2",
        seed in "[a-z]{4}",
    ) {
        let count = lowest + kept + highest;
        let roll = dice(&format!("{count}d{sides}{modifier}dl{lowest}dh{highest}")).roll(&mut Sfc32::from_text(&seed));
        let mut rng = Sfc32::from_text(&seed);
        let mut chain = || {
            let mut faces = vec![plain_pick(sides, &mut rng) + 1];
            while modifier == "!!" && faces.len() < 11 && faces.last() == Some(&sides) {
                faces.push(plain_pick(sides, &mut rng) + 1);
            }
            i64::from(faces.iter().sum::<u32>())
        };
        let mut ranked: Vec<_> = (0..count).map(|die| (chain(), die)).collect();
        ranked.sort_by_key(|&(amount, die)| (-amount, die));
        ranked.truncate(kept + highest);
        ranked.sort_unstable();
        ranked.truncate(kept);

        let value = |&(amount, _): &(i64, usize)| match &*modifier {
            ">1" => i64::from(amount > 1),
            "min2" => amount.max(2),
            _ => amount,
        };
        prop_assert_eq!(roll.total(), ranked.iter().map(value).sum::<i64>());
        for throw in roll.throws() {
            prop_assert_eq!(throw.status() == Status::Kept, ranked.iter().any(|&(_, die)| die == throw.die()));
        }
    }

    #[test]
    fn a_sum_totals_what_its_formula_does(
        text in r"-?([0-9]\*)?\((-?([0-9]{1,3}|[23]d(6!|8|F|4\{1:3\}|9u|\[7,-2\]))(\*-?[0-3])?[+-]){1,3}d4\)(\*-?[0-9])?",
        seed in "[a-z]{4}",
    ) {
        // The `floor` makes the engine walk the tree, and the product keeps the kinds from merging.
        let total = |text: String| dice(&text).total(&mut Sfc32::from_text(&seed));
        prop_assert_eq!(total(format!("{text}+100*100")), total(format!("floor({text}+100*100)")));
    }

    #[test]
    fn unique_dice_are_dealt_from_the_faces_left(count in 2..60u32, spare in 0..60u32, seed in "[a-z]{4}") {
        let roll = dice(&format!("{count}d{}u", count + spare)).roll(&mut Sfc32::from_text(&seed));
        let (mut left, mut rng): (Vec<_>, _) = ((1..=(count + spare) as i32).collect(), Sfc32::from_text(&seed));
        let dealt: Vec<_> = (0..count).map(|_| left.remove(plain_pick(left.len() as u32, &mut rng) as usize)).collect();
        prop_assert_eq!(roll.faces().collect::<Vec<_>>(), dealt);
    }
}

#[cfg(feature = "system-rng")]
#[test]
fn the_system_generator_does_not_repeat_itself() {
    let mut rng = evenhand_dice::SystemRng::new().unwrap();
    let mut bytes = [[0; 16]; 100];
    rng.fill_bytes(bytes.as_flattened_mut());
    assert_eq!(std::collections::BTreeSet::from(bytes).len(), 100);
    assert_ne!(rng.next_u64(), rng.next_u64());
    assert_eq!(format!("{rng:?}"), "SystemRng { .. }");
}
