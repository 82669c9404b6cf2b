//! A ledger's file and a key's, locked together, and the order in which they are written.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use evenhand_ledger::{Added, Key, Ledger, limits};
use evenhand_records::text::read_text;

use super::{advised, key, progress};
use crate::store::{Access, Locked};
use crate::terminal;

/// A ledger's file, and the text that it holds.
pub struct LedgerFile {
    file: Locked,
    text: String,
}

impl LedgerFile {
    pub fn open(path: &Path) -> Result<Self> {
        let file = Locked::open(path, Access::Usual)?;
        let text = read_text(file.file(), limits::TEXT_MIB);
        Ok(Self { text: text.with_context(|| path.display().to_string())?, file })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn save(&mut self, text: &str) -> Result<()> {
        if self.text != text {
            self.file.replace(text.as_bytes())?;
            text.clone_into(&mut self.text);
        }
        Ok(())
    }
}

/// A checked ledger, and perhaps a key for it. No other run can change either meanwhile.
pub struct Files {
    pub ledger: Ledger,
    ledger_file: LedgerFile,
    key: Option<(Key, Locked)>,
}

impl Files {
    /// Every run locks the key before the ledger, so that no two wait for each other.
    pub fn open(path: &Path, key_path: Option<&Path>) -> Result<Self> {
        let (mut key, mut is_trusted) = (None, true);
        if let Some(key_path) = key_path {
            let name = key_path.display();
            let is_same = same_file::is_same_file(path, key_path).unwrap_or(false);
            ensure!(!is_same, "{name} cannot be both the ledger and the key");
            let file = Locked::open(key_path, Access::Owner)?;
            let read = key::read(file.file()).with_context(|| name.to_string())?;
            if key::is_exposed(file.file()).with_context(|| name.to_string())? {
                terminal::note(format_args!("other users of this computer could open {name}"));
                is_trusted = false;
            }
            key = Some((read, file));
        }
        let ledger_file = LedgerFile::open(path)?;
        // What a key remembers of checked shares counts only if nobody else could have written it.
        let memory = key.as_ref().filter(|_| is_trusted).map(|(key, _)| key);
        let ledger = Ledger::read_with(ledger_file.text(), memory, progress::bar());
        Ok(Self { ledger: ledger.with_context(|| path.display().to_string())?, ledger_file, key })
    }

    pub fn key(&self) -> Option<&Key> {
        self.key.as_ref().map(|(key, _)| key)
    }

    /// Lets the key, if there is one, give up a signed ask that the ledger lacks.
    pub fn abandon(&mut self) -> Result<Option<u64>> {
        let Some((key, _)) = &mut self.key else { return Ok(None) };
        Ok(key.abandon(&self.ledger)?)
    }

    /// Saves what was added, and signs all that is due if there is a key. It saves nothing if the
    /// key refuses.
    ///
    /// The asks are saved before the key, which would refuse a ledger without them. The key is
    /// saved before its shares, so that no signature is ever seen that it does not remember. After
    /// a crash at any point, signing again gives the same shares.
    pub fn save_and_sign(&mut self) -> Result<Added> {
        let Self { ledger, ledger_file, key } = self;
        let Some((key, key_file)) = key else {
            return ledger_file.save(ledger.text()).map(|()| Added::default());
        };
        key.due(ledger).map_err(advised)?;
        ledger_file.save(ledger.text())?;
        let shares = key.sign(ledger, |stored| key_file.replace(stored.as_bytes()));
        shares.and_then(|shares| ledger_file.save(ledger.text()).map(|()| shares)).context(
            "the asks are in the ledger, but not your shares; finish with `evenhand ledger answer`",
        )
    }
}
