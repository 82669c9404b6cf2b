//! Finding the cases of a file. Korokoro's sections, and ours, say what their cases are. Anywhere
//! else a case is known by its fields or its name, so one under a misspelt key is still checked.

use crate::cases::{self, Kind};
use crate::json::{Fields, FileError, Node, shortened};
use crate::report::Skipped;

const MAX_CASES: usize = 500_000;
const MAX_NAME: usize = 200;

/// Fields of B-Called's lots, beacon and commitments, which are outside the two contracts.
const OUTSIDE: [&str; 4] = ["admit", "admitted", "randomness", "commitment"];

pub(crate) struct Entry<'a> {
    /// Its key in `cases`, or else its path, such as `rolls[3]`.
    path: String,
    pub kind: &'static Kind,
    pub node: Node<'a>,
}

impl Entry<'_> {
    /// Its `id`, or else its path.
    pub fn name(&self) -> String {
        let id = self.node.fields().get("id").and_then(Node::string).filter(|id| !id.is_empty());
        id.map_or_else(|| self.path.clone(), |id| shortened(&id, MAX_NAME))
    }
}

#[derive(Default)]
pub(crate) struct Contents<'a> {
    /// In the order of the file.
    pub entries: Vec<Entry<'a>>,
    pub skipped: Vec<Skipped>,
}

pub(crate) fn contents(text: &str) -> Result<Contents<'_>, FileError> {
    let root = Node::parse(text)?;
    let mut contents = Contents::default();
    let fields = root.fields();
    if let Some(format) = fields.get("format").filter(|v| v.number().is_some_and(|n| n != 1.0)) {
        let reason = format!("the file has format {}, and only 1 is known", format.excerpt());
        return Err(FileError::at(text, format.offset_in(text), reason));
    }
    fields.iter().for_each(|(key, node)| contents.section(key, node));
    if root.is_array() {
        contents.search("", root);
    }
    if contents.is_full() {
        let reason = format!("the file has more than the limit of {MAX_CASES} cases");
        return Err(FileError::at(text, root.offset_in(text), reason));
    }
    Ok(contents)
}

impl<'a> Contents<'a> {
    fn is_full(&self) -> bool {
        self.entries.len() + self.skipped.len() > MAX_CASES
    }

    fn section(&mut self, key: &str, node: Node<'a>) {
        match key {
            _ if let Some(kind) = kind_by_section(key) => self.list(key, kind, node),
            "notation" => self.notation(key, [&cases::READ, &cases::REFUSAL], node),
            "everyday" => {
                self.notation(key, [&cases::EVERYDAY_READ, &cases::EVERYDAY_REFUSAL], node)
            }
            "cases" if node.is_object() => {
                node.fields().iter().for_each(|(name, case)| self.named(name, case));
            }
            "flags" => {}
            _ if node.is_scalar() && key != "cases" => {}
            _ => self.search(key, node),
        }
    }

    /// A section of one kind: a list of cases, or a single one.
    fn list(&mut self, path: &str, kind: &'static Kind, node: Node<'a>) {
        let items = node.items();
        if !node.is_array() {
            self.add(path, kind, node);
        } else if items.is_empty() {
            self.skip(path, "the list is empty");
        }
        for (index, item) in items.into_iter().enumerate() {
            self.add(&format!("{path}[{index}]"), kind, item);
        }
    }

