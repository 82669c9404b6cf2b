//! The layout of generated files: whatever fits a line takes one, so a diff shows one call or die.

use crate::json::Node;

const WIDTH: usize = 100;

pub(crate) fn laid_out(root: Node<'_>) -> String {
    let mut text = String::new();
    write(&mut text, root, "\n");
    text + "\n"
}

pub(crate) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Each child of an array or object, after the text of its key.
fn children(node: Node<'_>) -> Vec<(String, Node<'_>)> {
    let fields = node.fields();
    let keyed = fields.iter().map(|(key, child)| (quoted(key) + ": ", child));
    node.items().into_iter().map(|item| (String::new(), item)).chain(keyed).collect()
}

fn brackets(node: Node<'_>) -> (char, char) {
    if node.is_array() { ('[', ']') } else { ('{', '}') }
}

fn on_one_line(node: Node<'_>) -> String {
    if node.is_scalar() {
        return visible(node.raw());
    }
    let (open, close) = brackets(node);
    let parts: Vec<_> = children(node).into_iter().map(|(key, v)| key + &on_one_line(v)).collect();
    format!("{open}{}{close}", parts.join(", "))
}

/// Escapes the characters that an editor would hide or change.
fn visible(json: &str) -> String {
    let is_hidden = |c: char| c != ' ' && (c.is_whitespace() || c.is_control() || c == '\u{FEFF}');
    let spell = |c| if is_hidden(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    json.chars().map(spell).collect()
}

fn fits(text: &str, addition: &str) -> bool {
    text.chars().rev().take_while(|&c| c != '\n').count() + addition.chars().count() < WIDTH - 1
}

fn write(text: &mut String, node: Node<'_>, new_line: &str) {
    let line = on_one_line(node);
    if node.is_scalar() || fits(text, &line) {
        return text.push_str(&line);
    }
    let (children, (open, close), inner) = (children(node), brackets(node), format!("{new_line} "));
    let shares_lines = node.is_array() && children.iter().all(|(_, child)| child.is_scalar());
    for (index, (key, child)) in children.into_iter().enumerate() {
        text.push(if index == 0 { open } else { ',' });
        let stays = shares_lines && index > 0 && fits(text, child.raw());
        text.push_str(if stays { " " } else { &inner });
        text.push_str(&key);
        write(text, child, &inner);
    }
    text.push_str(new_line);
    text.push(close);
}
