//! CSV on standard output.

use std::io;

use evenhand_records::text;
pub use evenhand_records::text::unescape_cell;

use crate::output::Output;

pub struct TableWriter;

impl TableWriter {
    #[expect(clippy::new_ret_no_self, reason = "the library's writer does the work")]
    pub fn new<'a>(
        out: &'a mut Output,
        header: &[&str],
    ) -> io::Result<text::TableWriter<&'a mut Output>> {
        let destination = out.destination();
        text::TableWriter::new(out, header, destination)
    }
}
