//! `cargo xtask dist web`: the page, as one file.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use super::{Build, js};
use crate::workspace_root;

const PAGE: &str = "evenhand.html";

/// Builds a copy of the npm package, and then the page on it.
pub fn run(build: &Build) -> Result<PathBuf> {
    let web = workspace_root().join("web");
    js::with_one_module(&workspace_root().join("target/js-page"), build)?;
    js::npm(&web, "ci --ignore-scripts")?;
    js::npm(&web, "install --ignore-scripts --no-save --install-links ../target/js-page")?;
    js::npm(&web, "run build")?;
    let page = build.folder.join(PAGE);
    fs::copy(web.join("dist").join(PAGE), &page)?;
    Ok(page)
}
