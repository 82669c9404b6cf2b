//! Exports of rolls and their audit.
