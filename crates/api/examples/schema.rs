//! Prints one JSON Schema of every argument and result. The types of TypeScript and Python are
//! generated from it.

use evenhand_api as api;
use evenhand_records::calls::Name;
use evenhand_records::odds;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

/// The definitions of some types, and of every type that they hold.
macro_rules! definitions {
    ($settings:expr, $($type:ty),* $(,)?) => {{
        let mut generator = $settings.into_generator();
        $(generator.subschema_for::<$type>();)*
        generator.take_definitions(true)
    }};
}

/// Where a seeded stream stands: the four words of sfc32.
#[derive(schemars::JsonSchema)]
#[expect(dead_code, reason = "it describes how `Sfc32` is stored, which never changes")]
struct SavedStream {
    a: u32,
    b: u32,
    c: u32,
    d: u32,
}

fn main() {
    let mut all = definitions!(
        SchemaSettings::draft2020_12().for_serialize(),
        api::Addition,
        api::Chances,
        api::CircleState,
        api::Details,
        api::DiceInfo,
        api::Distribution,
        api::DrawnNames,
        api::GameInfo,
        api::LedgerState,
        api::NameList,
        api::NamedOdds,
        api::OddsTable,
        api::PlainPlay,
        api::Reply,
        api::TableInfo,
        api::Undone,
        api::Verdict,
        odds::Comparison,
        odds::Luck,
        odds::Tally,
    );
    // A type that goes both ways is described as an argument, which may leave more out.
    all.extend(definitions!(
        SchemaSettings::draft2020_12().for_deserialize(),
        api::Allowance,
        api::Asked,
        api::BookFormat,
        api::CheckOptions,
        api::Drawing,
        api::FileFormat,
        api::ListOptions,
        api::Playing,
        api::Reading,
        api::TallyOptions,
        SavedStream,
        evenhand_caller::Session<Name>,
    ));
    all.insert("LimitName".into(), json!({ "type": "string", "enum": api::limit_names() }));
    all.values_mut().for_each(shorten_descriptions);
    let schema = json!({ "$schema": "https://json-schema.org/draft/2020-12/schema", "$defs": all });
    println!("{schema:#}");
}

/// Keeps the first paragraph of each doc comment, since the rest is about Rust. Links lose their
/// brackets and targets.
fn shorten_descriptions(schema: &mut Value) {
    if let Some(Value::String(text)) = schema.get_mut("description") {
        let first = text.split("\n\n").next().unwrap_or_default().replace('\n', " ");
        let mut pieces = first.split("](");
        let start = pieces.next().unwrap_or_default().to_owned();
        let after_targets =
            pieces.map(|piece| piece.split_once(')').map_or(piece, |(_, rest)| rest));
        *text = after_targets
            .fold(start, |text, rest| text + rest)
            .replace("[`", "`")
            .replace("`]", "`");
    }
    match schema {
        Value::Array(items) => items.iter_mut().for_each(shorten_descriptions),
        Value::Object(fields) => fields.values_mut().for_each(shorten_descriptions),
        _ => {}
    }
}
