//! Errors, as `Refusal` in `instance.ts` takes them.

use evenhand_api::{Error, ErrorKind, TableRefusal};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../instance.js")]
extern "C" {
    type Refusal;

    #[wasm_bindgen(static_method_of = Refusal)]
    fn of(kind: &str, message: &str, line: Option<f64>, code: Option<&str>) -> JsValue;

    #[wasm_bindgen(static_method_of = Refusal, js_name = ofList)]
    fn of_list(
        message: &str,
        line: Option<f64>,
        code: Option<&str>,
        reason: &str,
        skip: Option<&str>,
    ) -> JsValue;

    #[wasm_bindgen(static_method_of = Refusal, js_name = ofTable)]
    fn of_table(
        message: &str,
        line: Option<f64>,
        table: Option<&str>,
        nearest: Vec<String>,
        markdown: &str,
    ) -> JsValue;

    #[allow(clippy::too_many_arguments)]
    #[wasm_bindgen(static_method_of = Refusal, js_name = ofNotation)]
    fn of_notation(
        message: &str,
        problem: &str,
        part: &str,
        start: usize,
        end: usize,
        hint: Option<&str>,
        suggestions: Vec<String>,
        limit: Option<&str>,
        annotated: &str,
        markdown: &str,
    ) -> JsValue;
}

/// An [`Error`] on its way to becoming an exception.
pub struct Refused(Error);

impl<E: Into<Error>> From<E> for Refused {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl From<Refused> for JsValue {
    #[inline(never)]
    fn from(Refused(Error { kind, message, notation, table, list, line, code }): Refused) -> Self {
        let line = line.map(|line| line as f64);
        if let Some(refusal) = table.filter(|_| cfg!(feature = "large") && kind == ErrorKind::Table)
        {
            let TableRefusal { table, nearest, markdown } = *refusal;
            return Refusal::of_table(&message, line, table.as_deref(), nearest, &markdown);
        }
        if let Some(refusal) = list.filter(|_| cfg!(feature = "large")) {
            let (reason, skip) = (&refusal.reason, refusal.skip.as_deref());
            return Refusal::of_list(&message, line, code.as_deref(), reason, skip);
        }
        let Some(refusal) = notation else {
            return Refusal::of(kind.name(), &message, line, code.as_deref());
        };
        Refusal::of_notation(
            &message,
            refusal.problem,
            &refusal.part,
            refusal.span.start,
            refusal.span.end,
            refusal.hint.as_deref(),
            refusal.suggestions,
            refusal.limit,
            &refusal.annotated,
            &refusal.markdown,
        )
    }
}
