//! JSON output.

pub use evenhand_records::text::write_json as write_document;
