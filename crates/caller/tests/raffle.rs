//! Raffles and teams, held to the rule as it is written.

use evenhand_caller::{MAX_TICKETS, Raffle, RaffleError, Teams};
use evenhand_prng::{Picker, Sfc32};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Adds up the tickets of everyone who is left, for every prize.
fn plain_winners(tickets: &[u64], prizes: usize, rng: &mut Sfc32) -> Vec<usize> {
    let mut left: Vec<_> = (0..tickets.len()).collect();
    let draw = |_| {
        let total = left.iter().map(|&place| tickets[place]).sum();
        let pick = u64::from(Picker::new(total).unwrap().pick(rng));
        let mut sum = 0;
        let winner = left.iter().position(|&place| {
            sum += tickets[place];
            sum > pick
        });
        left.remove(winner.unwrap())
    };
    (0..prizes).map(draw).collect()
}

#[track_caller]
fn check(tickets: &[u64], prizes: usize, seed: &str) {
    let places: Vec<_> = (0..tickets.len()).collect();
    let (mut rng, mut plain_rng) = (Sfc32::from_text(seed), Sfc32::from_text(seed));
    let winners = Raffle::new(&places, Some(tickets)).unwrap().winners(prizes as u64, &mut rng);
    let winners: Vec<_> = winners.unwrap().into_iter().copied().collect();
    assert_eq!(winners, plain_winners(tickets, prizes, &mut plain_rng));
    assert_eq!(rng, plain_rng);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(25), cases: 128, ..Config::default() })]

    // With few tickets a pick often falls on the border between two names. With many, words are
    // often rejected.
    #[test]
    fn winners_are_those_of_the_plain_method(
        tickets in prop_oneof![vec(1..4_u64, 1..300), vec(1..MAX_TICKETS / 300, 1..300)],
        prizes: prop::sample::Index,
        seed: u32,
    ) {
        check(&tickets, prizes.index(tickets.len()) + 1, &seed.to_string());
    }

    #[test]
    fn teams_are_dealt_in_turn(people in 1..60_usize, size in 1..70_usize, seed: u32) {
        let (places, seed) = (Vec::from_iter(0..people), seed.to_string());
        let draw = |teams: Teams| teams.draw(&places, &mut Sfc32::from_text(&seed)).unwrap();
        let teams = draw(Teams::Size(size as u64));
        let count = (1..).find(|count| count * size >= people).unwrap();
        prop_assert_eq!(&teams, &draw(Teams::Count(count as u64)));
        let order = plain_winners(&vec![1; people], people, &mut Sfc32::from_text(&seed));
        let dealt = (0..count).map(|team| Vec::from_iter(order[team..].iter().step_by(count)));
        prop_assert_eq!(teams, dealt.collect::<Vec<_>>());
    }
}

#[test]
fn the_limit_of_tickets_can_be_reached() {
    for seed in ["a", "b", "c"] {
        check(&[MAX_TICKETS], 1, seed);
        check(&[1, MAX_TICKETS - 2, 1], 3, seed);
        check(&[MAX_TICKETS / 1024; 1024], 1024, seed);
    }
}

#[test]
fn what_cannot_be_drawn_is_refused_before_any_pick() {
    use RaffleError::*;
    let (names, mut rng) = (["Cy", "Di"], Sfc32::from_text("fair"));
    for (tickets, prizes, error) in [
        (&[1][..], 1, Unmatched { names: 2, numbers: 1 }),
        (&[1, 0], 1, NoTicket { place: 1 }),
        (&[MAX_TICKETS, 1], 1, TooManyTickets),
        (&[u64::MAX, 2], 1, TooManyTickets),
        (&[1, 1], 0, NoPrize),
        (&[5, 5], 3, TooManyPrizes { prizes: 3, names: 2 }),
    ] {
        let raffle = Raffle::new(&names, Some(tickets));
        assert_eq!(raffle.and_then(|raffle| raffle.winners(prizes, &mut rng)), Err(error));
    }
    for (teams, error) in [
        (Teams::Count(0), NoTeam),
        (Teams::Size(0), EmptyTeams),
        (Teams::Count(u64::MAX), TooManyTeams { teams: u64::MAX, names: 2 }),
    ] {
        assert_eq!(teams.draw(&names, &mut rng), Err(error));
    }
    assert_eq!(Raffle::new(&names[..0], None), Err(Nobody));
    assert_eq!(Teams::Size(2).draw(&names[..0], &mut rng), Err(Nobody));
    assert_eq!(rng, Sfc32::from_text("fair"));
}
