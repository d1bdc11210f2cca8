//! A simulated phone, which makes the requests that the phones' page does.

use std::path::Path;

use anyhow::{Context, ensure};
use serde_json::{Value, json};
use ureq::tls::{Certificate, RootCerts, TlsConfig};

use super::Desk;

/// It trusts only its server's own certificate.
#[derive(Debug)]
pub struct Phone {
    /// A client that takes any status, and uses no proxy.
    pub agent: ureq::Agent,
    /// The address in the desk's code.
    pub invitation: String,
    /// The key that it has made.
    pub key: String,
    /// The number of its last still.
    pub stills: u64,
}

impl Desk {
    /// The address in its code for phones, if it serves those.
    pub fn invitation(&self) -> anyhow::Result<String> {
        let cameras: Value =
            self.agent.get(self.keyed("cameras")).call()?.body_mut().read_json()?;
        Ok(cameras["invitations"][0]["address"].as_str().context("no invitation")?.to_owned())
    }
}

impl Phone {
    /// One that has scanned the code of the desk on a folder.
    pub fn new(desk: &Desk, folder: &Path) -> anyhow::Result<Self> {
        Self::invited(desk.invitation()?, &folder.join("phones-certificate.pem"))
    }

    /// One that has scanned the code of any server, whose certificate is in a file.
    pub fn invited(invitation: String, certificate: &Path) -> anyhow::Result<Self> {
        let pem = std::fs::read(certificate)?;
        let roots = RootCerts::new_with_certs(&[Certificate::from_pem(&pem)?]);
        let config = ureq::Agent::config_builder()
            .tls_config(TlsConfig::builder().root_certs(roots).build())
            .http_status_as_error(false)
            .timeout_await_100(None)
            .proxy(None);
        let key = format!("{:032x}", fastrand::u128(..));
        Ok(Self { agent: config.build().into(), invitation, key, stills: 0 })
    }

    /// Makes a request, which is a POST if it has a body, and returns the status and the answer.
    pub fn request(&self, path: &str, body: Option<&[u8]>) -> anyhow::Result<(u16, String)> {
        let (site, join) = self.invitation.split_once('?').context("no key in the code")?;
        let url = format!("{site}{path}{}{join}", if path.contains('?') { '&' } else { '?' });
        let bearer = format!("Bearer {}", self.key);
        let mut response = match body {
            Some(body) => {
                let kind = if body.starts_with(b"{") { "application/json" } else { "image/jpeg" };
                self.agent
                    .post(url)
                    .header("Authorization", bearer)
                    // A refusal would else race with the body, on a connection that is being closed.
                    .header("Expect", "100-continue")
                    .content_type(kind)
                    .send(body)?
            }
            None => self.agent.get(url).header("Authorization", bearer).call()?,
        };
        Ok((response.status().as_u16(), response.body_mut().read_to_string()?))
    }

    fn json(&self, path: &str, body: Option<&[u8]>) -> anyhow::Result<Value> {
        let (status, answer) = self.request(path, body)?;
        ensure!(status == 200, "{status}: {answer}");
        Ok(serde_json::from_str(&answer)?)
    }

    /// Asks for a table, and returns the admission.
    pub fn ask(&self, board: usize) -> anyhow::Result<Value> {
        let wish = json!({"section": "", "board": board}).to_string();
        Ok(self.json("ask", Some(wish.as_bytes()))?["admission"].take())
    }

    /// Its game and its aim.
    pub fn table(&self) -> anyhow::Result<Value> {
        self.json("table?filming=true", None)
    }

    /// Sends a still that was taken so many seconds ago, and returns the status.
    pub fn send(&mut self, jpeg: &[u8], age: f64) -> anyhow::Result<u16> {
        self.stills += 1;
        let (number, missed) = (self.stills, self.stills == 1);
        Ok(self.request(&format!("still?number={number}&age={age}&missed={missed}"), Some(jpeg))?.0)
    }
}
