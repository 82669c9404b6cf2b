//! Files and standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};
pub use evenhand_records::text::{
    self as json_stream, self as lines, self as sheet, peek, whole_number,
};
use evenhand_records::text::{self, Decoded};

pub type Text = Decoded<Box<dyn Read>>;

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// How messages name a file.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// The bytes of a file, or of standard input for `-`.
pub fn open_bytes(path: &Path) -> Result<Box<dyn Read>> {
    if is_stdin(path) {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot open {}", name(path)))?))
}

/// The same as UTF-8.
pub fn open(path: &Path) -> Result<Text> {
    open_bytes(path).map(text::decoded)
}

/// The whole text of a file of at most `limit_mib` MiB.
pub fn read_to_string(path: &Path, limit_mib: u64) -> Result<String> {
    text::read_text(open_bytes(path)?, limit_mib as usize).with_context(|| name(path))
}
