//! Finding the parts of JSON that serde_json has already found valid.
//!
//! Asking serde_json to open each level would validate every byte again, once for each level above it.

use std::borrow::Cow;

use super::{MAX_ITEMS, Node, shortened};

const MAX_DEPTH: usize = 16;

/// The strings, scalars and punctuation marks that are left in valid JSON.
pub(super) struct Tokens<'a>(pub &'a str);

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let text = self.0.trim_ascii_start();
        let bytes = text.as_bytes();
        let length = match bytes.first()? {
            b'{' | b'}' | b'[' | b']' | b',' | b':' => 1,
            b'"' => {
                let mut place = 1;
                while bytes[place] != b'"' {
                    place += if bytes[place] == b'\\' { 2 } else { 1 };
                }
                place + 1
            }
            _ => {
                let ends_scalar = |byte: &u8| matches!(byte, b',' | b']' | b'}' | ..=b' ');
                bytes.iter().position(ends_scalar).unwrap_or(bytes.len())
            }
        };
        let token;
        (token, self.0) = text.split_at(length);
        Some(token)
    }
}

impl<'a> Tokens<'a> {
    /// The text of the next whole value, after any comma or colon.
    pub fn next_value(&mut self) -> Option<&'a str> {
        let (mut text, mut depth) = (self.0, 0);
        loop {
            match self.next()? {
                "," | ":" if depth == 0 => {
                    text = self.0;
                    continue;
                }
                "{" | "[" => depth += 1,
                "}" | "]" => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                return Some(text[..text.len() - self.0.len()].trim_ascii_start());
            }
        }
    }
}

/// An array or an object whose end is still to come.
struct Open<'a> {
    bracket: Node<'a>,
    commas: usize,
    /// Each key, with the start of its value.
    keys: Vec<(Cow<'a, str>, Node<'a>)>,
}

/// Refuses JSON that repeats a key or is past a limit, with the place and the reason.
pub(super) fn check_shape(text: &str) -> Result<(), (Node<'_>, String)> {
    let (mut open, mut previous) = (Vec::<Open<'_>>::new(), "");
    let mut tokens = Tokens(text);
    while let Some(token) = tokens.next() {
        let depth = open.len();
        match (token, open.last_mut()) {
            ("}" | "]", Some(Open { keys, .. })) => {
                keys.sort_by(|a, b| a.0.cmp(&b.0));
                if let Some([_, (key, value)]) = keys.array_windows().find(|[a, b]| a.0 == b.0) {
                    let key = shortened(key, 80);
                    return Err((*value, format!("the key {key:?} is in this object twice")));
                }
                open.pop();
            }
            _ if depth > MAX_DEPTH => {
                let reason = format!("this is nested past the limit of {MAX_DEPTH} levels");
                return Err((Node(token), reason));
            }
            ("{" | "[", _) => open.push(Open { bracket: Node(token), commas: 0, keys: Vec::new() }),
            (",", Some(Open { bracket, commas, .. })) => {
                *commas += 1;
                if *commas == MAX_ITEMS {
                    let reason = format!("this has more than the limit of {MAX_ITEMS} items");
                    return Err((*bracket, reason));
                }
            }
            (":", Some(Open { keys, .. })) => {
                keys.extend(Node(previous).string().zip(Some(Node(tokens.0.trim_ascii_start()))));
            }
            _ => {}
        }
        previous = token;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    fn rebuilt(node: Node<'_>) -> Value {
        if node.is_object() {
            node.fields().iter().map(|(key, value)| (key, rebuilt(value))).collect()
        } else if node.is_array() {
            node.items().into_iter().map(rebuilt).collect()
        } else {
            serde_json::from_str(node.raw()).unwrap()
        }
    }

    #[test]
    fn the_parts_are_those_that_serde_json_finds() {
        for text in [
            "-1.5e3",
            "[ ]",
            "[[],{},[1,true ,null\r\n],\t\"\"]",
            r#" { "a\"]" : "}\\" , "\u00e9 🎲":{"":[",",":",0]} , "\\\"":false} "#,
        ] {
            let expected: Value = serde_json::from_str(text).unwrap();
            assert_eq!(rebuilt(Node::parse(text).unwrap()), expected, "{text}");
        }
    }

    #[test]
    fn a_list_may_have_as_many_items_as_the_limit() {
        let list = |items: usize| format!("[{}0]", "0,".repeat(items - 1));
        assert!(check_shape(&list(MAX_ITEMS)).is_ok());
        assert!(check_shape(&list(MAX_ITEMS + 1)).is_err());
    }
}
