//! Reads JavaScript's plain data with serde.
//!
//! serde-wasm-bindgen passes over a misspelt field, so `{ sede: "x" }` would roll with no seed.
//! serde_json, with the printing of floats that serde's default errors bring, would take a quarter
//! of the size that dice and calls may have.

use std::fmt;

use evenhand_api::{Error, ErrorKind};
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Expected, IntoDeserializer, Unexpected, Visitor};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../arguments.js")]
extern "C" {
    #[wasm_bindgen(js_name = itemsOf)]
    fn items_of(value: &JsValue) -> Option<Vec<JsValue>>;

    /// Each key and then its value.
    #[wasm_bindgen(js_name = fieldsOf)]
    fn fields_of(value: &JsValue) -> Option<Vec<JsValue>>;

    /// A string, unless it has a lone surrogate, which would come over as another character.
    #[wasm_bindgen(js_name = textOf)]
    fn text_of(value: &JsValue) -> Option<String>;

    /// Names any value in a few words.
    fn shown(value: &JsValue) -> String;
}

/// Reads the argument that has this name.
pub fn argument<T: DeserializeOwned>(name: &str, value: JsValue) -> Result<T, Error> {
    T::deserialize(Value(value)).map_err(|misfit| misfit.in_argument(name))
}

/// Reads an argument that may be left out.
pub fn optional_argument<T: DeserializeOwned + Default>(
    name: &str,
    value: JsValue,
) -> Result<T, Error> {
    if value.is_undefined() { Ok(T::default()) } else { argument(name, value) }
}

/// Why a value does not fit the type that it is read as.
#[derive(Debug)]
struct Misfit {
    reason: String,
    /// Whether the reason is yet to say what was found in place of what was expected.
    lacks_found: bool,
}

impl Misfit {
    fn in_argument(self, name: &str) -> Error {
        ErrorKind::Argument.because(format_args!("{name}: {self}"))
    }

    /// Adds what was found, unless a value further inside has been named already.
    #[inline(never)]
    fn finding(mut self, value: &JsValue) -> Self {
        if std::mem::take(&mut self.lacks_found) {
            self.reason = format!("{}, but found {}", self.reason, shown(value));
        }
        self
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

impl std::error::Error for Misfit {}

impl de::Error for Misfit {
    fn custom<T: fmt::Display>(reason: T) -> Self {
        Self { reason: reason.to_string(), lacks_found: false }
    }

    fn invalid_type(_: Unexpected, expected: &dyn Expected) -> Self {
        let expected = expected.to_string();
        let expected = match expected.as_str() {
            "u32" | "u64" => "a whole number from 0",
            "i32" | "i64" => "a whole number",
            "a sequence" => "an array",
            other => other,
        };
        Self { reason: format!("expected {expected}"), lacks_found: true }
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }
}

struct Value(JsValue);

impl Value {
    fn visit<'de, V: Visitor<'de>>(&self, visitor: V) -> Result<V::Value, Misfit> {
        match Shape::of(&self.0) {
            Shape::Nothing => visitor.visit_unit(),
            Shape::Flag(flag) => visitor.visit_bool(flag),
            Shape::Whole(whole) => visitor.visit_i64(whole),
            Shape::Text(text) => visitor.visit_string(text),
            Shape::Items(items) => {
                de::Deserializer::deserialize_any(SeqDeserializer::new(items), visitor)
            }
            Shape::Fields(fields) => visitor.visit_map(MapDeserializer::new(fields)),
            Shape::Other => Err(de::Error::invalid_type(Unexpected::Unit, &visitor)),
        }
    }
}

/// What a value is. No argument takes a fraction or a number past 2^53, so those are `Other`.
enum Shape {
    Nothing,
    Flag(bool),
    Whole(i64),
    Text(String),
    Items(Values),
    Fields(Fields),
    Other,
}

impl Shape {
    #[inline(never)]
    fn of(value: &JsValue) -> Self {
        let is_whole = |number: &f64| number.trunc() == *number && number.abs() <= 2_f64.powi(53);
        if value.is_null_or_undefined() {
            Self::Nothing
        } else if let Some(number) = value.as_f64().filter(is_whole) {
            Self::Whole(number as i64)
        } else if let Some(text) = text_of(value) {
            Self::Text(text)
        } else if let Some(flag) = value.as_bool() {
            Self::Flag(flag)
        } else if let Some(items) = items_of(value) {
            Self::Items(Values(items.into_iter()))
        } else {
            fields_of(value)
                .map_or(Self::Other, |fields| Self::Fields(Fields(Values(fields.into_iter()))))
        }
    }
}

struct Values(std::vec::IntoIter<JsValue>);

impl Iterator for Values {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        self.0.next().map(Value)
    }
}

struct Fields(Values);

impl Iterator for Fields {
    type Item = (Value, Value);

    fn next(&mut self) -> Option<(Value, Value)> {
        self.0.next().zip(self.0.next())
    }
}

impl IntoDeserializer<'_, Misfit> for Value {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> de::Deserializer<'de> for Value {
    type Error = Misfit;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        self.visit(visitor).map_err(|misfit| misfit.finding(&self.0))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        if self.0.is_null_or_undefined() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    /// serde would also fill a struct from an array, by position.
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        let read = match Shape::of(&self.0) {
            Shape::Fields(fields) => visitor.visit_map(MapDeserializer::new(fields)),
            _ => Err(de::Error::invalid_type(Unexpected::Unit, &"an object")),
        };
        read.map_err(|misfit| misfit.finding(&self.0))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        visitor.visit_enum(<String as de::Deserialize>::deserialize(self)?.into_deserializer())
    }

    /// What is passed over is not walked, since it may hold anything, even itself.
    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple tuple_struct map identifier
    }
}
