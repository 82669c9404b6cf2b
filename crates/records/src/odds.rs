//! Answers to questions about odds.
