//! `cargo xtask conformance`: keeps the published vectors in step with the code.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use evenhand_vectors::{VectorFile, changes, check, generate};

const MOST_LISTED: usize = 20;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Outside conformance files to check as well, such as Korokoro's
    files: Vec<PathBuf>,
    /// Bring the vector files up to date
    #[arg(long)]
    write: bool,
    /// Let --write alter or remove a published case, which breaks every port
    #[arg(long, requires = "write")]
    allow_breaking: bool,
    /// The folder of the vector files [default: the workspace's conformance/]
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let folder = args.dir.clone().unwrap_or_else(|| crate::workspace_root().join("conformance"));
    let mut failed = Vec::new();
    for path in &args.files {
        if !agrees(path).with_context(|| path.display().to_string())? {
            failed.push(path.display().to_string());
        }
    }
    ensure!(failed.is_empty(), "the code does not agree with {}", failed.join(", "));

    let (mut stale, mut is_breaking) = (Vec::new(), false);
    for file in generate() {
        let path = folder.join(file.name());
        match standing(&path, &file).with_context(|| path.display().to_string())? {
            Standing::Current => continue,
            Standing::Stale => {}
            Standing::Broken => is_breaking = true,
        }
        stale.push((path, file));
    }
    if is_breaking && !args.allow_breaking {
        bail!(
            "a published case would change or go, and a changed sequence is a breaking change; \
             nothing was written.\nMend the code, or restore the file. If the change is meant, run \
             `cargo xtask conformance --write --allow-breaking`"
        );
    }
    ensure!(stale.is_empty() || args.write, "out of date; run `cargo xtask conformance --write`");
    for (path, file) in stale {
        fs::create_dir_all(&folder)
            .and_then(|()| fs::write(&path, file.text()))
            .with_context(|| format!("cannot write {}", path.display()))?;
        println!("{}: written", file.name());
    }
    Ok(())
}

fn agrees(path: &Path) -> Result<bool> {
    let report = check(&fs::read_to_string(path)?)?;
    println!("{}: {report}\n", path.display());
    Ok(report.ok())
}

enum Standing {
    Current,
    Stale,
    /// Writing would alter or remove a published case.
    Broken,
}

/// Compares a published file with a fresh one, and prints how they differ.
fn standing(path: &Path, fresh: &VectorFile) -> Result<Standing> {
    let say = |what: &dyn std::fmt::Display| println!("{}: {what}", fresh.name());
    let published = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            say(&"missing");
            return Ok(Standing::Stale);
        }
        read => read?,
    };
    if published == fresh.text().as_bytes() {
        say(&"up to date");
        return Ok(Standing::Current);
    }
    let mut changes = match changes(&String::from_utf8_lossy(&published), fresh.text()) {
        Ok(changes) => changes,
        Err(error) => {
            say(&format_args!("its cases cannot be compared: {error}"));
            return Ok(Standing::Broken);
        }
    };
    changes.sort_by_key(|change| !change.is_breaking());
    changes.iter().take(MOST_LISTED).for_each(|change| say(change));
    if changes.len() > MOST_LISTED {
        say(&format_args!("and {} more cases", changes.len() - MOST_LISTED));
    }
    Ok(match changes.first() {
        Some(change) if change.is_breaking() => Standing::Broken,
        Some(_) => Standing::Stale,
        None => {
            say(&"the cases agree, but the layout or the notes differ");
            Standing::Stale
        }
    })
}
