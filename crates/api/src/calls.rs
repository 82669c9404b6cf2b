//! Where a stretch of calls starts.

use evenhand_caller::{Game, Session};

use crate::{ErrorKind, Result};

/// The game of a session, where its next call is call `from`.
pub fn game_before<P: Ord + Clone>(session: Session<P>, from: u64) -> Result<Game<P>> {
    let made = from.checked_sub(1);
    let made = made.ok_or_else(|| ErrorKind::Argument.because("the first call is number 1"))?;
    let mut game = Game::new(session);
    game.seek(made)?;
    Ok(game)
}

#[cfg(test)]
mod tests {
    use evenhand_caller::Format;

    use super::*;

    #[test]
    fn the_next_call_is_the_one_asked_for() {
        let session = Session::new(vec!['A', 'B', 'C', 'D'], Format::Relay, 0).unwrap();
        assert_eq!(game_before(session.clone(), 4).unwrap().next_call().unwrap().index(), 4);
        assert_eq!(game_before(session, 0).unwrap_err().kind, ErrorKind::Argument);
    }
}
