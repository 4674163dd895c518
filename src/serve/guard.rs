//! Keeps out other users of this machine, and other sites in the user's browser.

use std::io;

use sha2::{Digest, Sha256};

use crate::error::{Error, Result};

pub struct Guard {
    port: u16,
    secret: String,
}

impl Guard {
    pub fn new(port: u16) -> Result<Self> {
        let mut bytes = [0; 16];
        let drawn = getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()));
        drawn.map_err(Error::io("draw", "a secret"))?;
        Ok(Self { port, secret: hex::encode(bytes) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.secret)
    }

    /// What follows the secret in `url`, if the request may be answered. Only one that `acts` must have an origin,
    /// since a browser sends none for a page or a download.
    pub fn admit<'a>(
        &self,
        url: &'a str,
        host: Option<&str>,
        origin: Option<&str>,
        acts: bool,
    ) -> Option<&'a str> {
        // A browser leaves out the usual port.
        let port = if self.port == 80 { String::new() } else { format!(":{}", self.port) };
        let host = host.filter(|host| matches!(host.strip_suffix(&port), Some("127.0.0.1" | "localhost")))?;
        let is_own = origin.map_or(!acts, |origin| origin.strip_prefix("http://") == Some(host));
        let (secret, rest) = url.strip_prefix('/')?.split_once('/')?;
        // The time taken to compare digests tells nothing of the secret.
        (is_own && Sha256::digest(secret) == Sha256::digest(&self.secret)).then_some(rest)
    }
}
