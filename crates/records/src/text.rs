//! Tables and JSON as people save them, and output in which users' text stays text.

mod error;
mod json;
mod json_stream;
mod lines;
mod number;
mod quote;
mod sheet;
mod source;
mod table;

pub use evenhand_dice::printable;

pub use self::error::{ReadCause, ReadError};
pub use self::json::write_json;
pub(crate) use self::json::write_json_part;
pub use self::json_stream::JsonStream;
pub(crate) use self::json_stream::string_of;
pub use self::lines::{LineCounter, is_line_end, read_line, skip_line_ends};
pub use self::number::whole_number;
pub(crate) use self::quote::quoted_list;
pub use self::quote::{counted, listed, quoted, shortened};
pub use self::sheet::{MAX_COLUMNS, Row, Sheet, column_key};
pub use self::source::{Decoded, decoded, peek, read_text};
pub use self::table::{Destination, TableWriter, escape_cell, unescape_cell};

/// What may part the cells of a row.
pub(crate) const CELL_SEPARATORS: [char; 3] = [',', ';', '\t'];

const MIB: usize = 1 << 20;
