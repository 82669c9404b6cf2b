//! The two generators against known answers, their slow twins and another implementation.

use evenhand_prng::rand_core::{Rng, SeedableRng};
use evenhand_prng::{Mulberry32, Sfc32, cyrb128, cyrb128_utf16};

fn words<const N: usize>(mut rng: impl Rng) -> [u32; N] {
    [(); N].map(|()| rng.next_u32())
}

// These come from the contracts' formulas, run in JavaScript.
#[test]
fn known_answers() {
    assert_eq!(cyrb128("evenhand"), [3392264687, 2824403415, 4292164761, 2646351009]);
    assert_eq!(words(Sfc32::from_text("")), [1090200105, 3123241162, 3433258857]);
    assert_eq!(words(Sfc32::from_text("さいころ🎲")), [461171318, 3152285899, 4166884369]);
    assert_eq!(words(Sfc32::from_utf16([0xD83C])), [3141771741, 806084720, 4223728704]);
    assert_eq!(words(Mulberry32::new(7)), [50271532, 266108690, 4195786334]);
    assert_eq!(words(Mulberry32::new(4294967295)), [3850105811, 813802916, 3073704848]);
    assert_eq!(Mulberry32::new(7).next_f64(), 0.011704753153026104);
}

#[test]
fn text_is_read_as_utf16() {
    assert_eq!(cyrb128("é🎲"), cyrb128_utf16([0xE9, 0xD83C, 0xDFB2]));
    assert_ne!(cyrb128("\u{FFFD}"), cyrb128_utf16([0xD83C]));
}

#[test]
fn sfc32_agrees_with_rand_sfc() {
    for seed in ["", "table", "🎲"] {
        let ours = Sfc32::from_text(seed);
        let [a, b, c, d] = ours.state();
        let state = serde_json::json!({"a": a, "b": b, "c": c, "weyl": d.wrapping_add(1)});
        let theirs: rand_sfc::Sfc32 = serde_json::from_value(state).unwrap();
        assert_eq!(words::<1000>(ours), words(theirs));
    }
}

#[test]
fn seeds_are_little_endian_and_discard_nothing() {
    let bytes = [1, 0, 0, 0, 0, 1, 0, 0, 3, 0, 0, 0, 0, 0, 0, 1];
    assert_eq!(Sfc32::from_seed(bytes).state(), [1, 256, 3, 1 << 24]);
    assert_eq!(Mulberry32::from_seed([1, 2, 0, 0]).state(), 513);
}

#[test]
fn numeric_seeds_never_change() {
    assert_eq!(Mulberry32::seed_from_u64(42), Mulberry32::new(42));
    assert_eq!(Mulberry32::seed_from_u64(u32::MAX.into()), Mulberry32::new(u32::MAX));
    assert_eq!(Mulberry32::seed_from_u64((1 << 32) + 42), Mulberry32::new(0x9E37_7993));
    // rand_core expands this one, so an upgrade of it must not go unnoticed.
    assert_eq!(Sfc32::seed_from_u64(42).state(), [2074185636, 171782744, 3433150698, 3088318825]);
}

#[test]
fn a_jump_is_so_many_steps() {
    let mut stepped = Mulberry32::new(u32::MAX - 3);
    for draws in 0..1000 {
        for whole_periods in [0, 1 << 32, u64::MAX << 32] {
            let mut jumped = Mulberry32::new(u32::MAX - 3);
            jumped.jump(whole_periods + draws);
            assert_eq!(jumped, stepped);
        }
        stepped.next_u32();
    }
}

#[track_caller]
fn check_wide_output<R: Rng + Clone + PartialEq + std::fmt::Debug>(start: R) {
    let [low, high] = words(start.clone()).map(u64::from);
    assert_eq!(start.clone().next_u64(), high << 32 | low);
    for length in (0..300).chain([4095, 4096, 4097]) {
        let (mut filled, mut stepped) = (start.clone(), start.clone());
        let mut bytes = vec![0; length];
        filled.fill_bytes(&mut bytes);
        let expected: Vec<_> =
            (0..length.div_ceil(4)).flat_map(|_| stepped.next_u32().to_le_bytes()).collect();
        assert_eq!(bytes, expected[..length]);
        assert_eq!(filled, stepped);
    }
}

