//! The review page, used in headless Chromium at the widths of a desktop and a phone.

use std::fs;
use std::io::Write;
use std::process::Command;

use crate::{testdata, tool};

/// Loads the page into frames, uses it, and writes what it found into its own body.
const HARNESS: &str = r#"<!DOCTYPE html><body><script>
for (const width of [1280, 360]) {
  const frame = Object.assign(document.createElement("iframe"), { width, height: 800, srcdoc: PAGE });
  frame.onload = () => {
    const view = frame.contentWindow, page = view.document, one = (selector) => page.querySelector(selector);
    const shown = () => one("[aria-current]").textContent + " " + one(".board title").textContent;
    const press = (key) => view.dispatchEvent(new view.KeyboardEvent("keydown", { key }));
    const found = [width, one("h1").textContent, "scripts " + page.scripts.length, "hacked " + view.hacked];
    found.push("overflows " + (page.documentElement.scrollWidth > view.innerWidth), one(".card code").textContent);
    const [seen, decoded] = [...page.querySelectorAll(".card figure")].map((figure) => figure.getBoundingClientRect());
    found.push("side by side " + (seen.top === decoded.top && seen.right <= decoded.left && seen.width > 120));
    ["ArrowLeft", "ArrowRight", "ArrowRight", "ArrowLeft"].forEach(press);
    found.push(shown());
    one(".card [data-go]").click();
    found.push(one("[aria-current]").textContent, "fetched " + view.performance.getEntriesByType("resource").length);
    document.body.append(Object.assign(document.createElement("pre"), { textContent: found.join("|") }));
  };
  document.body.append(frame);
}
</script>"#;

#[test]
fn the_page_works_in_a_browser() {
    let is_there = |name: &&str| {
        Command::new(name).arg("--version").output().is_ok_and(|output| output.status.success())
    };
    let Some(browser) =
        ["chromium", "chromium-browser", "google-chrome"].into_iter().find(is_there)
    else {
        // Written past the test harness, which would hide it.
        return writeln!(
            std::io::stderr(),
            "SKIPPED the review page's browser test: there is no chromium on PATH"
        )
        .unwrap();
    };
    let folder = tempfile::tempdir().unwrap();
    let arguments = [
        "--repair",
        "--review",
        "page.html",
        "--tag",
        "White=<script>hacked=1</script>",
        "--tag",
        "Black=<img src=x onerror=hacked=1>",
    ];
    let log = testdata("move-recorder/occupancy/hex-a1-bit-0.txt");
    assert!(
        tool("move-recorder")
            .current_dir(&folder)
            .arg(log)
            .args(arguments)
            .output()
            .unwrap()
            .status
            .success()
    );
    let page =
        serde_json::Value::from(fs::read_to_string(folder.path().join("page.html")).unwrap())
            .to_string()
            .replace('<', "\\u003c");
    fs::write(folder.path().join("harness.html"), HARNESS.replace("PAGE", &page)).unwrap();

    let mut chromium = Command::new(browser);
    chromium.current_dir(&folder).args("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync".split(' '));
    // Chromium will not start as root with its sandbox on.
    #[cfg(unix)]
    chromium.args(
        (std::os::unix::fs::MetadataExt::uid(&folder.path().metadata().unwrap()) == 0)
            .then_some("--no-sandbox"),
    );
    let output = chromium
        .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
        .args(["--dump-dom", "harness.html"])
        .output()
        .unwrap();
    let dom = String::from_utf8(output.stdout).unwrap();
    let found: Vec<_> = dom
        .split("<pre>")
        .skip(1)
        .map(|pre| pre.split("</pre>").next().unwrap().replace("&lt;", "<").replace("&gt;", ">"))
        .collect();
    for width in [1280, 360] {
        let expected = format!(
            "{width}|Game 1: <script>hacked=1</script> \u{2013} <img src=x onerror=hacked=1>|scripts 1|hacked undefined|overflows false|--fix 1:11=b7a8q|\
             side by side true|1. e4 rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR|6. bxa8=Q|fetched 0"
        );
        assert!(
            found.contains(&expected),
            "{found:#?}\n{}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
}
