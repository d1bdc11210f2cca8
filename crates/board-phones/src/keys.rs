//! Secrets: the keys in addresses, and those that phones make for themselves.

use std::io::{self, Write};
use std::path::Path;
use std::{fmt, fs};

use aws_lc_rs::digest::{SHA256, digest};
use serde::{Deserialize, Serialize};

const KEY_DIGITS: usize = 32;

/// Replaces a file with one that only its owner can read.
pub fn write_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A temporary file is made so.
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    file.write_all(bytes)?;
    file.as_file().sync_data()?;
    file.persist(path)?;
    Ok(())
}

fn is_key(text: &str) -> bool {
    text.len() == KEY_DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A random secret that an address holds.
#[derive(Clone)]
pub struct Key(String);

impl Key {
    /// The key in a file. If that has none, it gets a new one.
    pub fn stored(path: &Path) -> io::Result<Self> {
        let stored = fs::read_to_string(path).unwrap_or_default();
        if is_key(stored.trim()) {
            return Ok(Self(stored.trim().to_owned()));
        }
        let key = format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?);
        write_private(path, format!("{key}\n").as_bytes())?;
        Ok(Self(key))
    }

    /// Its digits.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Compares in a time that does not tell where they differ.
    pub fn is(&self, given: &str) -> bool {
        let differences = self.0.bytes().zip(given.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
        self.0.len() == given.len() && differences == 0
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Key")
    }
}

/// A phone at one table. It is a digest of the key that the phone has made, so it may be stored and shown.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Phone(String);

impl Phone {
    /// The phone that has a key of 32 hexadecimal digits.
    pub fn with_key(key: &str) -> Option<Self> {
        if !is_key(key) {
            return None;
        }
        let digest = digest(&SHA256, key.as_bytes());
        let bytes = digest.as_ref().iter().take(KEY_DIGITS / 2);
        Some(Self(bytes.map(|byte| format!("{byte:02x}")).collect()))
    }

    /// Four characters that its own screen shows too, by which an arbiter tells it from others.
    pub fn code(&self) -> String {
        self.0.chars().take(4).collect::<String>().to_uppercase()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_stays_until_its_file_is_deleted() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("key.txt");
        let first = Key::stored(&path).unwrap();
        assert!(Key::stored(&path).unwrap().is(first.as_str()));
        assert!(!first.is("") && !first.is(&first.as_str()[1..]));
        fs::remove_file(&path).unwrap();
        assert!(!Key::stored(&path).unwrap().is(first.as_str()));
    }

    #[test]
    fn what_is_stored_of_a_phone_is_not_its_key() {
        let phone = Phone::with_key(&"0".repeat(KEY_DIGITS)).unwrap();
        // As `sha256sum` has it.
        assert_eq!(phone.0, "84e0c0eafaa95a34c293f278ac52e45c");
        assert_ne!(Phone::with_key(&phone.0), Some(phone));
        assert_eq!(Phone::with_key(""), None);
    }
}