#[test]
fn wide_output_is_built_from_words() {
    check_wide_output(Sfc32::from_text("fill"));
    check_wide_output(Mulberry32::new(7));
}

#[cfg(feature = "serde")]
#[test]
fn stored_states_always_open() {
    let sfc32 = r#"{"a":1,"b":2,"c":3,"d":4294967295}"#;
    assert_eq!(serde_json::from_str::<Sfc32>(sfc32).unwrap().state(), [1, 2, 3, u32::MAX]);
    assert_eq!(serde_json::to_string(&Sfc32::from_state([1, 2, 3, u32::MAX])).unwrap(), sfc32);

    let mut rng = Mulberry32::new(0);
    rng.next_u32();
    let mulberry32 = r#"{"state":1831565813}"#;
    assert_eq!(serde_json::to_string(&rng).unwrap(), mulberry32);
    assert_eq!(serde_json::from_str::<Mulberry32>(mulberry32).unwrap(), rng);

    for (damaged, cause) in [
        (r#"{"a":1,"b":2,"c":3}"#, "missing field `d`"),
        (r#"{"a":1,"b":2,"c":3,"d":4,"e":5}"#, "unknown field `e`"),
        (mulberry32, "unknown field `state`"),
    ] {
        let error = serde_json::from_str::<Sfc32>(damaged).unwrap_err();
        assert!(error.to_string().starts_with(cause), "{error}");
    }
}

macro_rules! earlier_version_agrees {
    ($test:ident, $version:ident, $feature:literal) => {
        #[cfg(feature = $feature)]
        #[test]
        fn $test() {
            fn check<R: Rng + SeedableRng + $version::RngCore + $version::SeedableRng>() {
                let mut now = <R as SeedableRng>::seed_from_u64(1 << 40);
                let mut then = <R as $version::SeedableRng>::seed_from_u64(1 << 40);
                let (mut expected, mut found) = ([0; 7], [0; 7]);
                Rng::fill_bytes(&mut now, &mut expected);
                $version::RngCore::fill_bytes(&mut then, &mut found);
                assert_eq!(found, expected);
                assert_eq!($version::RngCore::next_u64(&mut then), Rng::next_u64(&mut now));
                assert_eq!($version::RngCore::next_u32(&mut then), Rng::next_u32(&mut now));
            }
            check::<Sfc32>();
            check::<Mulberry32>();
            assert_eq!(<Mulberry32 as $version::SeedableRng>::from_seed([9, 0, 0, 0]).state(), 9);
        }
    };
}

earlier_version_agrees!(rand_core_06_agrees, rand_core_06, "rand_core_06");
earlier_version_agrees!(rand_core_09_agrees, rand_core_09, "rand_core_09");

#[test]
fn generators_cross_threads_and_hash_by_state() {
    fn distinct<T: Send + Sync + std::hash::Hash + Eq>(values: [T; 3]) -> usize {
        std::collections::HashSet::from(values).len()
    }
    assert_eq!(distinct(["a", "b", "a"].map(Sfc32::from_text)), 2);
    assert_eq!(distinct([1, 2, 1].map(Mulberry32::new)), 2);
    assert_eq!(distinct([6, 8, 6].map(evenhand_prng::Picker::new)), 2);
}

#[cfg(feature = "serde")]
#[test]
fn saved_generators_load_from_every_format_with_a_field_after_them() {
    #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Saved {
        dice: Sfc32,
        calls: Mulberry32,
        after: u32,
    }
    let saved = Saved { dice: Sfc32::from_text("a"), calls: Mulberry32::new(u32::MAX), after: 7 };
    let loaded: [Saved; 6] = [
        serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap(),
        toml::from_str(&toml::to_string(&saved).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(&saved).unwrap()).unwrap(),
        bincode::deserialize(&bincode::serialize(&saved).unwrap()).unwrap(),
        rmp_serde::from_slice(&rmp_serde::to_vec(&saved).unwrap()).unwrap(),
        rmp_serde::from_slice(&rmp_serde::to_vec_named(&saved).unwrap()).unwrap(),
    ];
    assert_eq!(loaded.each_ref(), [&saved; 6]);
}
