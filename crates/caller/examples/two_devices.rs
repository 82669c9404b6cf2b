//! Two devices in one circle. The second joins late, after a roster change, and is told only the
//! session and how many calls have been made.
//!
//! `cargo run -p evenhand-caller --features serde --example two_devices`

use std::error::Error;

use evenhand_caller::{Format, Game, Session};

fn roster(names: &str) -> Vec<String> {
    names.split(' ').map(String::from).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut host = Game::new(Session::new(roster("Ana Bo Cy Di"), Format::Relay, 7)?);
    for _ in 0..10 {
        host.next_call();
    }
    host.set_players(roster("Ana Bo Cy Di Ed"))?;
    for _ in 0..7 {
        host.next_call();
    }

    let message = serde_json::to_string(&(host.session(), host.index()))?;
    println!("host to guest: {message}");

    let (session, index): (Session<String>, u64) = serde_json::from_str(&message)?;
    let mut guest = Game::new(session);
    guest.seek(index)?;

    for _ in 0..5 {
        let call = guest.next_call().ok_or("five players are enough")?;
        assert_eq!(Some(call), host.next_call());
        let caller = call.caller().ok_or("a relay has a caller")?;
        println!("on both, call {}: {caller} calls {}", call.index(), call.receiver());
    }
    Ok(())
}
