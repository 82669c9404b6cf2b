//! `cargo xtask kotlin`: the jar passes the vectors, its tests and its README's examples.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::consumer::{Args, readme_examples, run_attached};
use crate::dist::{kotlin, uniffi};

pub fn run(args: Args) -> Result<()> {
    let project = TempDir::new()?;
    let (sources, classes) = (project.path().join("src"), project.path().join("classes"));
    let jar = kotlin::run(project.path())?;

    fs::create_dir(&sources)?;
    if let Some(program) = &args.run {
        fs::copy(program, sources.join("Main.kt"))
            .with_context(|| format!("cannot read {}", program.display()))?;
    } else {
        write_tests(&sources)?;
        args.copy_vectors(project.path())?;
    }

    let others = kotlin::other_jars();
    let class_path = env::join_paths(env::split_paths(&others).chain([jar, classes.clone()]))?;
    fs::create_dir(&classes)?;
    run_attached(kotlin::kotlinc(&class_path, &classes).arg(sources))?;
    let mut program = Command::new("kotlin");
    run_attached(program.arg("-classpath").arg(class_path).arg("MainKt").current_dir(&project))
}

fn write_tests(sources: &Path) -> Result<()> {
    for test in fs::read_dir(uniffi::source("kotlin/tests"))? {
        let test = test?;
        fs::copy(test.path(), sources.join(test.file_name()))?;
    }
    let examples = readme_examples("kotlin")?;
    let (imports, code): (Vec<_>, Vec<_>) =
        examples.lines().partition(|line| line.starts_with("import "));
    let readme = format!("{}\nfun runReadme() {{\n{}\n}}\n", imports.join("\n"), code.join("\n"));
    Ok(fs::write(sources.join("Readme.kt"), readme)?)
}
