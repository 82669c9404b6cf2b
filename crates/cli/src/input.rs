//! Files and standard input, as UTF-8.

pub mod json_stream;
pub mod lines;
mod number;
pub mod sheet;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

pub use self::number::whole_number;

pub type Text = BufReader<DecodeReaderBytes<Box<dyn Read>, Vec<u8>>>;

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// How messages name a file.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// Opens a file, or standard input for `-`. A byte-order mark is dropped, and UTF-16 that has one
/// becomes UTF-8. All other bytes pass unchecked.
pub fn open(path: &Path) -> Result<Text> {
    let source: Box<dyn Read> = if is_stdin(path) {
        Box::new(io::stdin().lock())
    } else {
        Box::new(File::open(path).with_context(|| format!("cannot open {}", name(path)))?)
    };
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    Ok(BufReader::with_capacity(1 << 16, text))
}

/// The first byte that is not white space, which tells JSON from CSV, and the whole source again.
pub fn peek(mut source: impl BufRead) -> io::Result<(Option<u8>, impl BufRead)> {
    let mut spaces = Vec::new();
    let first = loop {
        match source.fill_buf()?.first().copied() {
            Some(byte) if byte.is_ascii_whitespace() && spaces.len() < 1 << 16 => spaces.push(byte),
            first => break first,
        }
        source.consume(1);
    };
    Ok((first, Cursor::new(spaces).chain(source)))
}

/// The whole text of a file of at most `limit_mib` MiB.
pub fn read_to_string(path: &Path, limit_mib: u64) -> Result<String> {
    let limit = limit_mib << 20;
    let mut bytes = Vec::new();
    let read = open(path)?.take(limit + 1).read_to_end(&mut bytes);
    let size = read.with_context(|| format!("cannot read {}", name(path)))?;
    ensure!(size as u64 <= limit, "{} is larger than the limit of {limit_mib} MiB", name(path));
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
        anyhow!("{}, line {line}: this is not UTF-8; save the file as UTF-8", name(path))
    })
}
