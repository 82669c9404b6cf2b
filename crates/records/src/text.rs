//! Tables and JSON as people save them, and output in which users' text stays text.

mod error;
mod json;
mod json_file;
mod json_output;
mod left_out;
mod lines;
mod not_text;
mod number;
mod placed;
mod quote;
mod secret;
mod sheet;
mod source;
mod table;
mod title;

pub use evenhand_dice::printable;

pub use self::error::{ReadCause, ReadError};
pub use self::json::Json;
pub(crate) use self::json::{Collage, Object, Text};
pub use self::json_file::{Field, JsonFile};
pub use self::json_output::write_json;
pub(crate) use self::json_output::{Streamed, streamed, write_json_part, written_bytes};
pub use self::left_out::{BadLines, LeftOut, LineSet, Reason};
pub use self::lines::{LineCounter, is_line_end, read_line, skip_line_ends};
pub use self::not_text::{FileSort, OnlyText};
pub(crate) use self::number::count_in;
pub use self::number::whole_number;
pub use self::placed::{Place, Placed};
pub(crate) use self::quote::quoted_list;
pub use self::quote::{counted, listed, quoted, shortened};
pub use self::secret::WithoutKeys;
pub(crate) use self::secret::refuse_key;
pub use self::sheet::{MAX_COLUMNS, Row, Sheet, all_rows, column_key};
pub use self::source::{Decoded, decoded, peek, read_text, whole_text};
pub use self::table::{Destination, TableWriter, escape_cell, unescape_cell};
pub(crate) use self::title::{Cell, is_title};

/// What may part the cells of a row.
pub(crate) const CELL_SEPARATORS: [char; 3] = [',', ';', '\t'];

const MIB: usize = 1 << 20;
