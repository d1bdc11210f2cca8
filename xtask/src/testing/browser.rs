//! Headless Chromium, driven through its DevTools protocol, or WebKitGTK made to answer the same.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket, stream::MaybeTlsStream};

use super::{Running, eventually, skip};

/// The windows of a desktop, and of a small phone upright and sideways.
pub const WINDOWS: [(u32, u32); 3] = [(1280, 800), (360, 600), (640, 320)];

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync --remote-debugging-port=0";

/// The line on which a browser is told what to do.
#[derive(Debug)]
enum Line {
    Chromium(Box<WebSocket<MaybeTlsStream<TcpStream>>>),
    WebKit(ChildStdin, BufReader<ChildStdout>),
}

impl Line {
    fn send(&mut self, request: &Value) -> bool {
        match self {
            Self::Chromium(socket) => socket.send(Message::text(request.to_string())).is_ok(),
            Self::WebKit(requests, _) => writeln!(requests, "{request}").is_ok(),
        }
    }

    fn receive(&mut self) -> Option<Vec<u8>> {
        match self {
            Self::Chromium(socket) => Some(socket.read().ok()?.into_data().into()),
            Self::WebKit(_, replies) => replies.split(b'\n').next()?.ok(),
        }
    }
}

/// A browser, and the tab of it that is being driven.
#[derive(Debug)]
pub struct Browser {
    line: Line,
    /// The protocol's name for the tab.
    tab: Option<Value>,
    calls: u64,
    _process: Running,
    _profile: tempfile::TempDir,
}

impl Browser {
    /// A browser, if one is installed. In CI one must be.
    pub fn start() -> Option<Self> {
        Self::start_with(&[])
    }

    /// The same with more options.
    pub fn start_with(options: &[&str]) -> Option<Self> {
        let is_there = |name: &&str| {
            Command::new(name).arg("--version").output().is_ok_and(|output| output.status.success())
        };
        // On GitHub's runners, only Chrome's sandbox works.
        let Some(name) =
            ["google-chrome", "chromium", "chromium-browser"].into_iter().find(is_there)
        else {
            skip("there is no chromium on PATH");
            return None;
        };
        let profile = tempfile::tempdir().unwrap();
        let mut command = Command::new(name);
        command
            .args(FLAGS.split_whitespace())
            .args(options)
            .arg(format!("--user-data-dir={}", profile.path().display()));
        // Chromium will not start as root with its sandbox on.
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&profile.path().metadata().unwrap()) == 0 {
            command.arg("--no-sandbox");
        }
        let process = Running(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        let address = eventually("the browser's port", || {
            let text = std::fs::read_to_string(profile.path().join("DevToolsActivePort")).ok()?;
            text.split_once('\n')
                .map(|(port, path)| format!("ws://127.0.0.1:{port}{}", path.trim()))
        });
        let line = Line::Chromium(Box::new(tungstenite::connect(address).unwrap().0));
        let mut browser = Self { line, tab: None, calls: 0, _process: process, _profile: profile };
        browser.new_tab();
        Some(browser)
    }

    /// WebKitGTK on a display of its own. It needs the packages that `.ci/release` names, and has one tab.
    pub fn start_webkit() -> Self {
        let profile = tempfile::tempdir().unwrap();
        let mut command = Command::new("xvfb-run");
        // Only the system's own Python has its bindings.
        command.args(["--auto-servernum", "/usr/bin/python3", "-c", include_str!("webkit.py")]);
        command.arg(profile.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.stderr(Stdio::null()).spawn().expect("xvfb-run is installed");
        let replies = BufReader::new(child.stdout.take().unwrap());
        let line = Line::WebKit(child.stdin.take().unwrap(), replies);
        Self { line, tab: None, calls: 0, _process: Running(child), _profile: profile }
    }

    /// Whether all of the protocol is there.
    pub fn is_chromium(&self) -> bool {
        matches!(self.line, Line::Chromium(_))
    }

    /// Goes on in a new tab, and returns the old one.
    pub fn new_tab(&mut self) -> Option<Value> {
        let old = self.tab.take();
        let target = self.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": target["targetId"], "flatten": true});
        self.tab = Some(self.call("Target.attachToTarget", attach)["sessionId"].clone());
        old
    }

    /// Goes on in another tab, which takes the place of this one.
    pub fn swap_tab(&mut self, other: &mut Option<Value>) {
        std::mem::swap(&mut self.tab, other);
        self.call("Page.bringToFront", json!({}));
    }

    /// Calls a method of the protocol, and returns its result.
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut request = json!({"id": self.calls, "method": method, "params": params});
        if let Some(tab) = &self.tab {
            request["sessionId"] = tab.clone();
        }
        assert!(self.line.send(&request), "the browser has gone");
        loop {
            let reply = self.line.receive().expect("the browser has gone");
            let reply: Value = serde_json::from_slice(&reply).unwrap();
            if reply["id"] == self.calls {
                return reply["result"].clone();
            }
        }
    }

    /// Loads a page in a window of some size.
    pub fn open(&mut self, url: &str, (width, height): (u32, u32)) {
        let metrics =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
        self.value("window.isOld = true");
        self.call("Page.navigate", json!({"url": url}));
        self.wait_for("!window.isOld && document.readyState === 'complete'");
    }

