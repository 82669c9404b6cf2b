//! Lists the pages of the manual, so that a new page's examples are tested without being asked for.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("..").canonicalize()?;
    // The libraries' own READMEs are their crate docs, and run with them.
    let mut pages =
        ["README.md", "conformance/README.md", "crates/cli/README.md"].map(String::from).to_vec();
    for folder in ["docs", "docs/guides"] {
        for file in root.join(folder).read_dir().into_iter().flatten() {
            let name = file?.file_name().display().to_string();
            pages.extend(name.ends_with(".md").then(|| format!("{folder}/{name}")));
        }
    }
    pages.sort();

    let (mut list, mut doctests) = (String::new(), String::new());
    for (number, page) in pages.iter().enumerate() {
        let text = format!("include_str!({:?})", root.join(page));
        writeln!(list, "({page:?}, {text}),")?;
        writeln!(doctests, "#[doc = {text}] struct Page{number};")?;
    }
    let out = env::var("OUT_DIR")?;
    fs::write(Path::new(&out).join("pages.rs"), format!("[{list}]"))?;
    fs::write(Path::new(&out).join("doctests.rs"), doctests)?;
    println!("cargo::rerun-if-changed=../docs");
    Ok(())
}
