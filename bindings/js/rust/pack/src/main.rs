//! `pack BUILT PACKAGE` takes the compiled modules in the folder BUILT, and writes them with their
//! glue to `src/generated` in the folder PACKAGE, where `npm ci` has been run.
//!
//! wasm-bindgen's own command must have the crate's exact version, and takes minutes to install.
//! Its library is pinned by our lock file, and builds in a fraction of the time.

#[path = "../../unpack/src/format.rs"]
mod format;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

use anyhow::{Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use lzma_rust2::{LzmaOptions, LzmaWriter};
use wasm_bindgen_cli_support::Bindgen;

use self::format::{PILES, SETTINGS};

/// The ends of the names of the functions that start a panic.
const PANICS: [&str; 15] = [
    "::rust_begin_unwind",
    "::panicking::assert_failed_inner",
    "::panicking::panic",
    "::panicking::panic_bounds_check",
    "::panicking::panic_fmt",
    "::panic_already_borrowed",
    "::panic_already_mutably_borrowed",
    "::option::expect_failed",
    "::option::unwrap_failed",
    "::result::unwrap_failed",
    "::slice::index::slice_index_fail",
    "::str::slice_error_fail",
    "::alloc::handle_alloc_error",
    "::raw_vec::capacity_overflow",
    "::raw_vec::handle_error",
];

fn main() -> Result<()> {
    let folders: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [built, package] = &folders[..] else { bail!("usage: pack BUILT PACKAGE") };
    let [unpack, small, large] = thread::scope(|scope| {
        let start = |name| scope.spawn(move || shrink(name, built, package));
        ["unpack", "small", "large"].map(start).map(|work| work.join().expect("it does not panic"))
    });
    let small = deal(small?);
    // Hexadecimal keeps bytes whole, so gzip finds more in it than in base64.
    let hexadecimal: String = unpack?.iter().map(|byte| format!("{byte:02x}")).collect();
    embed("unpack", &hexadecimal, package)?;
    embed("small", &compress(&small, None)?, package)?;
    // The large module has a copy of most of the small one's code.
    embed("large", &compress(&deal(large?), Some(small.concat()))?, package)
}

/// Writes a module's glue, and gives the module at its smallest.
fn shrink(name: &str, built: &Path, package: &Path) -> Result<Vec<u8>> {
    let mut output = Bindgen::new()
        .input_path(built.join(format!("{name}.wasm")))
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .reset_state_function(true)
        .generate_output()?;
    // A panic ends in a trap, and its message is printed nowhere. So it may as well trap at once,
    // which leaves the code that words the message unused.
    let module = output.wasm_mut();
    let is_panic = |function: &String| {
        // Only panics use `Debug` here, but serde_json's errors use it in the large module.
        let is_debug = name != "large" && function.contains("::fmt::Debug>::fmt");
        is_debug || PANICS.iter().any(|end| function.ends_with(end))
    };
    let panics =
        module.funcs.iter_mut().filter(|function| function.name.as_ref().is_some_and(is_panic));
    for function in panics {
        let mut body = function.kind.unwrap_local_mut().builder_mut().func_body();
        body.instrs_mut().clear();
        body.unreachable();
    }
    let generated = package.join("src/generated");
    output.emit(&generated)?;

    let file = generated.join(format!("{name}.wasm"));
    let mut optimiser = Command::new("node");
    optimiser.arg(package.join("node_modules/binaryen/bin/wasm-opt"));
    optimiser.args([
        "-Os",
        "--reorder-functions-by-name",
        "--strip-producers",
        "--strip-target-features",
    ]);
    optimiser.arg(generated.join(format!("{name}_bg.wasm"))).arg("-o").arg(&file);
    ensure!(optimiser.status()?.success(), "wasm-opt failed on {name}");
    Ok(fs::read(file)?)
}

fn deal(module: Vec<u8>) -> [Vec<u8>; PILES] {
    let (mut bytes, mut piles) = (module.into_iter(), [const { Vec::new() }; PILES]);
    format::walk(&mut |pile| bytes.next().inspect(|&byte| piles[pile as usize].push(byte)));
    piles
}

/// The packed form, in base64.
fn compress(piles: &[Vec<u8>; PILES], preset_dict: Option<Vec<u8>>) -> Result<String> {
    let (lc, lp, pb, dict_size) = SETTINGS;
    let options = LzmaOptions {
        lc,
        lp,
        pb,
        dict_size,
        preset_dict,
        nice_len: 273,
        ..LzmaOptions::with_preset(9)
    };
    let lengths: Vec<u8> =
        piles.iter().flat_map(|pile| (pile.len() as u32).to_le_bytes()).collect();
    let mut writer = LzmaWriter::new_no_header(lengths, &options, false)?;
    writer.write_all(&piles.concat())?;
    Ok(BASE64_STANDARD.encode(writer.finish()?))
}

fn embed(name: &str, text: &str, package: &Path) -> Result<()> {
    let source = format!("export default \"{text}\" as string;\n");
    Ok(fs::write(package.join(format!("src/generated/{name}-bytes.ts")), source)?)
}
