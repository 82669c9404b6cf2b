//! The module behind `evenhand`: dice and calls. Everything here counts against a limit of size.

mod bag;
mod circle;
mod dice;
mod stream;
mod text;
