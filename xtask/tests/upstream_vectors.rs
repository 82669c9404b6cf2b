//! The checker against whole files: each passes, and any one result altered fails at its case.

mod outside;

use std::collections::BTreeMap;

use evenhand_vectors::{Report, check, generate};
use serde_json::{Value, json};

const RESULTS: [&str; 26] = [
    "state",
    "uint32",
    "values",
    "doubles",
    "output",
    "secondStreamSeed",
    "turns",
    "calls",
    "written",
    "problem",
    "part",
    "faces",
    "kept",
    "total",
    "dice",
    "terms",
    "rolls",
    "sum",
    "highest",
    "lowest",
    "min",
    "max",
    "outcomes",
    "counts",
    "probabilities",
    "below",
];
/// Inputs inside a result.
const INPUTS: [&str; 2] = ["n", "count"];
/// A port may leave these out.
const OPTIONAL: [&str; 3] = ["state", "doubles", "count"];

fn report(file: &Value) -> Report {
    check(&file.to_string()).unwrap()
}

/// A file that holds only this value, under these keys.
fn nested(path: &[&str], value: Value) -> Value {
    path.iter().rev().fold(value, |inner, key| json!({*key: inner}))
}

/// The path and the name of each case of a file.
fn cases(file: &Value) -> Vec<(Vec<&str>, String, &Value)> {
    fn visit<'a>(
        path: Vec<&'a str>,
        value: &'a Value,
        all: &mut Vec<(Vec<&'a str>, String, &'a Value)>,
    ) {
        let name =
            |case: &Value, fallback: String| case["id"].as_str().map_or(fallback, Into::into);
        match value {
            Value::Array(cases) => all
                .extend(cases.iter().map(|case| (path.clone(), name(case, path.join(".")), case))),
            Value::Object(_) if path.len() == 2 || matches!(path[..], ["set" | "held"]) => {
                all.push((path.clone(), name(value, path[path.len() - 1].into()), value));
            }
            Value::Object(fields) if path != ["flags"] => {
                fields.iter().for_each(|(key, v)| visit([&path[..], &[key]].concat(), v, all));
            }
            _ => {}
        }
    }
    let mut all = Vec::new();
    visit(Vec::new(), file, &mut all);
    all
}

/// Copies of a value, each altered in one place. `key` is the field that it is in, `is_result`
/// whether that lies within a result, and `is_counted` whether the case says how long its lists are.
fn mutants(value: &Value, key: &str, is_result: bool, is_counted: bool) -> Vec<Value> {
    let mut all = Vec::new();
    match value {
        Value::Object(fields) => {
            let is_whole_case = key.is_empty();
            for (key, field) in fields.iter().filter(|(key, _)| !INPUTS.contains(&key.as_str())) {
                let is_result = is_result || RESULTS.contains(&key.as_str());
                let with = |new: Option<(&str, Value)>| {
                    let mut fields = fields.clone();
                    fields.remove(key);
                    fields.extend(new.map(|(key, value)| (key.to_owned(), value)));
                    Value::Object(fields)
                };
                let inner = mutants(field, key, is_result, is_counted);
                all.extend(inner.into_iter().map(|mutant| with(Some((key, mutant)))));
                if is_result && !is_whole_case && !OPTIONAL.contains(&key.as_str()) {
                    all.push(with(None));
                }
                // The doubles may stand under any key.
                if is_result && key != "doubles" {
                    all.push(with(Some((&format!("{key}s"), field.clone()))));
                }
            }
            if is_result {
                let mut added = value.clone();
                added["extra"] = json!(0);
                all.push(added);
            }
        }
        Value::Array(items) if is_result => {
            let edited = |edit: &dyn Fn(&mut Vec<Value>)| {
                let mut items = items.clone();
                edit(&mut items);
                Value::Array(items)
            };
            for (index, item) in items.iter().enumerate() {
                let inner = mutants(item, key, true, is_counted);
                all.extend(inner.iter().map(|new| edited(&|items| items[index] = new.clone())));
                // With no `count`, the start of an endless list is a true claim, as are fewer bounds.
                let is_open = !is_counted && ["uint32", "values"].contains(&key);
                let is_prefix = items[index..].iter().all(|later| later == item);
                if !(key == "below" || is_open && is_prefix) {
                    all.push(edited(&|items| drop(items.remove(index))));
                }
            }
            all.push(edited(&|items| items.push(json!(-7))));
            all.extend((!items.is_empty()).then(|| json!([])));
        }
        _ if !is_result => {}
        Value::Null => all.push(json!("p0")),
        Value::Bool(flag) => all.push(json!(!flag)),
        Value::Number(number) => all.push(match number.as_i64() {
            Some(whole) => json!(whole + 1),
            None => json!(number.as_f64().unwrap() * (1.0 + 1e-10) + 1e-300),
        }),
        Value::String(text) => all.push(json!(format!("{text}1"))),
        Value::Array(_) => {}
    }
    // One mistyped value for each field is enough.
    if is_result && !value.is_null() && RESULTS.contains(&key) && !value.is_object() {
        all.push(if value.is_string() { json!(0) } else { json!(value.to_string()) });
    }
    all
}

