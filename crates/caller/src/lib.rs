//! The caller sequence.
#![no_std]
