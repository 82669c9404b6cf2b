//! Seeded dice.
#![no_std]
