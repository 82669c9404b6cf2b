//! What a writer writes, as a text.

use std::io;

/// The text that `write` gives, unless it refuses what it is to write.
pub(crate) fn try_written(
    write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
) -> io::Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(String::from_utf8(bytes).expect("files are written in UTF-8"))
}

/// The text of a `write` that fails only if its writer does.
///
/// # Panics
///
/// If it fails all the same, or writes anything but UTF-8.
pub fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> String {
    try_written(write).expect("memory takes any bytes")
}
