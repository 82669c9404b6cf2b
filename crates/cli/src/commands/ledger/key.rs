//! `evenhand ledger key`, and key files.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use evenhand_ledger::Key;
use zeroize::Zeroizing;

use crate::commands::Outcome;
use crate::input;
use crate::output::Output;
use crate::store::{self, Access};

/// Many times the size of a key file.
const MOST_BYTES: usize = 1 << 14;

#[derive(Debug, clap::Args)]
#[command(after_help = "A key serves one ledger. Give others its public half, and never the file.")]
pub struct Args {
    /// The file to make, which only you can read. It is never overwritten
    #[arg(value_name = "KEYFILE")]
    file: PathBuf,
    /// Print the public half of a key that you already have
    #[arg(long)]
    public: bool,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let key = if args.public { open(&args.file)? } else { generate()? };
    if !args.public {
        create(&args.file, &key)?;
    }
    writeln!(out, "{}", key.public())?;
    Ok(Outcome::Done)
}

pub fn generate() -> Result<Key> {
    let mut random = Zeroizing::new([0; 64]);
    getrandom::fill(&mut *random).context("the system gave no random bytes")?;
    Ok(Key::from_random(&random)?)
}

pub fn create(path: &Path, key: &Key) -> Result<()> {
    store::create(path, key.to_stored().as_bytes(), Access::Owner)
}

/// Reads a key that is not going to sign, and so needs no lock.
pub fn open(path: &Path) -> Result<Key> {
    read(input::open_bytes(path)?).with_context(|| input::name(path))
}

/// The secret goes straight into one buffer, which is wiped. A decoder would keep copies.
pub fn read(source: impl Read) -> Result<Key> {
    let mut bytes = Zeroizing::new(Vec::with_capacity(MOST_BYTES));
    source.take(MOST_BYTES as u64).read_to_end(&mut bytes)?;
    let text = str::from_utf8(&bytes).ok().context("a key file is in UTF-8, and this is not")?;
    Ok(Key::from_stored(text)?)
}

/// Whether anyone but its owner may read or change a key's file. It fails if the file has a second
/// name, because saving the key would leave its old memory under that one.
#[cfg(unix)]
pub fn is_exposed(file: &File) -> Result<bool> {
    use std::os::unix::fs::MetadataExt;
    let metadata = file.metadata()?;
    anyhow::ensure!(metadata.nlink() <= 1, "the key has a hard link; keep it under one name only");
    Ok(metadata.mode() & 0o077 != 0)
}

/// Elsewhere, a key is as private as its folder.
#[cfg(not(unix))]
pub fn is_exposed(_: &File) -> Result<bool> {
    Ok(false)
}