    /// Loads the page again.
    pub fn reload(&mut self) {
        self.value("window.isOld = true");
        self.call("Page.reload", json!({}));
        self.wait_for("!window.isOld && document.readyState === 'complete'");
    }

    /// The value of an expression in the page, or null if it throws.
    pub fn value(&mut self, expression: &str) -> Value {
        let reply =
            self.call("Runtime.evaluate", json!({"expression": expression, "returnByValue": true}));
        if reply["exceptionDetails"].is_null() {
            reply["result"]["value"].clone()
        } else {
            Value::Null
        }
    }

    /// Waits until an expression in the page is true.
    pub fn wait_for(&mut self, condition: &str) {
        eventually(condition, || (self.value(condition) == true).then_some(()));
    }

    /// The text of each element that a selector finds.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let texts = self.value(&format!(
            "[...document.querySelectorAll({selector:?})].map((found) => found.innerText)"
        ));
        serde_json::from_value(texts).unwrap()
    }

    /// Scrolls to the first such element whose text holds a phrase, once it is shown, and clicks there with the mouse.
    pub fn click(&mut self, selector: &str, phrase: &str) {
        self.click_times(selector, phrase, 1);
    }

    /// The same with two clicks.
    pub fn double_click(&mut self, selector: &str, phrase: &str) {
        self.click_times(selector, phrase, 2);
    }

    /// A picture that arrives may move the element between the aim and the click. That click is stopped and made again.
    fn click_times(&mut self, selector: &str, phrase: &str, times: u32) {
        let aim = format!(
            "{{ const found = [...document.querySelectorAll({selector:?})].find((each) => each.innerText.includes({phrase:?}));
                found.scrollIntoView({{block: 'center'}});
                const [box] = found.getClientRects();
                removeEventListener('click', window.stopMiss, true);
                window.hasMissed = false;
                window.stopMiss = (event) => {{
                  const [now = box] = found.getClientRects();
                  if (found.contains(event.target) || (now.x === box.x && now.y === box.y)) return;
                  window.hasMissed = true;
                  event.preventDefault();
                  event.stopPropagation();
                }};
                addEventListener('click', stopMiss, {{capture: true, once: true}});
                box.width > 0 && [box.x + box.width / 2, box.y + box.height / 2] }}"
        );
        let at = eventually(phrase, || {
            let at = Some(self.value(&aim)).filter(Value::is_array)?;
            self.click_at(&at, 1);
            (self.value("window.hasMissed") != true).then_some(at)
        });
        (2..=times).for_each(|count| self.click_at(&at, count));
    }

    fn click_at(&mut self, at: &Value, count: u32) {
        for kind in ["mousePressed", "mouseReleased"] {
            self.call(
                "Input.dispatchMouseEvent",
                json!({"type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": count}),
            );
        }
    }

    /// Chooses files for the first such input.
    pub fn choose_files(&mut self, selector: &str, files: &[PathBuf]) {
        let expression = format!("document.querySelector({selector:?})");
        let input = self.call("Runtime.evaluate", json!({"expression": expression}));
        self.call(
            "DOM.setFileInputFiles",
            json!({"objectId": input["result"]["objectId"], "files": files}),
        );
    }

    /// Waits until the first such element holds a phrase.
    pub fn wait_for_text(&mut self, selector: &str, phrase: &str) {
        self.wait_for(&format!(
            "document.querySelector({selector:?}).innerText.includes({phrase:?})"
        ));
    }

    /// Presses a key.
    pub fn press(&mut self, key: &str) {
        let text = if key == "Enter" { "\r" } else { "" };
        self.call("Input.dispatchKeyEvent", json!({"type": "keyDown", "key": key, "text": text, "windowsVirtualKeyCode": text.bytes().next().unwrap_or(0)}));
        self.call("Input.dispatchKeyEvent", json!({"type": "keyUp", "key": key}));
    }

    /// Types into the first such element.
    pub fn type_in(&mut self, selector: &str, text: &str) {
        self.click(selector, "");
        self.call("Input.insertText", json!({"text": text}));
    }

    /// Whether the first such element is wholly in the window, with nothing over its middle.
    pub fn shows(&mut self, selector: &str) -> bool {
        let test = format!(
            "{{ const found = document.querySelector({selector:?}), box = found.getBoundingClientRect();
                box.top > -1 && box.left > -1 && box.bottom < innerHeight + 1 && box.right < innerWidth + 1
                  && found.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)) }}"
        );
        self.value(&test) == true
    }

    /// Whether the page is wider than its window.
    pub fn overflows(&mut self) -> bool {
        self.value("document.documentElement.scrollWidth > innerWidth") != false
    }
}

impl Drop for Browser {
    /// Killing only the first of its processes would leave the others running.
    fn drop(&mut self) {
        self.line.send(&json!({"id": 0, "method": "Browser.close"}));
        while self.line.receive().is_some() {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_click_follows_a_button_that_has_moved_away() {
        let Some(mut browser) = Browser::start() else { return };
        let page = "<body onmousedown='late.hidden = false' onclick='clicked.push(event.target.id)'>\
                    <p id=late hidden style='height: 200px'></p><button id=wanted>Press</button>";
        browser.open(&format!("data:text/html,{page}"), WINDOWS[0]);
        browser.value("window.clicked = []");
        browser.click("button", "Press");
        assert_eq!(browser.value("clicked"), json!(["wanted"]));
    }
}
