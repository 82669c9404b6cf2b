//! A bot that keeps its ledger in memory, so that a roll costs one signature however long the game.

use std::error::Error;

use evenhand_ledger::{Key, Ledger, Opening, Request, verify};
use zeroize::Zeroizing;

/// Stands for the bot's database. Each write must be durable before the bot goes on.
struct Store {
    ledger: String,
    key: Zeroizing<String>,
}

impl Store {
    fn append(&mut self, lines: &[String]) {
        self.ledger.extend(lines.iter().flat_map(|line| [line, "\n"]));
    }
}

struct Bot {
    ledger: Ledger,
    key: Key,
    store: Store,
}

impl Bot {
    /// The ledger is checked here, and never again while the bot runs.
    fn start(store: Store) -> Result<Self, Box<dyn Error>> {
        Ok(Self { ledger: Ledger::read(&store.ledger)?, key: Key::from_stored(&store.key)?, store })
    }

    /// The reply to a player's roll. The ask is stored first, then the key, and then the share.
    fn roll(&mut self, player: &str, notation: &str) -> Result<String, Box<dyn Error>> {
        let mut added = self.ledger.ask(player, [Request::roll(&notation.parse()?)], None)?;
        self.store.append(&added.lines);
        let shares = self.key.sign(&mut self.ledger, |stored| {
            self.store.key = Zeroizing::new(stored.to_owned());
            Ok::<_, Box<dyn Error>>(())
        })?;
        self.store.append(&shares.lines);
        added.extend(shares);

        let entries = added.asks.iter().filter_map(|&ask| self.ledger.entry(ask));
        let results: String = entries.map(|entry| format!("{entry}\n")).collect();
        Ok(results + &self.ledger.post(&added.lines))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut random = Zeroizing::new([0; 64]);
    getrandom::fill(&mut *random)?;
    let key = Key::from_random(&random)?;
    let opening =
        Opening { title: "Friday".into(), keepers: vec![key.keeper("Bot")?], beacon: false };
    let store = Store { ledger: Ledger::new(opening)?.text().to_owned(), key: key.to_stored() };

    let mut bot = Bot::start(store)?;
    println!("{}", bot.roll("Ana", "d20+5 # attack")?);
    println!("{}", bot.roll("Bo", "6#4d6dl1")?);
    println!("{}", verify(&bot.store.ledger, Some(bot.ledger.head()))?.summary);
    Ok(())
}
