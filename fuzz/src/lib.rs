//! What the fuzz targets share.

pub mod calls;
pub mod check;
