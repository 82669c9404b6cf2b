//! Locking and replacing a file on Unix.
//!
//! The lock is on the file itself. It binds only those who ask for it, so it stops no reader.

use std::fs::{File, TryLockError};
use std::io;
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;

use anyhow::{Context, Result};
use same_file::Handle;
use tempfile::NamedTempFile;

use super::Access;

#[derive(Debug)]
pub struct Lock(Handle);

impl Lock {
    /// Calls `on_wait` before each wait for another run.
    pub fn take(path: &Path, mut on_wait: impl FnMut()) -> io::Result<Self> {
        loop {
            let file = File::options().read(true).write(true).open(path)?;
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => {
                    on_wait();
                    file.lock()?;
                }
                locked => locked?,
            }
            // The run that held the lock may have put a new file in this one's place.
            let handle = Handle::from_file(file)?;
            if handle == Handle::from_path(path)? {
                return Ok(Self(handle));
            }
        }
    }

    pub fn file(&self) -> &File {
        self.0.as_file()
    }

    /// The draft is locked before it gets the file's name, so no other run can slip in.
    pub fn replace(&mut self, path: &Path, draft: NamedTempFile) -> io::Result<()> {
        draft.as_file().lock()?;
        self.0 = Handle::from_file(draft.persist(path)?)?;
        Ok(())
    }
}

/// Lets the same people use the draft as could use the file. A private file passes on only its owner.
pub fn pass_on_access(file: &File, draft: &File, access: Access) -> Result<()> {
    let (old, new) = (file.metadata()?, draft.metadata()?);
    if old.uid() != new.uid() {
        // Only root may give a file away. Anyone else becomes its owner by saving it.
        fchown(draft, Some(old.uid()), None).ok();
    }
    if access == Access::Owner {
        return Ok(());
    }
    if old.gid() != new.gid() {
        let kept = fchown(draft, None, Some(old.gid()));
        // The group makes no difference if it has the same rights as everyone else.
        if (old.mode() >> 3) & 0o7 != old.mode() & 0o7 {
            kept.with_context(|| {
                format!(
                    "its group, number {}, would lose its access; join that group, or use chgrp to \
                     give the file one of yours",
                    old.gid()
                )
            })?;
        }
    }
    draft.set_permissions(old.permissions())?;
    #[cfg(target_os = "linux")]
    pass_on_access_list(file, draft)?;
    Ok(())
}

/// Copies what `setfacl` granted. A file system without such lists fails to give one.
#[cfg(target_os = "linux")]
fn pass_on_access_list(file: &File, draft: &File) -> io::Result<()> {
    use xattr::FileExt;
    const NAME: &str = "system.posix_acl_access";
    file.get_xattr(NAME).ok().flatten().map_or(Ok(()), |list| draft.set_xattr(NAME, &list))
}

/// A rename is on the disk only once its folder is.
pub fn flush_folder(folder: &Path) -> io::Result<()> {
    File::open(folder)?.sync_all()
}
