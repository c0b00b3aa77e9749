//! Addresses, credentials and TLS.

use std::error::Error;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use async_nats::{Client, ConnectError, ConnectErrorKind, ConnectOptions, Event, ServerAddr};
use parking_lot::Mutex;
use percent_encoding::percent_decode_str;

use super::PATIENCE;

/// `config/default.toml` describes these. There is no `Debug`: some are secrets.
#[derive(Clone)]
pub struct Settings {
    pub urls: String,
    pub user: Option<String>,
    pub password: Option<String>,
    pub token: Option<String>,
    pub credentials_file: Option<PathBuf>,
    pub ca_file: Option<PathBuf>,
    pub cert_file: Option<PathBuf>,
    pub key_file: Option<PathBuf>,
    pub replicas: usize,
    pub lease: Duration,
    pub lookup_time: Duration,
    pub cache_entries: u64,
}

impl Settings {
    /// The error is one line, and holds no secret.
    pub(super) async fn connect(&self) -> Result<Client, String> {
        let given: Result<Vec<ServerAddr>, _> =
            self.urls.split(',').map(|url| url.trim().parse()).collect();
        let given = given.map_err(|_| BAD_URL)?;
        let servers: Vec<_> = given.iter().map(bare).collect::<Option<_>>().ok_or(BAD_URL)?;
        let refused = |error| format!("cannot use NATS: {error}; check the nats_ settings");
        match self.options(&given).await?.connect(&servers).await {
            Err(error) if may_pass(&error) => {
                tracing::warn!("cannot reach NATS, and will keep trying: {error}");
                let options = self.options(&given).await?.retry_on_initial_connect();
                options.connect(&servers).await.map_err(refused)
            }
            outcome => outcome.map_err(refused),
        }
    }

    async fn options(&self, servers: &[ServerAddr]) -> Result<ConnectOptions, String> {
        let last_event = Mutex::default();
        let options = ConnectOptions::new()
            .name("ludograph")
            .ping_interval(PATIENCE)
            .request_timeout(Some(PATIENCE))
            .max_reconnects(None)
            .reconnect_delay_callback(|tries| {
                Duration::from_millis(50 * (tries.clamp(1, 11) as u64 - 1))
            })
            .event_callback(move |event| {
                log(&event, &last_event);
                async {}
            });
        self.with_tls(self.with_credentials(options, servers).await?)
    }

    async fn with_credentials(
        &self,
        mut options: ConnectOptions,
        servers: &[ServerAddr],
    ) -> Result<ConnectOptions, String> {
        let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        match servers.iter().find_map(|server| Some((server.username()?, server.password()))) {
            Some((user, Some(password))) => {
                options = options.user_and_password(decode(user), decode(password));
            }
            Some((token, None)) => options = options.token(decode(token)),
            None => {}
        }
        if let Some(user) = self.user.clone() {
            options = options.user_and_password(user, self.password.clone().unwrap_or_default());
        }
        if let Some(token) = self.token.clone() {
            options = options.token(token);
        }
        let Some(path) = &self.credentials_file else { return Ok(options) };
        let unusable = |error: io::Error| {
            format!("bad setting nats_credentials_file: {}: {}", path.display(), error.kind())
        };
        options.credentials_file(path).await.map_err(unusable)
    }

    fn with_tls(&self, mut options: ConnectOptions) -> Result<ConnectOptions, String> {
        for path in [&self.ca_file, &self.cert_file, &self.key_file].into_iter().flatten() {
            std::fs::read(path).map_err(|e| format!("cannot read {}: {e}", path.display()))?;
            options = options.require_tls(true);
        }
        if let Some(authority) = self.ca_file.clone() {
            options = options.add_root_certificates(authority);
        }
        match (self.cert_file.clone(), self.key_file.clone()) {
            (Some(certificate), Some(key)) => Ok(options.add_client_certificate(certificate, key)),
            (None, None) => Ok(options),
            _ => Err("bad setting nats_cert_file: it and nats_key_file go together".into()),
        }
    }
}

/// An outage repeats one event twice a second, which is logged once.
fn log(event: &Event, last: &Mutex<String>) {
    let text = event.to_string();
    let is_new = std::mem::replace(&mut *last.lock(), text.clone()) != text;
    match event {
        Event::Connected => tracing::info!("connected to NATS"),
        _ if is_new => tracing::warn!("NATS: {text}"),
        _ => {}
    }
}

/// Whether the server is only away, and has not turned this node down.
fn may_pass(error: &ConnectError) -> bool {
    // A failed TLS handshake is reported as invalid data.
    let cause = error.source().and_then(|it| it.downcast_ref::<io::Error>()).map(io::Error::kind);
    match error.kind() {
        ConnectErrorKind::Io => cause != Some(io::ErrorKind::InvalidData),
        kind => matches!(kind, ConnectErrorKind::Dns | ConnectErrorKind::TimedOut),
    }
}

const BAD_URL: &str =
    "bad setting nats: it must be like nats://host:4222 or tls://host:4222, or several with commas";

/// The address without its credentials, which could otherwise reach a log.
fn bare(server: &ServerAddr) -> Option<ServerAddr> {
    let mut url = server.clone().into_inner();
    // A slash in a password makes the rest of it a path, and its start the host.
    let is_plain = matches!(url.path(), "" | "/") && url.query().or(url.fragment()).is_none();
    if !is_plain || !matches!(url.scheme(), "nats" | "tls") {
        return None;
    }
    url.set_username("").and(url.set_password(None)).ok()?;
    ServerAddr::from_url(url).ok()
}