    /// A section of cases in one of the two notations.
    fn notation(&mut self, path: &str, [read, refusal]: [&'static Kind; 2], node: Node<'a>) {
        let fields = node.fields();
        if fields.0.is_empty() {
            self.search(path, node);
        }
        for (key, node) in fields.iter() {
            let path = format!("{path}.{}", shortened(key, MAX_NAME));
            match key {
                "reads" => self.list(&path, read, node),
                "refuses" => self.list(&path, refusal, node),
                _ if let Some(kind) = kind_by_section(key) => self.list(&path, kind, node),
                _ => self.search(&path, node),
            }
        }
    }

    fn named(&mut self, name: &str, node: Node<'a>) {
        let fields = node.fields();
        match kind_by_fields(&fields).or_else(|| kind_by_name(name)) {
            Some(kind) => self.add(name, kind, node),
            None if OUTSIDE.iter().any(|key| fields.has(key)) => {
                self.skip(name, "outside the two contracts");
            }
            None => self.search(name, node),
        }
    }

    /// Looks for cases in a value that we have no name for. If it has none, it is skipped whole.
    fn search(&mut self, path: &str, node: Node<'a>) {
        if self.is_full() {
            return;
        }
        let (path, fields) = (shortened(path, MAX_NAME), node.fields());
        if let Some(kind) = kind_by_fields(&fields) {
            return self.add(&path, kind, node);
        }
        let (entries, skipped) = (self.entries.len(), self.skipped.len());
        for (index, item) in node.items().into_iter().enumerate().filter(|(_, v)| !v.is_scalar()) {
            self.search(&format!("{path}[{index}]"), item);
        }
        for (key, child) in fields.iter().filter(|(_, child)| !child.is_scalar()) {
            let path = format!("{path}.{key}");
            match kind_by_fields(&child.fields()).or_else(|| kind_by_name(key)) {
                Some(kind) if child.is_object() => self.add(&path, kind, child),
                _ => self.search(&path, child),
            }
        }
        if self.entries.len() == entries && !self.is_full() {
            self.skipped.truncate(skipped);
            self.skip(if path.is_empty() { "the file" } else { &path }, "not a known sort of case");
        }
    }

    fn add(&mut self, path: &str, kind: &'static Kind, node: Node<'a>) {
        if !self.is_full() {
            self.entries.push(Entry { path: shortened(path, MAX_NAME), kind, node });
        }
    }

    fn skip(&mut self, name: &str, reason: &'static str) {
        if !self.is_full() {
            self.skipped.push(Skipped { name: shortened(name, MAX_NAME), reason });
        }
    }
}

/// Whether a key at the top of a file names a section of cases. `rolls` is one, though an export of
/// rolls has that key too.
pub fn is_section(key: &str) -> bool {
    kind_by_section(key).is_some() || matches!(key, "notation" | "everyday" | "cases")
}

fn kind_by_section(key: &str) -> Option<&'static Kind> {
    Some(match key {
        "random" => &cases::RANDOM,
        "rolls" => &cases::ROLL,
        "set" | "sets" => &cases::SET,
        "held" | "holds" => &cases::HOLD,
        "odds" | "exactOdds" => &cases::ODDS,
        "secondStreams" => &cases::SECOND_STREAM,
        "bags" => &cases::BAG,
        "circles" => &cases::SEQUENCE,
        _ => return None,
    })
}

fn kind_by_fields(fields: &Fields<'_>) -> Option<&'static Kind> {
    let any = |keys: &[&str]| keys.iter().any(|key| fields.has(key));
    let has_text = |key| fields.get(key).is_some_and(Node::is_string);
    let (has_seed, has_notation) = (fields.has("seed"), has_text("notation"));
    let kinds = [
        (has_text("text") && any(&["problem", "part"]), &cases::REFUSAL),
        (has_text("text"), &cases::READ),
        (has_notation && any(&["first", "second"]), &cases::HOLD),
        (has_notation && any(&["rolls", "sum"]), &cases::SET),
        (has_notation && any(&["min", "max", "counts", "probabilities"]), &cases::ODDS),
        (has_notation && any(&["seed", "faces", "total"]), &cases::ROLL),
        (any(&["below"]) || has_text("seed") && any(&["uint32"]), &cases::RANDOM),
        (any(&["uint32"]), &cases::GENERATOR),
        (any(&["secondStreamSeed"]), &cases::SECOND_STREAM),
        (has_seed && any(&["input", "output"]), &cases::SHUFFLE),
        (has_seed && any(&["players", "calls"]), &cases::SEQUENCE),
        (has_seed && any(&["turns", "steps"]), &cases::BAG),
        (fields.has("roster") && fields.has("count"), &cases::BAG),
    ];
    kinds.into_iter().find_map(|(matches, kind)| matches.then_some(kind))
}

fn kind_by_name(name: &str) -> Option<&'static Kind> {
    let kinds = [
        ("prng_", &cases::GENERATOR),
        ("shuffle_", &cases::SHUFFLE),
        ("second_stream_", &cases::SECOND_STREAM),
        ("turns_", &cases::BAG),
        ("sequence_", &cases::SEQUENCE),
    ];
    kinds.into_iter().find_map(|(prefix, kind)| name.starts_with(prefix).then_some(kind))
}
