//! Stands in for the crate unicode-normalization, as far as evenhand-records uses it.
//!
//! That crate's tables would add a tenth to the package, and every JavaScript engine has its own.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../large/unicode.js")]
extern "C" {
    fn normalize(text: &str, form: &str) -> String;

    #[wasm_bindgen(js_name = isMark)]
    fn is_mark(character: u32) -> bool;
}

/// A text in a normal form.
pub trait UnicodeNormalization: AsRef<str> {
    /// Its characters, composed.
    fn nfc(&self) -> std::vec::IntoIter<char> {
        Vec::from_iter(normalize(self.as_ref(), "NFC").chars()).into_iter()
    }

    /// Its characters, decomposed.
    fn nfd(&self) -> std::vec::IntoIter<char> {
        Vec::from_iter(normalize(self.as_ref(), "NFD").chars()).into_iter()
    }
}

impl UnicodeNormalization for str {}

/// Whether a text is composed.
pub fn is_nfc(text: &str) -> bool {
    normalize(text, "NFC") == text
}

/// Properties of one character.
pub mod char {
    /// Whether it is an accent or another mark.
    pub fn is_combining_mark(character: char) -> bool {
        !character.is_ascii() && super::is_mark(character.into())
    }
}
