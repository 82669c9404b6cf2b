//! From a file's bytes to UTF-8.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use super::{MIB, OnlyText, ReadCause, ReadError, WithoutKeys};

const BUFFER_BYTES: usize = 1 << 16;

/// A source that [`decoded`] reads.
pub type Decoded<R> = BufReader<WithoutKeys<OnlyText<decoder::Decoder<R>>>>;

/// Drops a byte-order mark, and turns UTF-16 that has one into UTF-8. All other bytes pass
/// unchecked, so that a fault in them can be given with its line. It fails at a ledger's key, a
/// workbook or a picture, and every reader in this crate reads through it.
///
/// On `wasm32-unknown-unknown` the host must have done this, with `TextDecoder`.
pub fn decoded<R: Read>(source: R) -> Decoded<R> {
    BufReader::with_capacity(BUFFER_BYTES, WithoutKeys::new(OnlyText::new(decoder::new(source))))
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
mod decoder {
    use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

    pub type Decoder<R> = DecodeReaderBytes<R, Vec<u8>>;

    pub fn new<R: std::io::Read>(source: R) -> Decoder<R> {
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
    }
}

/// A browser has a decoder already, and encoding_rs would add 150 kB of tables to each download.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod decoder {
    pub use std::convert::identity as new;

    pub type Decoder<R> = R;
}

/// The first byte that is not white space, which tells JSON from CSV, and the whole source again.
///
/// # Errors
///
/// Those of the source.
pub fn peek(mut source: impl BufRead) -> io::Result<(Option<u8>, impl BufRead)> {
    let mut spaces = Vec::new();
    let first = loop {
        match source.fill_buf()?.first().copied() {
            Some(byte) if byte.is_ascii_whitespace() && spaces.len() < BUFFER_BYTES => {
                spaces.push(byte);
            }
            first => break first,
        }
        source.consume(1);
    };
    Ok((first, Cursor::new(spaces).chain(source)))
}

/// The whole text of a source, in the encodings that [`decoded`] reads. It lets a ledger's key
/// through, since key files are read with it, and a ledger refuses a key by itself.
///
/// # Errors
///
/// If the source fails, is longer than `limit_mib` MiB, or is not text.
pub fn read_text(source: impl Read, limit_mib: usize) -> Result<String, ReadError> {
    whole_text(OnlyText::new(decoder::new(source)), limit_mib)
}

/// The whole text of a source that has been [`decoded`].
///
/// # Errors
///
/// As for [`read_text`].
pub fn whole_text(source: impl Read, limit_mib: usize) -> Result<String, ReadError> {
    let (limit, mut bytes) = (limit_mib * MIB, Vec::new());
    if source.take(limit as u64 + 1).read_to_end(&mut bytes)? > limit {
        return Err(ReadCause::FileTooLarge(limit_mib).into());
    }
    String::from_utf8(bytes).map_err(|error| {
        let mut lines = super::LineCounter::default();
        lines.count(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
        ReadCause::NotUtf8.on_line(lines.line())
    })
}
