//! The jar for Kotlin, with this system's native library inside it.

use std::env::consts::{ARCH, OS};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::Result;
use tempfile::TempDir;

use super::{copy_licences, uniffi, version};
use crate::cargo;

/// Where Debian's `libjna-java` and `libgoogle-gson-java` put their jars.
const DEBIAN_JARS: &str = "/usr/share/java/jna.jar:/usr/share/java/gson.jar";

pub fn run(folder: &Path) -> Result<PathBuf> {
    let (generated, contents) = (TempDir::new()?, TempDir::new()?);
    let libraries = uniffi::generate("kotlin", generated.path())?;
    let sources = [generated.path(), &uniffi::source("kotlin/src")];

    // An app's compiler reads only libraries whose language version is near its own, or older.
    let mut compile = kotlinc(&other_jars(), contents.path());
    compile.args(["-module-name", "evenhand", "-language-version", "2.1", "-api-version", "2.1"]);
    cargo::run(compile.args(sources))?;

    let (native, library) = (contents.path().join(jna_folder()), uniffi::dynamic_library());
    fs::create_dir(&native)?;
    fs::copy(libraries.join(&library), native.join(library))?;
    copy_licences(&contents.path().join("META-INF"))?;

    let version = version()?;
    // Editors show the docs from the jar of sources.
    pack(&folder.join(format!("evenhand-{version}-sources.jar")), &sources)?;
    let jar = folder.join(format!("evenhand-{version}.jar"));
    pack(&jar, &[contents.path()])?;
    Ok(jar)
}

/// The class path of JNA, and of the Gson that the tests use.
pub fn other_jars() -> OsString {
    env::var_os("CLASSPATH").unwrap_or_else(|| DEBIAN_JARS.into())
}

/// The compiler, with warnings as errors. It still needs its sources.
pub fn kotlinc(class_path: &OsStr, classes: &Path) -> Command {
    let mut command = Command::new("kotlinc");
    command.args(["-Werror", "-classpath"]).arg(class_path).arg("-d").arg(classes);
    command
}

/// The folder of a jar in which JNA looks for this system's libraries, such as `linux-x86-64`.
fn jna_folder() -> String {
    let system = match OS {
        "macos" => "darwin",
        "windows" => "win32",
        other => other,
    };
    format!("{system}-{}", ARCH.replace('_', "-"))
}

fn pack(jar: &Path, folders: &[&Path]) -> Result<()> {
    let mut command = Command::new("jar");
    command.args(["--create", "--file"]).arg(jar);
    for folder in folders {
        command.arg("-C").arg(folder).arg(".");
    }
    cargo::run(&mut command).map(drop)
}
