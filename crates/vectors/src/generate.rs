//! Our chosen inputs to our vector files. The inputs have the shape of the files, less the results.

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use crate::Bug;
use crate::budget::Budget;
use crate::cases::Job;
use crate::find::{Entry, contents};
use crate::json::Node;
use crate::layout::{laid_out, quoted};
use crate::port::Port;

const INPUTS: [(&str, &str); 3] = [
    ("dice.json", include_str!("../inputs/dice.json")),
    ("everyday.json", include_str!("../inputs/everyday.json")),
    ("caller.json", include_str!("../inputs/caller.json")),
];

/// One of our vector files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VectorFile {
    name: &'static str,
    text: String,
}

impl VectorFile {
    /// Its file name, such as `dice.json`.
    pub fn name(&self) -> &str {
        self.name
    }

    /// Its JSON, which is the same bytes on every platform.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// Works out our vectors: `dice.json` in Korokoro's shape, `everyday.json` for the wider notation,
/// and `caller.json` in sey's shape. Each case's flags are the bugs that change its results.
///
/// ```
/// for file in evenhand_vectors::generate() {
///     assert!(evenhand_vectors::check(file.text())?.ok(), "{}", file.name());
/// }
/// # Ok::<(), evenhand_vectors::FileError>(())
/// ```
pub fn generate() -> Vec<VectorFile> {
    INPUTS.iter().map(|&(name, inputs)| VectorFile { name, text: vector_file(inputs) }).collect()
}

fn vector_file(inputs: &str) -> String {
    let mut used = BTreeSet::new();
    let cases = rewrite(inputs, |entry| {
        let right = solved(entry, None);
        let is_caught = |&bug: &Bug| solved(entry, Some(Port::with(bug))) != right;
        let flags: Vec<_> = entry.kind.suspects().filter(is_caught).collect();
        used.extend(flags.iter().copied());
        let fields = entry.node.fields();
        let kept = fields.iter().filter(|(key, _)| ["id", "comment"].contains(key));
        let heading: String =
            kept.map(|(key, node)| format!("\"{key}\":{},", node.raw())).collect();
        format!("{{{heading}\"flags\":{},{}", serde_json::json!(flags), &right[1..])
    });
    let note = |bug: Bug| {
        format!(r#""{bug}":{{"layer":"{}","note":{}}}"#, bug.layer(), quoted(bug.note()))
    };
    let notes: Vec<_> = used.into_iter().map(note).collect();
    let file = cases.replacen(r#""flags": {}"#, &format!(r#""flags":{{{}}}"#, notes.join(",")), 1);
    laid_out(Node::trusted(file.trim()))
}

/// The inputs with each case replaced.
fn rewrite(inputs: &str, mut case: impl FnMut(&Entry<'_>) -> String) -> String {
    let (mut text, mut copied) = (String::new(), 0);
    for entry in contents(inputs).expect("our inputs are JSON").entries {
        let start = entry.node.offset_in(inputs);
        text += &inputs[copied..start];
        text += &case(&entry);
        copied = start + entry.node.raw().len();
    }
    text + &inputs[copied..]
}

fn solved(entry: &Entry<'_>, port: Option<Port>) -> String {
    let (fields, budget) = (entry.node.fields(), Budget::whole());
    let job = Job::generating(entry.node, &fields, &budget).with_port(port);
    entry.kind.solve(&job).unwrap_or_else(|reason| panic!("our case {}: {reason}", entry.name()))
}
