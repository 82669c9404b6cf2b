//! Korokoro's `spec`, as it is written and as it is compared.

use super::*;

fn spec(notation: &str) -> Value {
    rolls("table", &[notation])[0]["spec"].take()
}

#[track_caller]
fn check(notation: &str, beyond_plain: Value) {
    let mut expected = json!({"count": 4, "sides": 6, "modifier": 0, "keep": "all"});
    expected.as_object_mut().unwrap().extend(beyond_plain.as_object().unwrap().clone());
    assert_eq!(spec(notation), expected, "{notation}");
    assert_passes(
        &verdict(document(&rolls("table", &[notation]))),
        notation.parse::<Dice>().unwrap().times().into(),
    );
}

fn test(op: &str, n: i32) -> Value {
    json!({"op": op, "n": n})
}

fn op(left: Value, op: &str, right: Value) -> Value {
    json!({"kind": "op", "op": op, "left": left, "right": right})
}

fn number(value: i32) -> Value {
    json!({"kind": "number", "value": value})
}

fn group(group: u32) -> Value {
    json!({"kind": "dice", "group": group})
}

#[test]
fn each_modifier_has_its_field() {
    check("4d6dl1", json!({"keep": "highest", "keepCount": 3}));
    check("4d6w-2", json!({"keep": "lowest", "modifier": -2}));
    check("4d6!>5", json!({"explode": true}));
    check(
        "4d6!!>4",
        json!({"explode": true, "explodeWhen": test(">=", 5), "explodeKind": "compound"}),
    );
    check("4d6!p", json!({"explode": true, "explodeKind": "penetrating"}));
    check("4d6!!p", json!({"explode": true, "explodeKind": "compound-penetrating"}));
    check("4d6ro<3", json!({"reroll": 2}));
    check("4d6r=1", json!({"rerollUntil": 1}));
    check("4d6ro<>6", json!({"reroll": 5}));
    check("4d6ro!=3", json!({"rerollWhen": test("<>", 3)}));
    check("4d6r>4", json!({"rerollUntilWhen": test(">=", 5)}));
    check("4dFr<0", json!({"sides": "F", "rerollUntil": -1}));
    check("4d6min2max5sd", json!({"floor": 2, "ceiling": 5, "sort": "descending"}));
    check("4d6>4f<2", json!({"success": test(">=", 5), "failure": test("<=", 1)}));
    let marks = json!({"critical": test("=", 6), "fumble": test("=", 1), "unique": true, "sort": "ascending"});
    check("4d6u cs cf s", marks);
    check("4d3{1:2,2:4,3:0}", json!({"sides": 3, "weights": [1, 2, 0]}));
    let faces = json!([{"label": "Hit", "value": 2, "colour": "#a0f"}, {"label": "3", "value": 3}, {"label": "No"}]);
    check("4d[Hit=2#A0F,3,No]", json!({"sides": 3, "faces": faces}));
}

#[test]
fn the_roll_around_its_first_kind() {
    let more = json!([{"count": 1, "sides": 100, "keep": "all"}]);
    check("2#3d6+3+d%+d6 # a", json!({"modifier": 3, "more": more, "times": 2, "label": "a"}));
    check("100+4d6", json!({"math": op(number(100), "+", group(0))}));
    check("-4d6*-2", json!({"math": op(op(number(0), "-", group(0)), "*", number(-2))}));
    let half = json!({"kind": "call", "name": "floor", "args": [op(group(0), "/", number(2))]});
    let math = json!({"kind": "call", "name": "max", "args": [half, group(1)]});
    check("{floor(4d6/2),d%}kh", json!({"more": more, "math": math}));
}

#[test]
fn only_what_korokoros_tray_imports_has_a_spec() {
    for notation in ["20d6", "100d6kh1", "50dF+50d8kl1+3", "11d6cs cf sd # a", "2#(20d6+1)*2"] {
        assert!(spec(notation).is_object(), "{notation}");
    }
    for notation in ["101d6", "60d6+41d8", "11d6kh2", "11d6!", "11d6>3", "11d6{6:2}", "10d6+d8ro"] {
        assert_eq!(spec(notation), Value::Null, "{notation}");
    }
    for notation in
        ["20d1001", "11d[a,b]", "2d6+100", "4d6dl1dh1", "d6[fire]", "1d20+5>=15", "(1d4)d6"]
    {
        assert_eq!(spec(notation), Value::Null, "{notation}");
    }
}

fn with_spec(notation: &str, spec: Value) -> Verdict {
    let mut rolls = rolls("table", &[notation]);
    rolls[0]["spec"] = spec;
    verdict(document(&rolls))
}

#[test]
fn a_spec_is_the_roll_of_its_notation() {
    for (notation, other, field) in [
        ("2d6", "2d6+99", "spec.modifier"),
        ("2d6", "2d20", "spec.sides"),
        ("2d6", "2d6!", "spec.explode"),
        ("2d6!", "2d6", "spec.explode"),
        ("2d6", "2d6 # critical", "spec.label"),
        ("2d6", "2d6*2", "spec.math"),
        ("2d6*2", "2d6*3", "spec.math.right.value"),
        ("9-d6-2", "9-(d6-2)", "spec.math.left.kind"),
        ("d6+d8", "d6+d4", "spec.more[0].sides"),
        ("4d6dl1dh1", "4d6", "spec"),
    ] {
        let verdict = with_spec(notation, spec(other));
        assert_fails(&verdict, 1, Cause::WrongField);
        assert_eq!(verdict.first_difference.unwrap().mismatch.unwrap().field, field);
    }
}

#[test]
fn specs_in_korokoros_shape_pass() {
    // It keeps the shape that was typed, and its ceiling on dice can be raised.
    for typed in
        ["d6*2+(d8+(3-d4))", "2*(d6*3)", "floor(2*(d6/3))", "d6*(0-5)", "d6*2+(-d4+1)", "0-d6"]
    {
        let written = typed.parse::<Dice>().unwrap().to_string();
        assert_passes(&with_spec(&written, spec(typed)), 1);
    }
    let mut many = json!({"count": 20, "sides": 6, "modifier": 0, "keep": "all"});
    assert_passes(&with_spec("20d6", many.clone()), 1);
    many["math"] = op(group(0), "+", number(100));
    assert_passes(&with_spec("20d6+100", many), 1);
}