/// Checks every `stride`th mutant, and tells how many that was. Those of one section share a file,
/// since the checker spends most of its time on naming the bugs of a file's first differences.
#[track_caller]
fn assert_mutants_fail(file: &Value, stride: usize) -> usize {
    let whole = report(file);
    assert!(whole.ok(), "{whole}");
    let mut cases = cases(file);
    assert_eq!(cases.len(), whole.checked() + whole.skipped().len());
    cases.retain(|(_, name, _)| whole.skipped().iter().all(|skipped| skipped.name() != name));
    let mut tried = 0;
    for section in cases.chunk_by(|a, b| a.0 == b.0 || a.0[0] == "cases" && b.0[0] == "cases") {
        let report_of = |named: &BTreeMap<String, Value>| {
            report(&match &section[0].0[..] {
                ["cases", _] => json!({"cases": named}),
                path => nested(path, named.values().cloned().collect()),
            })
        };
        let mut named = BTreeMap::new();
        for (_, name, case) in section {
            for mut mutant in
                mutants(case, "", false, case.get("count").is_some()).into_iter().step_by(stride)
            {
                mutant["id"] = json!(format!("{name}_{}", named.len()));
                named.insert(format!("{name}_{}", named.len()), mutant);
            }
        }
        // A mutant must fail for its alteration, and not for its new name or its place in the file.
        let mut unaltered = section[0].2.clone();
        unaltered["id"] = json!("unaltered");
        let control = report_of(&[("unaltered".to_owned(), unaltered)].into());
        assert!(control.ok(), "{control}");

        let report = report_of(&named);
        tried += named.len();
        for difference in report.differences() {
            assert!(!difference.detail().contains("limit"), "{difference:?}");
            named.remove(difference.case());
        }
        assert_eq!(named.first_key_value(), None, "this mutant passes");
    }
    tried
}

fn our_files() -> Vec<Value> {
    generate().iter().map(|file| serde_json::from_str(file.text()).unwrap()).collect()
}

#[test]
fn a_sample_of_our_results_is_checked() {
    our_files().iter().for_each(|file| assert!(assert_mutants_fail(file, 23) > 20));
}

#[test]
fn a_result_that_is_left_out_fails_or_is_named() {
    for file in our_files() {
        let cases = cases(&file);
        for (path, name, case) in cases.chunk_by(|a, b| a.0 == b.0).map(|section| &section[0]) {
            assert!(report(&nested(path, Value::clone(case))).ok(), "{name} fails when whole");
            let results = RESULTS.iter().filter(|key| !OPTIONAL.contains(key));
            for key in results.filter(|key| case.get(key).is_some()) {
                let mut partial = Value::clone(case);
                partial.as_object_mut().unwrap().remove(*key);
                let report = report(&nested(path, partial));
                let is_named = report.skipped().iter().any(|skipped| skipped.name() == *key);
                assert!(is_named || !report.differences().is_empty(), "{name} without {key}");
            }
        }
    }
}

#[test]
#[ignore = "slow"]
fn every_one_of_our_results_is_checked() {
    our_files().iter().for_each(|file| assert!(assert_mutants_fail(file, 1) > 1000));
}

#[test]
#[ignore = "reads ../shared"]
fn korokoro() {
    let name = "upstream/korokoro-conformance.json";
    let report = check(&outside::text(name)).unwrap();
    assert_eq!((report.ok(), report.checked(), report.skipped().len()), (true, 214, 0));
    assert!(assert_mutants_fail(&outside::json(name), 1) > 5000);
}

#[test]
#[ignore = "reads ../shared"]
fn b_called() {
    let name = "upstream/b-called-vectors.json";
    let report = check(&outside::text(name)).unwrap();
    assert_eq!((report.ok(), report.checked(), report.skipped().len()), (true, 17, 6));
    assert!(assert_mutants_fail(&outside::json(name), 1) > 1000);
}

#[test]
#[ignore = "reads ../shared"]
fn the_corpus_passes_as_one_port_s_file() {
    let dice = |name| outside::cases(&format!("corpus/dice/{name}.jsonl"));
    let circle = |mut case: Value| {
        let mut circle = case["session"].take();
        circle.as_object_mut().unwrap().remove("version");
        let call = |(call, index): (&Value, u64)| json!({"index": index, "caller": call[0], "receiver": call[1], "roundStart": call[2]});
        circle["calls"] = match case["calls"].as_array() {
            Some(calls) => calls.iter().zip(1..).map(call).collect(),
            None => json!([case["call"]]),
        };
        circle["from"] = circle["calls"][0]["index"].clone();
        circle
    };
    let sessions =
        ["sessions", "far"].map(|name| outside::cases(&format!("corpus/caller/{name}.jsonl")));
    let file = json!({
        "notation": {"reads": dice("reads"), "refuses": dice("refuses")},
        "rolls": dice("rolls"),
        "sets": dice("sets"),
        "holds": dice("held"),
        "odds": dice("odds"),
        "exactOdds": dice("odds-wide"),
        "circles": sessions.concat().into_iter().map(circle).collect::<Value>(),
    });
    let report = report(&file);
    assert!(report.ok() && report.skipped().is_empty(), "{report}");
    assert_eq!(report.checked(), cases(&file).len());
}
