//! A running `arbiter-desk`, and mocks of the services that it talks to. All are on loopback.

mod lichess;
mod livechess;
mod phone;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use anyhow::ensure;
use serde_json::Value;

pub use lichess::{Lichess, Request};
pub use livechess::LiveChess;
pub use phone::Phone;

/// A desk that is killed when it is dropped.
#[derive(Debug)]
pub struct Desk {
    /// Its process.
    pub process: Child,
    /// The address that it printed.
    pub address: String,
    /// A client that takes any status, and uses no proxy.
    pub agent: ureq::Agent,
}

impl Desk {
    /// Runs a command on a free port, and waits until it serves its page.
    pub fn start(command: &mut Command) -> anyhow::Result<Self> {
        if command.get_args().all(|argument| argument != "--listen") {
            command.args(["--listen", "127.0.0.1:0"]);
        }
        for proxy in ["ALL_PROXY", "HTTP_PROXY", "HTTPS_PROXY"] {
            command.env_remove(proxy).env_remove(proxy.to_lowercase());
        }
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let process = command.stdout(Stdio::piped()).spawn()?;
        let mut desk = Self { process, address: String::new(), agent: config.build().into() };
        if let Some(out) = desk.process.stdout.take() {
            BufReader::new(out).read_line(&mut desk.address)?;
        }
        ensure!(desk.address.pop() == Some('\n'), "the desk did not start");
        Ok(desk)
    }

    /// The address of a path, with no key.
    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.address.split('?').next().unwrap_or_default())
    }

    /// The same with the key, if it has one.
    pub fn keyed(&self, path: &str) -> String {
        let key = self.address.split_once('?').map_or("", |(_, key)| key);
        format!("{}{}{key}", self.url(path), if path.contains('?') { '&' } else { '?' })
    }

    /// The text at a path.
    pub fn text(&self, path: &str) -> anyhow::Result<String> {
        Ok(self.agent.get(self.url(path)).call()?.body_mut().read_to_string()?)
    }

    /// The JSON at a path.
    pub fn get(&self, path: &str) -> anyhow::Result<Value> {
        Ok(serde_json::from_str(&self.text(path)?)?)
    }

    /// Does what the page would ask for. A refusal or a question is an error.
    pub fn act(&self, action: &Value) -> anyhow::Result<()> {
        let mut response = self.agent.post(self.url("act")).send_json(action)?;
        let answer = response.body_mut().read_to_string()?;
        ensure!(answer.starts_with("{\"done\""), "{answer}");
        Ok(())
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

fn locked<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
