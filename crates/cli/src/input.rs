//! Files and standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};
use evenhand_records::text;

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

/// The whole text of a file of at most `limit_mib` MiB.
pub fn read_to_string(path: &Path, limit_mib: usize) -> Result<String> {
    text::read_text(open_bytes(path)?, limit_mib).with_context(|| name(path))
}
