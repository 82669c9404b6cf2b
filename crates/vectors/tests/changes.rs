//! Comparing two versions of a vector file in which an id repeats.

#[track_caller]
fn check(published: &[u8], replacement: &[u8], expected: &[&str]) {
    let file = |totals: &[u8]| {
        let cases = totals.iter().map(|total| serde_json::json!({"id": "a", "total": total}));
        serde_json::json!({"rolls": Vec::from_iter(cases)}).to_string()
    };
    let changes = evenhand_vectors::changes(&file(published), &file(replacement)).unwrap();
    assert_eq!(Vec::from_iter(changes.iter().map(ToString::to_string)), expected);
}

#[test]
fn cases_that_share_an_id_are_paired_in_order() {
    check(&[1, 2], &[1, 2], &[]);
    check(&[1], &[1, 2], &["a: is new"]);
    check(&[1, 2], &[1], &["a: is no longer generated"]);
    check(&[1], &[2, 1], &["a: total: expected 2, found 1", "a: is new"]);
}
