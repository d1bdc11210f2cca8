//! A camera's URL, less its secrets. Makers put a password before the host, in the query or in the path, and
//! people do not escape it, so this is no job for a strict parser.

use std::fmt;

/// The value of a key that holds one of these is shown, since it picks one of a recorder's cameras.
const PICKING_WORDS: [&str; 12] = [
    "channel", "chn", "cam", "stream", "subtype", "src", "source", "monitor", "profile", "track",
    "action", "board",
];
const PICKING_KEYS: [&str; 6] = ["ch", "c", "id", "n", "name", "input"];
const SECRET_WORDS: [&str; 6] = ["pass", "pw", "key", "token", "auth", "secret"];
/// A run of so many letters and digits in a path is taken for a key.
const LEAST_KEY: usize = 16;

pub(super) struct Address<'a> {
    scheme: &'a str,
    user: &'a str,
    host: &'a str,
    path: &'a str,
    query: &'a str,
}

fn picks_camera(key: &str) -> bool {
    let key = key.to_lowercase();
    let holds = |words: &[&str]| words.iter().any(|word| key.contains(word));
    (holds(&PICKING_WORDS) || PICKING_KEYS.contains(&key.as_str())) && !holds(&SECRET_WORDS)
}

impl<'a> Address<'a> {
    pub(super) fn parse(url: &'a str) -> Option<Self> {
        let (scheme, rest) = url.split_once("://")?;
        // An @ ends the user's part, unless it is in the value of a key after the host.
        let end_of_host = rest.find(['/', '?']).unwrap_or(rest.len());
        let first_value = rest[end_of_host..].find('=').map_or(rest.len(), |at| end_of_host + at);
        let (user, rest) = rest.split_at(rest[..first_value].rfind('@').map_or(0, |at| at + 1));
        let (host, rest) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
        let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
        Some(Self { scheme, user, host, path, query })
    }

    pub(super) fn place(&self) -> String {
        format!("{}://{}", self.scheme, self.host)
    }

    /// Whether a word holds a piece of anything but its host.
    pub(super) fn is_quoted_in(&self, word: &str) -> bool {
        let parts = [self.user, self.path, self.query];
        let mut pieces = parts.into_iter().flat_map(|part| part.split([' ', ':', '@']));
        pieces.any(|piece| piece.len() > 3 && word.contains(piece))
    }
}

/// A segment of a path, with `*` for the values in it that may be secret.
fn masked(segment: &str) -> String {
    let Some((mut key, mut rest)) = segment.split_once('=') else {
        let is_key = |run: &str| run.len() >= LEAST_KEY && run.contains(|c: char| c.is_numeric());
        let has_key = segment.split(|c: char| !c.is_alphanumeric() && c != '-').any(is_key);
        return if has_key { "*" } else { segment }.to_owned();
    };
    let mut text = String::new();
    loop {
        // A value reaches up to the separator before the next key.
        let next = rest.split_once('=').and_then(|(both, later)| {
            let (value, key) = both.split_at(both.rfind(['_', '&', ';', ','])?);
            Some((value, key, later))
        });
        let value = next.map_or(rest, |(value, ..)| value);
        text.extend([key, "=", if picks_camera(key) { value } else { "*" }]);
        match next {
            Some((_, next_key, later)) => (key, rest) = (next_key, later),
            None => return text,
        }
    }
}

impl fmt::Display for Address<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path: Vec<_> = self.path.split('/').map(masked).collect();
        write!(f, "{}{}", self.place(), path.join("/"))?;
        let is_shown = |pair: &&str| pair.split_once('=').is_some_and(|(key, _)| picks_camera(key));
        let shown: Vec<_> = self.query.split(['&', ';']).filter(is_shown).collect();
        if shown.is_empty() { Ok(()) } else { write!(f, "?{}", shown.join("&")) }
    }
}
