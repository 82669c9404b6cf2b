//! The module behind `evenhand`: dice and calls. Everything here counts against a limit of size.

mod circle;
mod dice;
mod rolling;
mod stream;
