//! A file gives the same result however it was saved.

use std::fs;

use xtask::tools::feed;

use xtask::testing::{testdata, tool};

use crate::inputs;

fn forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(order).collect()
    };
    let wide = |c: char| match c {
        ' ' => '\u{3000}',
        '0'..='9' | 'A'..='Z' | 'a'..='z' => char::from_u32(c as u32 + 0xfee0).unwrap(),
        _ => c,
    };
    let mut forms = vec![
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("a BOM", format!("\u{feff}{text}").into()),
        ("UTF-16LE", utf16(u16::to_le_bytes)),
        ("UTF-16BE", utf16(u16::to_be_bytes)),
        ("trailing spaces", text.replace('\n', " \t \n").into()),
        ("an indent", format!("  {}", text.replace('\n', "\n  ")).into()),
        ("double spacing", format!("\n{}", text.replace('\n', "\n\n")).into()),
        ("no final newline", text.trim_end_matches('\n').into()),
        ("full width", text.chars().map(wide).collect::<String>().into()),
    ];
    for (name, encoding, text) in [
        (
            "Shift JIS",
            encoding_rs::SHIFT_JIS,
            format!("# 盤面の記録\n{}", text.chars().map(wide).collect::<String>()),
        ),
        (
            "Latin-1",
            encoding_rs::WINDOWS_1252,
            format!("# Andrés Müller\n{}", text.replace(' ', "\u{a0}")),
        ),
    ] {
        let (bytes, _, is_lossy) = encoding.encode(&text);
        forms.extend((!is_lossy).then(|| (name, bytes.into_owned())));
    }
    forms
}

fn check(name: &str, arguments: &[&str], folder: &str) {
    let mut failures = Vec::new();
    for path in inputs(folder) {
        let Ok(text) = fs::read_to_string(&path) else { continue };
        let answer = fs::read(path.with_extension("out"))
            .or_else(|_| fs::read(testdata(folder).join("ALL.out")))
            .unwrap();
        for (form, bytes) in forms(&text.trim_start_matches('\u{feff}').replace("\r\n", "\n")) {
            let mut output = feed(tool(name).args(arguments), &bytes).unwrap();
            // Odd text in an old encoding may be guessed wrongly. Then the message must name the remedy.
            if let Some((_, label)) = [("Shift JIS", "shift_jis"), ("Latin-1", "latin1")]
                .iter()
                .find(|(old, _)| *old == form)
                && output.stdout.is_empty()
                && String::from_utf8_lossy(&output.stderr).contains("--encoding")
            {
                output =
                    feed(tool(name).args(arguments).args(["--encoding", label]), &bytes).unwrap();
            }
            if !output.status.success() || output.stdout != answer {
                failures.push(format!(
                    "{} with {form}: {}",
                    path.display(),
                    String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or_default()
                ));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn boards_of_every_shape() {
    check("move-recorder", &["--format", "uci"], "move-recorder/shapes");
}

#[test]
fn the_samples() {
    for name in xtask::tools::NAMES {
        check(name, &[], &format!("{name}/samples"));
    }
}
