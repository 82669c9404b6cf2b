//! A key as JSON (`docs/ledger.md`, A keeper's key).

use bls12_381::Scalar;
use serde::{Deserialize, Serialize};
use zeroize::Zeroizing;

use super::{Checked, Key, Signed};
use crate::error::{ensure, error};
use crate::{Error, PublicKey};

/// It stands before the secret's digits, so that a person or a program can tell what they are.
const SECRET_MARK: &str = "EVENHAND-SECRET-";

/// More than any stored key takes. A buffer that grew would leave a copy of the secret behind.
const ROOM: usize = 1024;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct KeyFile<'a> {
    evenhand_key: u64,
    public: PublicKey,
    secret: &'a str,
    /// It may be `null` but not left out, so that a key cannot lose its memory by accident.
    #[serde(deserialize_with = "Option::deserialize")]
    signed: Option<Signed>,
    checked: Option<Checked>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Version {
    evenhand_key: u64,
}

/// Refuses a text that holds a stored key. The crate does this for whatever it reads or adds.
/// Call it on a file that other code will read and might quote, such as a list of names.
///
/// # Errors
///
/// The text holds a secret.
pub fn refuse_secret(text: &str) -> Result<(), Error> {
    ensure!(
        !text.contains(SECRET_MARK),
        Unreadable,
        "this holds a secret key, which nobody may see"
    );
    Ok(())
}

impl Key {
    /// The key as JSON, secret and all. Keep it where only its owner can read or write.
    #[expect(clippy::missing_panics_doc, reason = "it writes to memory that has room")]
    pub fn to_stored(&self) -> Zeroizing<String> {
        let (mut bytes, mut digits) =
            (Zeroizing::new(self.secret.to_bytes()), Zeroizing::new([0; 64]));
        bytes.reverse();
        let digits = base16ct::lower::encode_str(&*bytes, &mut *digits).expect("the digits fit");
        let secret = Zeroizing::new([SECRET_MARK, digits].concat());
        let Self { public, signed, checked, .. } = *self;
        let file = KeyFile { evenhand_key: 1, public, secret: &secret, signed, checked };
        let mut json = Vec::with_capacity(ROOM);
        serde_json::to_writer_pretty(&mut json, &file).expect("a key is JSON");
        json.push(b'\n');
        Zeroizing::new(String::from_utf8(json).expect("JSON is text"))
    }

    /// Reads what [`to_stored`](Self::to_stored) wrote.
    ///
    /// # Errors
    ///
    /// The text is not a key, is damaged, or is of a later version. No part of it is quoted.
    pub fn from_stored(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}');
        ensure!(text.contains(SECRET_MARK), Key, "this is not a key file: it holds no secret key");
        let damaged =
            |fault: serde_json::Error| error!(Key, "the key is damaged").on_line(fault.line());
        let Version { evenhand_key: version } = serde_json::from_str(text).map_err(damaged)?;
        ensure!(version == 1, Key, "the key is of version {version}, and only 1 can be read");
        let KeyFile { public, secret, signed, checked, .. } =
            serde_json::from_str(text).map_err(damaged)?;
        let key = read_secret(secret).map(Self::from_secret).transpose()?;
        let key = key.filter(|key| key.public == public);
        let key =
            key.ok_or_else(|| error!(Key, "the key is damaged: its two halves do not match"))?;
        Ok(Self { signed, checked, ..key })
    }
}

fn read_secret(text: &str) -> Option<Box<Zeroizing<Scalar>>> {
    let digits = text.strip_prefix(SECRET_MARK).filter(|digits| digits.len() == 64)?;
    let mut bytes = Zeroizing::new([0; 32]);
    base16ct::lower::decode(digits, &mut *bytes).ok()?;
    bytes.reverse();
    Scalar::from_bytes(&bytes).into_option().map(|secret| Box::new(Zeroizing::new(secret)))
}
