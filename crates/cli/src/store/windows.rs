//! Locking and replacing a file on Windows.
//!
//! Here a lock on a file stops its readers too, and not every disk lets an open file be replaced.
//! So the lock is a hidden file beside it, which only one run at a time can have open. Windows
//! deletes that when it is closed, even by a crash.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use anyhow::Result;
use tempfile::NamedTempFile;

use super::{Access, hidden_name};

// These have the names and values of the Windows API.
const FILE_ATTRIBUTE_HIDDEN: u32 = 0x2;
const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
const ERROR_SHARING_VIOLATION: i32 = 32;

const PAUSE: Duration = Duration::from_millis(20);

/// Five seconds of pauses.
const MOST_PAUSES: u32 = 250;

#[derive(Debug)]
pub struct Lock {
    /// Open only to be read, since some readers refuse a file that is open to be written.
    file: File,
    /// It comes last, so that it is closed last.
    _marker: File,
}

impl Lock {
    /// Calls `on_wait` before each wait for another run.
    pub fn take(path: &Path, mut on_wait: impl FnMut()) -> io::Result<Self> {
        if path.metadata()?.permissions().readonly() {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        let marker = path.with_file_name(hidden_name(path, "lock"));
        let mut alone = File::options();
        alone.write(true).create(true).share_mode(0);
        alone.attributes(FILE_ATTRIBUTE_HIDDEN).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
        // Access is denied for a moment while the last run's marker is being deleted.
        let try_marker = || match alone.open(&marker) {
            Err(error) if is_in_use(&error) => Ok(None),
            opened => opened.map(Some),
        };
        loop {
            if let Some(marker) = patiently(try_marker)? {
                return Ok(Self { file: patiently(|| File::open(path))?, _marker: marker });
            }
            on_wait();
            sleep(PAUSE);
        }
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn replace(&mut self, path: &Path, draft: NamedTempFile) -> io::Result<()> {
        // This closes the old file, which must not be open when it is replaced.
        self.file = File::open(draft.path())?;
        // Unlike tempfile's `persist`, `rename` can replace a file that a reader has open, on NTFS.
        let (written, draft) = draft.keep()?;
        if let Err(error) = patiently(|| fs::rename(&draft, path)) {
            fs::remove_file(draft).ok();
            let advice = format!("{error}; close any program that has it open");
            return Err(io::Error::new(error.kind(), advice));
        }
        // This takes the new name to the disk.
        written.sync_all()
    }
}

fn is_in_use(error: &io::Error) -> bool {
    error.raw_os_error() == Some(ERROR_SHARING_VIOLATION)
}

/// Tries again for a while if access is refused, as it is while a virus scanner reads the file.
fn patiently<T>(attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    for _ in 0..MOST_PAUSES {
        match attempt() {
            Err(error) if is_in_use(&error) || error.kind() == ErrorKind::PermissionDenied => {
                sleep(PAUSE);
            }
            outcome => return outcome,
        }
    }
    attempt()
}

/// A draft gets its access from its folder.
#[expect(clippy::unnecessary_wraps, reason = "on Unix it can fail")]
pub fn pass_on_access(_file: &File, _draft: &File, _access: Access) -> Result<()> {
    Ok(())
}

/// Windows cannot open a folder to flush it.
#[expect(clippy::unnecessary_wraps, reason = "on Unix it can fail")]
pub fn flush_folder(_folder: &Path) -> io::Result<()> {
    Ok(())
}
