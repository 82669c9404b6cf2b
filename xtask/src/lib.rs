//! The examples in the manual. Those in Rust run as this crate's doctests.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/doctests.rs"));

/// The fenced blocks of one language in a page, each with the number of its first line.
pub fn code_blocks(page: &str, language: &str) -> Vec<(usize, String)> {
    let mut blocks = Vec::new();
    let mut events = Parser::new(page).into_offset_iter();
    while let Some((event, span)) = events.next() {
        if matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(tag))) if *tag == *language)
        {
            let code = events.by_ref().map_while(|(event, _)| match event {
                Event::Text(text) => Some(text.into_string()),
                _ => None,
            });
            blocks.push((page[..span.start].matches('\n').count() + 2, code.collect()));
        }
    }
    blocks
}
