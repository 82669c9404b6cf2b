//! Counting the lines and the bytes that serde_json reads. It takes one byte at a time, so the
//! count is exact.

use std::cell::Cell;
use std::fmt::Display;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use serde_json::value::RawValue;

use crate::text::{Json, MIB, ReadCause, ReadError};

/// How many more bytes may be read, and the limit to name when they run out.
#[derive(Clone, Copy)]
pub struct Room {
    bytes: usize,
    limit_mib: usize,
    cause: fn(usize) -> ReadCause,
}

impl Room {
    pub fn for_file(limit_mib: usize) -> Self {
        Self { bytes: limit_mib.saturating_mul(MIB), limit_mib, cause: ReadCause::FileTooLarge }
    }

    pub fn for_row(limit_mib: usize) -> Self {
        Self { cause: ReadCause::ValueTooLong, ..Self::for_file(limit_mib) }
    }
}

pub struct Meter {
    line_ends: Cell<u64>,
    last_byte: Cell<u8>,
    room: Cell<Room>,
    /// Why no more bytes were given, which a visitor cannot learn from serde's error.
    stop: Cell<Option<ReadError>>,
}

impl Meter {
    pub fn new() -> Self {
        let (line_ends, last_byte, stop) = Default::default();
        Self { line_ends, last_byte, room: Cell::new(Room::for_file(0)), stop }
    }

    pub fn over<'a, 's>(&'a self, source: &'a mut Source<'s>) -> Metered<'a, 's> {
        Metered { meter: self, source }
    }

    pub fn replace_room(&self, room: Room) -> Room {
        self.room.replace(room)
    }

    #[inline]
    pub fn pass(&self, byte: u8) {
        self.line_ends.update(|ends| ends + u64::from(byte == b'\n'));
        self.last_byte.set(byte);
    }

    /// The line of the last byte that was read.
    pub fn line(&self) -> u64 {
        self.next_line() - u64::from(self.last_byte.get() == b'\n')
    }

    pub fn next_line(&self) -> u64 {
        self.line_ends.get() + 1
    }

    /// The value that ends here, with the line on which it starts.
    pub fn just_read(&self, value: Box<RawValue>) -> Json {
        Json::ending_on(self.line(), value)
    }

    /// The fault behind an error that serde_json has just given.
    pub fn explain(&self, error: &dyn Display) -> ReadError {
        self.stop.take().unwrap_or_else(|| ReadCause::of_json(error).on_line(self.line()))
    }
}

type Source<'s> = BufReader<Box<dyn Read + 's>>;

/// A source inside a document, where its end is a fault.
pub struct Metered<'a, 's> {
    meter: &'a Meter,
    source: &'a mut Source<'s>,
}

impl Metered<'_, '_> {
    /// Makes sure that there is a byte to give, or says why there is none.
    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        let (meter, room) = (self.meter, self.meter.room.get());
        let fault = match self.source.fill_buf() {
            Ok([]) => ReadCause::CutShort.on_line(meter.line()),
            Ok(_) if room.bytes > 0 => return Ok(()),
            Ok(_) => (room.cause)(room.limit_mib).on_line(meter.line()),
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            Err(error) => error.into(),
        };
        meter.stop.set(Some(fault));
        Err(ErrorKind::Other.into())
    }
}

impl Read for Metered<'_, '_> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.source.buffer().is_empty() || self.meter.room.get().bytes == 0 {
            self.refill()?;
        }
        let byte = self.source.buffer()[0];
        self.source.consume(1);
        self.meter.room.update(|room| Room { bytes: room.bytes - 1, ..room });
        self.meter.pass(byte);
        buffer[0] = byte;
        Ok(1)
    }
}
