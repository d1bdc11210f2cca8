//! A journal that is torn, damaged or saved by an editor.

use std::fs;

use crate::event::Entry;
use crate::journal::{Damage, Journal};

const HEADER: &str = "{\"format\":\"arbiter-desk journal\",\"version\":3}\n";
const ROUND: &str = r#"{"entry":"undo","id":1}"#;

/// How many entries a journal has, its damaged lines, and what it holds after one more.
fn reopen(text: &str) -> anyhow::Result<(usize, Vec<u64>, String)> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("journal.jsonl"), text)?;
    let mut journal = Journal::open(folder.path(), None)?;
    let (mut entries, mut damage) = (0, Damage::default());
    journal.each_line(|_, line| {
        let is_read = line.parse::<Entry>().is_ok();
        entries += usize::from(is_read);
        damage.note(line, is_read, 0);
    })?;
    journal.commit(&serde_json::from_str(ROUND)?)?;
    let damaged = damage.0.iter().map(|&(line, _)| line).collect();
    Ok((entries, damaged, fs::read_to_string(folder.path().join("journal.jsonl"))?))
}

#[test]
fn a_last_line_may_be_torn_anywhere() {
    for cut in 0..=ROUND.len() {
        for zeros in ["", "\0\0\0"] {
            let found = reopen(&format!("{HEADER}{ROUND}\n{}{zeros}", &ROUND[..cut])).unwrap();
            let whole = 1 + usize::from(cut == ROUND.len() && zeros.is_empty());
            let text = HEADER.to_owned() + &format!("{ROUND}\n").repeat(whole + 1);
            assert_eq!(found, (whole, vec![], text), "{cut}");
        }
    }
}

#[test]
fn damaged_and_zeroed_lines_are_named_and_the_rest_is_read() {
    for (text, line) in [
        (format!("{HEADER}{{\"entr\n{ROUND}\n"), 2),
        (format!("{HEADER}\0\0\0\0{ROUND}\n"), 2),
        (format!("{HEADER}\0\0\0\0\n{ROUND}\n"), 2),
        (format!("\0\0\0\n{ROUND}\n"), 1),
    ] {
        let (entries, damaged, _) = reopen(&text).unwrap();
        assert_eq!((entries, damaged), (1, vec![line]), "{text:?}");
    }
}

#[test]
fn it_is_read_as_an_editor_on_windows_saves_it() {
    let saved = format!("\u{feff}{HEADER}{ROUND}\n").replace('\n', "\r\n");
    let (entries, damaged, _) = reopen(&saved).unwrap();
    assert_eq!((entries, damaged), (1, vec![]));
}

#[test]
fn only_a_torn_header_is_replaced() {
    assert!(reopen(&HEADER[..20]).unwrap().2.starts_with(&HEADER[..44]));
    let refusal = |text: &str| format!("{:#}", reopen(text).unwrap_err());
    assert!(refusal("my notes").contains("not the journal"));
    assert!(refusal(&HEADER.replace('3', "4")).contains("version is 4"));
}
