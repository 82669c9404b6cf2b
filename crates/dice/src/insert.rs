//! A result that was reached outside the notation, such as a play of a table.

use alloc::string::String;
use alloc::vec::Vec;

use crate::roll::Roll;

/// A result in words, with the rolls that decided it. It fills a [blank](crate::Message::blanks) of a
/// message, or is written as [Markdown](Self::markdown) by itself.
///
/// ```
/// use evenhand_dice::Insert;
///
/// let workings = vec!["Weather: 1d6 = 5".into()];
/// let insert = Insert { text: "Rain".into(), workings, rolls: Vec::new() };
/// assert_eq!(insert.markdown(2000), "**Rain**\nWeather: 1d6 = 5");
/// assert_eq!(insert.markdown(8), "**Rain**");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Insert {
    /// The result.
    pub text: String,
    /// Lines that show how the dice fell.
    pub workings: Vec<String>,
    /// All that it took from the stream, in the order thrown.
    pub rolls: Vec<Roll>,
}
