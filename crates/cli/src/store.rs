//! Files that the command changes: locked while in use, and replaced whole or not at all.
//!
//! New contents go to a draft beside the file, which is flushed to the disk and then renamed. So a
//! crash or a full disk leaves the old contents or the new, and a reader needs no lock.
//! How a file is locked, and how the draft takes its place, depends on the system.

#[cfg_attr(windows, path = "store/windows.rs")]
#[cfg_attr(not(windows), path = "store/unix.rs")]
mod system;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::{Builder, NamedTempFile};

use self::system::Lock;
use crate::{input, terminal};

/// Who may read and write a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Whoever the user's settings allow, and a replaced file keeps its group and permissions.
    Usual,
    /// Its owner alone.
    Owner,
}

/// Writes a new file. It never overwrites one.
pub fn create(path: &Path, contents: &[u8], access: Access) -> Result<()> {
    ensure!(!input::is_stdin(path), "this needs the name of a file to make, not -");
    let write = || {
        let mut draft = draft(path, Builder::new().rand_bytes(6), access)?;
        fill(draft.as_file_mut(), contents)?;
        draft.persist_noclobber(path)?;
        system::flush_folder(folder(path))
    };
    match write() {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{} already exists, and is never overwritten", path.display())
        }
        written => written.with_context(|| format!("cannot write {}", path.display())),
    }
}

/// A file that no other run of the command can change until this is dropped.
#[derive(Debug)]
pub struct Locked {
    /// With links resolved, so that the file is replaced and not a link to it.
    path: PathBuf,
    lock: Lock,
    access: Access,
}

impl Locked {
    /// Opens a file, and waits until no other run holds it.
    pub fn open(path: &Path, access: Access) -> Result<Self> {
        ensure!(!input::is_stdin(path), "this changes its file, so it needs a name and not -");
        Self::lock(path, access).with_context(|| format!("cannot open {}", path.display()))
    }

    fn lock(name: &Path, access: Access) -> Result<Self> {
        let path = fs::canonicalize(name)?;
        ensure!(path.is_file(), "it is not an ordinary file");
        let mut notice = Some(format!("waiting: {} is in use", name.display()));
        let lock = Lock::take(&path, || notice.take().into_iter().for_each(terminal::note))?;
        Ok(Self { path, lock, access })
    }

    /// The file, to be read once, before it is replaced.
    pub fn file(&self) -> &File {
        self.lock.file()
    }

    /// Replaces the contents, and keeps the lock. When it returns they are on the disk.
    pub fn replace(&mut self, contents: &[u8]) -> Result<()> {
        self.swap(contents).with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn swap(&mut self, contents: &[u8]) -> Result<()> {
        // Under the lock the draft can have a fixed name, so one that a crash left is cleared away.
        let left_over = folder(&self.path).join(hidden_name(&self.path, "draft"));
        if left_over.symlink_metadata().is_ok() {
            fs::remove_file(left_over)?;
        }
        let mut draft = draft(&self.path, Builder::new().rand_bytes(0), Access::Owner)?;
        system::pass_on_access(self.file(), draft.as_file(), self.access)?;
        fill(draft.as_file_mut(), contents)?;
        self.lock.replace(&self.path, draft)?;
        Ok(system::flush_folder(folder(&self.path))?)
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// `.NAME.PURPOSE`, for a file that stands beside `path` for a while.
fn hidden_name(path: &Path, purpose: &str) -> OsString {
    let name = path.file_name().unwrap_or_default();
    [".".as_ref(), name, ".".as_ref(), purpose.as_ref()].into_iter().collect()
}

/// An empty file beside `path`, which is removed unless it is persisted.
fn draft(path: &Path, builder: &Builder, access: Access) -> io::Result<NamedTempFile> {
    let (name, mut builder) = (hidden_name(path, "draft"), builder.clone());
    // tempfile's own choice is the owner alone.
    if access == Access::Usual {
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    builder.prefix(&name).tempfile_in(folder(path))
}

fn fill(file: &mut File, contents: &[u8]) -> io::Result<()> {
    file.write_all(contents)?;
    file.sync_all()
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::thread;

    use super::*;

    fn file_in(folder: &tempfile::TempDir) -> PathBuf {
        let path = folder.path().join("Zoë's game");
        create(&path, b"first", Access::Usual).unwrap();
        path
    }

    #[test]
    fn a_lock_stops_other_writers_and_no_reader() {
        let folder = tempfile::tempdir().unwrap();
        let path = file_in(&folder);
        let mut file = Locked::open(&path, Access::Usual).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"first");
        file.replace(b"second").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"second");

        let (tell, told) = mpsc::channel();
        let (resolved, on_wait) = (file.path.clone(), move || _ = tell.send(()));
        let other =
            thread::spawn(move || io::read_to_string(Lock::take(&resolved, on_wait)?.file()));
        told.recv().expect("the other writer has to wait");
        file.replace(b"third").unwrap();
        drop(file);
        assert_eq!(other.join().unwrap().unwrap(), "third");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn a_file_that_is_being_read_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = file_in(&folder);
        let reader = File::open(&path).unwrap();
        let slow_read = thread::spawn(move || {
            thread::sleep(std::time::Duration::from_millis(200));
            io::read_to_string(reader).unwrap()
        });
        Locked::open(&path, Access::Usual).unwrap().replace(b"second").unwrap();
        assert_eq!(slow_read.join().unwrap(), "first");
        assert_eq!(fs::read(&path).unwrap(), b"second");
    }

    #[cfg(windows)]
    #[test]
    fn a_file_that_another_program_keeps_open_is_left_as_it_was() {
        use std::os::windows::fs::OpenOptionsExt;
        const FILE_SHARE_READ: u32 = 1;
        let folder = tempfile::tempdir().unwrap();
        let path = file_in(&folder);
        let _editor = File::options().read(true).share_mode(FILE_SHARE_READ).open(&path).unwrap();
        let error = Locked::open(&path, Access::Usual).unwrap().replace(b"second").unwrap_err();
        assert!(format!("{error:#}").contains("close any program"), "{error:#}");
        assert_eq!(fs::read(&path).unwrap(), b"first");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
