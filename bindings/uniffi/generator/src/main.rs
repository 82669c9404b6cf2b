//! UniFFI's generator of Kotlin and Swift, at the very version that the library is built with.

fn main() {
    uniffi::uniffi_bindgen_main();
}
