//! Saving a game in the middle of a round, and going on from the saved text.
//!
//! `cargo run -p evenhand-caller --features serde --example saved_circle`

use std::error::Error;

use evenhand_caller::{Circle, Format};

fn main() -> Result<(), Box<dyn Error>> {
    let players = ["Ana", "Bo", "Cy", "Di"].map(String::from);
    let mut circle = Circle::new(players.to_vec(), Format::Relay, 7)?;
    circle.seek(13)?;

    let saved = serde_json::to_string(&circle)?;
    println!("saved: {saved}");

    let mut resumed: Circle<String> = serde_json::from_str(&saved)?;
    for _ in 0..5 {
        let call = resumed.next_call().ok_or("four players are enough")?;
        assert_eq!(Some(call), circle.next_call());
        println!("call {} goes to {}", call.index(), call.receiver());
    }

    let damaged = saved.replacen("Bo", "Ana", 1);
    let refusal = serde_json::from_str::<Circle<String>>(&damaged).expect_err("Ana is there twice");
    println!("refused: {refusal}");
    Ok(())
}
