//! Lower-case hexadecimal, the only spelling of hashes, keys and signatures. A second spelling
//! would give a second seed.

/// Gives a tuple struct around an array of bytes its text form, and stores it as that text.
macro_rules! spelled_in_hex {
    ($type:ident, $bytes:literal, $what:literal) => {
        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(text: &str) -> Result<Self, $crate::Error> {
                let mut bytes = [0; $bytes];
                // The text is not quoted, since a secret may have been pasted in its place.
                $crate::error::ensure!(
                    text.len() == 2 * $bytes && base16ct::lower::decode(text, &mut bytes).is_ok(),
                    Malformed,
                    "{} must be {} lower-case hexadecimal digits",
                    $what,
                    2 * $bytes
                );
                Ok(Self(bytes))
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let mut digits = [0; 2 * $bytes];
                f.write_str(base16ct::lower::encode_str(&self.0, &mut digits).expect("they fit"))
            }
        }

        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}({self})", stringify!($type))
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(text: D) -> Result<Self, D::Error> {
                String::deserialize(text)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

pub(crate) use spelled_in_hex;
