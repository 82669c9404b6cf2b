//! Rosters, sessions, logs of calls and their audit.
