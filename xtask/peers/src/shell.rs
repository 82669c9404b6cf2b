//! Running the command, in a scratch folder.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::{NamedTempFile, TempDir};

pub struct Shell {
    binary: PathBuf,
    folder: TempDir,
}

impl Shell {
    pub fn new(binary: &str) -> Self {
        Self { binary: fs::canonicalize(binary).unwrap(), folder: TempDir::new().unwrap() }
    }

    /// Writes a file that only its owner can read, as a key must be, and gives its path.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let (file, path) = (NamedTempFile::new_in(&self.folder).unwrap(), self.folder.path());
        fs::write(&file, contents).unwrap();
        file.persist(path.join(name)).unwrap();
        path.join(name)
    }

    /// Runs the command, which must succeed, and discards its output.
    pub fn run<'a>(&self, arguments: impl IntoIterator<Item = &'a str>, input: impl Into<Stdio>) {
        let mut command = self.command(arguments);
        let status = command.stdin(input).stdout(Stdio::null()).status().unwrap();
        assert!(status.success(), "{command:?}");
    }

    /// What the command prints. `words` are split at spaces.
    pub fn output(&self, words: &str) -> String {
        let output = self.command(words.split(' ')).output().unwrap();
        assert!(output.status.success(), "{words}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn command<'a>(&self, arguments: impl IntoIterator<Item = &'a str>) -> Command {
        let mut command = Command::new(&self.binary);
        command.args(arguments).current_dir(&self.folder);
        command
    }
}
