//! Refusing a workbook or a picture as what it is, since advice about encodings cannot help there.

use std::io::{self, Read};

use infer::MatcherType;

use super::{ReadCause, ReadError};

/// A file that is not text shows it within this many bytes.
const SIGNATURE_BYTES: usize = 512;

/// Enough of an archive to tell a workbook from any other.
const HEAD_BYTES: u64 = 1 << 14;

/// A source that fails near its start if it is a file of a known sort that is not plain text.
#[derive(Debug)]
pub struct OnlyText<R> {
    source: R,
    head: Vec<u8>,
}

impl<R> OnlyText<R> {
    pub(super) fn new(source: R) -> Self {
        Self { source, head: Vec::new() }
    }
}

impl<R: Read> Read for OnlyText<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        if self.head.len() < SIGNATURE_BYTES {
            self.head.extend(buffer[..length].iter().take(SIGNATURE_BYTES));
            if let Some(sort) = sort_of(&self.head) {
                self.head.extend(buffer[..length].iter().skip(SIGNATURE_BYTES));
                self.source.by_ref().take(HEAD_BYTES).read_to_end(&mut self.head)?;
                let cause = ReadCause::NotText(sort_of(&self.head).unwrap_or(sort));
                return Err(io::Error::other(ReadError::from(cause)));
            }
        }
        Ok(length)
    }
}

fn sort_of(head: &[u8]) -> Option<FileSort> {
    let found = infer::get(head)?;
    // Some signatures are plain letters, and a list that starts with `BMW` is no picture.
    let is_binary = head.iter().any(|&byte| byte < b'\t');
    Some(match (found.matcher_type(), found.extension()) {
        (_, "pdf" | "rtf") => FileSort::Document,
        _ if !is_binary => return None,
        (_, "xlsx" | "ods") => FileSort::Workbook,
        (_, "docx" | "odt" | "pptx" | "odp") => FileSort::Document,
        // Office's older files all start alike, and its newer ones are zipped.
        (MatcherType::Doc, _) | (_, "zip" | "msi") => FileSort::WorkbookOrArchive,
        (MatcherType::Image, _) => FileSort::Picture,
        (_, extension) => FileSort::Other(extension),
    })
}

/// A sort of file that is not plain text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileSort {
    /// A spreadsheet's own file.
    #[error("this is a workbook, not text; open it, and save the sheet as CSV UTF-8")]
    Workbook,
    /// A zip archive, or a file of Office's whose start does not tell which it is.
    #[error(
        "this is a workbook, an Office document or a zip archive, not text; open it, and save what \
         you need as CSV UTF-8"
    )]
    WorkbookOrArchive,
    /// A PDF, or a word processor's own file.
    #[error(
        "this is a PDF or a formatted document, not plain text; copy its text into a text file"
    )]
    Document,
    /// A photo or a screenshot.
    #[error("this is a picture, not text; type what it shows, or export that as CSV")]
    Picture,
    /// Another, with its usual extension.
    #[error("this is a .{0} file, not text; export what it holds as CSV")]
    Other(&'static str),
}
