//! A place in the text, and the table that says what each character stands for.
//!
//! The text itself is never rewritten, so spans point at what was typed, and labels and the texts
//! of sides stay as they are.

use core::ops::Range;

use crate::error::Span;
use crate::text::is_space;
use crate::tree::Comparison;

/// A symbol is a lower-case ASCII character, or one of these.
pub(super) const END: u8 = 0;
pub(super) const SPACE: u8 = b' ';
pub(super) const AT_MOST: u8 = 0x80;
pub(super) const AT_LEAST: u8 = 0x81;
pub(super) const OTHER_THAN: u8 = 0x82;
pub(super) const UNKNOWN: u8 = 0xFF;

/// Larger numbers read as this one, which is past every limit.
const HUGE: i64 = 1 << 40;

const ASCII_SYMBOLS: [u8; 128] = {
    let mut symbols = [UNKNOWN; 128];
    let mut byte = 1u8;
    while byte < 128 {
        symbols[byte as usize] =
            if is_space(byte as char) { SPACE } else { byte.to_ascii_lowercase() };
        byte += 1;
    }
    symbols
};

/// An explicit table rather than NFKC, which would read `2d6²` as `2d62`.
fn wide_symbol(c: char, strict: bool) -> u8 {
    match c {
        c if is_space(c) => SPACE,
        '×' => b'*',
        _ if strict => UNKNOWN,
        // The full-width forms of ASCII.
        '\u{FF01}'..='\u{FF5E}' => ASCII_SYMBOLS[c as usize - 0xFEE0],
        // Hyphens and dashes, the minus sign, their small and heavy forms, and what a Japanese
        // keyboard's minus key types.
        '\u{2010}'..='\u{2015}' | '−' | '\u{FE58}' | '\u{FE63}' | '➖' | 'ー' => b'-',
        '\u{FE62}' | '➕' => b'+',
        '✕' | '✖' | '⨯' | '∗' => b'*',
        '÷' | '∕' | '➗' => b'/',
        '≤' | '≦' => AT_MOST,
        '≥' | '≧' => AT_LEAST,
        '≠' => OTHER_THAN,
        // What pasting brings along unseen: the zero-width space, the marks of direction, the word
        // joiner, and the selector that makes an emoji of a sign.
        '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}' | '\u{FE0F}' => SPACE,
        _ => UNKNOWN,
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    /// The text from its very start, up to the end of what is being read.
    text: &'a str,
    at: u32,
    symbol: u8,
    /// The bytes of the character here.
    width: u8,
    is_strict: bool,
}

impl<'a> Cursor<'a> {
    /// A cursor over part of a text whose length has been checked.
    pub fn over(text: &'a str, range: Range<usize>, is_strict: bool) -> Self {
        Self { text: &text[..range.end], at: 0, symbol: END, width: 0, is_strict }
            .moved_to(range.start)
    }

    /// A cursor over a piece of the text, in the same notation.
    pub fn over_piece(self, piece: &str) -> Cursor<'_> {
        Cursor::over(piece, 0..piece.len(), self.is_strict)
    }

    /// The same place, in a text that ends earlier.
    pub fn ending_at(self, end: usize) -> Self {
        Self::over(self.text, self.at()..end, self.is_strict)
    }

    #[inline]
    pub fn moved_to(self, at: usize) -> Self {
        let (symbol, width) = match self.text.as_bytes().get(at) {
            Some(&byte @ ..0x80) => (ASCII_SYMBOLS[usize::from(byte)], 1),
            Some(_) => read_wide(self.text, at, self.is_strict),
            None => (END, 0),
        };
        Self { at: at as u32, symbol, width, ..self }
    }

    pub fn symbol(self) -> u8 {
        self.symbol
    }

    pub fn at(self) -> usize {
        self.at as usize
    }

    pub fn end(self) -> usize {
        self.text.len()
    }

    pub fn is_strict(self) -> bool {
        self.is_strict
    }

    /// Whether the character here is not ASCII.
    pub fn is_wide(self) -> bool {
        self.width > 1
    }

    pub fn rest(self) -> &'a str {
        self.text.get(self.at()..).unwrap_or_default()
    }

    pub fn rest_span(self) -> Span {
        Span::new(self.at(), self.end())
    }

    pub fn span_from(self, start: usize) -> Span {
        Span::new(start, self.at())
    }

    /// The character before this place.
    pub fn previous(&self) -> Option<Self> {
        let (at, _) = self.text.get(..self.at())?.char_indices().next_back()?;
        Some(self.moved_to(at))
    }

    pub fn next(self) -> Self {
        self.moved_to(self.at() + usize::from(self.width))
    }

    pub fn advance(&mut self) {
        *self = self.next();
    }

    pub fn past_spaces(mut self) -> Self {
        self.skip_spaces();
        self
    }

    pub fn skip_spaces(&mut self) {
        while self.symbol == SPACE {
            self.advance();
        }
    }

    /// Takes a symbol that stands right here.
    pub fn take_adjacent(&mut self, symbol: u8) -> bool {
        let is_here = self.symbol() == symbol;
        if is_here {
            self.advance();
        }
        is_here
    }

    /// Reads something after any spaces. If it is not there, the cursor stays where it was.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = self.past_spaces();
        let value = read(&mut ahead)?;
        *self = ahead;
        Some(value)
    }

    /// Takes a token, after any spaces.
    pub fn take(&mut self, token: &str) -> bool {
        self.attempt(|ahead| token.bytes().all(|symbol| ahead.take_adjacent(symbol)).then_some(()))
            .is_some()
    }

    /// Takes a token that no letter follows, after any spaces.
    pub fn take_word(&mut self, word: &str) -> bool {
        let is_whole = |ahead: &mut Self| ahead.take(word) && !ahead.symbol.is_ascii_lowercase();
        self.attempt(|ahead| is_whole(ahead).then_some(())).is_some()
    }

    /// Takes one of the six comparisons, after any spaces.
    #[inline]
    pub fn comparison(&mut self) -> Option<Comparison> {
        self.attempt(|ahead| {
            let first = ahead.symbol;
            ahead.advance();
            Some(match first {
                b'<' if ahead.take_adjacent(b'=') => Comparison::AtMost,
                b'<' if ahead.take_adjacent(b'>') => Comparison::NotEqual,
                b'>' if ahead.take_adjacent(b'=') => Comparison::AtLeast,
                b'<' => Comparison::Less,
                b'>' => Comparison::Greater,
                b'=' => Comparison::Equal,
                AT_MOST => Comparison::AtMost,
                AT_LEAST => Comparison::AtLeast,
                OTHER_THAN => Comparison::NotEqual,
                _ => return None,
            })
        })
    }

    /// Takes a comparison in a place where `!=` cannot be an explosion, and so means `<>`.
    pub fn any_comparison(&mut self) -> Option<Comparison> {
        self.comparison().or_else(|| self.take("!=").then_some(Comparison::NotEqual))
    }

    /// Takes a number, after any spaces. A space ends it.
    #[inline]
    pub fn number(&mut self) -> Option<i64> {
        let (mut ahead, mut number) = (self.past_spaces(), 0);
        let b'0'..=b'9' = ahead.symbol else { return None };
        while let digit @ b'0'..=b'9' = ahead.symbol {
            number = HUGE.min(number * 10 + i64::from(digit - b'0'));
            ahead.advance();
        }
        *self = ahead;
        Some(number)
    }

    pub fn is_blank(&self) -> bool {
        self.past_spaces().symbol() == END
    }

    /// Takes the `[` or `{` here with everything up to its first closer, and gives what they enclose.
    pub fn enclosed(&mut self) -> Option<&'a str> {
        let [closer, wide_closer] = if self.symbol() == b'[' { [']', '］'] } else { ['}', '｝'] };
        // Between ASCII square brackets a full-width one is the user's text, as it is for strict.
        let ends_wide = !self.is_strict() && (self.is_wide() || closer == '}');
        let inside = self.next();
        let length = inside.rest().find(|c| c == closer || (ends_wide && c == wide_closer))?;
        *self = self.moved_to(inside.at() + length).next();
        Some(&inside.rest()[..length])
    }

    /// If `opener` comes next after any spaces, takes it with its closer, and gives what they enclose.
    pub fn take_enclosed(&mut self, opener: u8) -> Option<&'a str> {
        self.attempt(|ahead| (ahead.symbol() == opener).then(|| ahead.enclosed())?)
    }
}

#[cold]
fn read_wide(text: &str, at: usize, strict: bool) -> (u8, u8) {
    text[at..].chars().next().map_or((END, 0), |c| (wide_symbol(c, strict), c.len_utf8() as u8))
}
