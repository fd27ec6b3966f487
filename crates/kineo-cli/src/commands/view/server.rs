//! HTTP on loopback, for the user's own page alone.
//!
//! Three checks keep other pages in the browser out. The `Host` must be a name for loopback, which
//! defeats DNS rebinding; an `Origin` must be the server's own; and every path starts with a secret
//! that only the printed address holds, which also keeps out other users of the machine.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpListener};

use kineo_formats::{Diagnostic, Place, rules};
use serde_json::Value;
use tiny_http::{Header, Method, Request, Response};

use super::api::Api;
use super::page;

/// The longest question: room for a skim of as many cells as a layer can have.
const QUESTION_BYTES: u64 = 2 << 20;

const HEADERS: [(&str, &str); 5] = [
    ("Cache-Control", "no-store"),
    (
        "Content-Security-Policy",
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
];

/// The answer to one request.
pub(super) struct Reply {
    pub(super) status: u16,
    pub(super) kind: &'static str,
    pub(super) body: Vec<u8>,
    /// What the page should tell the user about the body.
    pub(super) notice: Option<String>,
}

impl Reply {
    pub(super) fn new(kind: &'static str, body: impl Into<Vec<u8>>) -> Self {
        Self { status: 200, kind, body: body.into(), notice: None }
    }

    pub(super) fn json(value: &Value) -> Self {
        Self::new("application/json", value.to_string())
    }

    pub(super) fn refusal(status: u16, reason: &str) -> Self {
        Self { status, ..Self::new("text/plain; charset=utf-8", reason) }
    }

    fn send(self, request: Request) -> io::Result<()> {
        let own = [("Content-Type", self.kind)].into_iter();
        let own = own.chain(self.notice.as_deref().map(|notice| ("Kineo-Notice", notice)));
        let headers = own.chain(HEADERS).flat_map(|(name, value)| Header::from_bytes(name, value));
        let length = Some(self.body.len());
        let response =
            Response::new(self.status.into(), headers.collect(), &self.body[..], length, None);
        // Written in pieces, the last would wait some 40 ms for the first to be acknowledged.
        let (mut bytes, version) = (Vec::new(), request.http_version().clone());
        let head_only = *request.method() == Method::Head;
        response.with_chunked_threshold(usize::MAX).raw_print(
            &mut bytes,
            version,
            &[],
            head_only,
            None,
        )?;
        let mut socket = request.into_writer();
        socket.write_all(&bytes).and_then(|()| socket.flush())
    }
}

pub(super) struct Server {
    http: tiny_http::Server,
    port: u16,
    /// The start of every path, with both its slashes.
    root: String,
}

impl Server {
    /// Listens on `port`, or on any free one if that is 0.
    pub(super) fn bind(port: u16) -> Result<Self, Diagnostic> {
        let bind = || -> Result<_, Box<dyn std::error::Error + Send + Sync>> {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
            let port = listener.local_addr()?.port();
            let root = format!("/{:016x}/", getrandom::u64()?);
            Ok(Self { http: tiny_http::Server::from_listener(listener, None)?, port, root })
        };
        bind().map_err(|error| {
            let message = format!("cannot listen on port {port}: {error}");
            let hint = "without --port, kineo takes any port that is free";
            rules::INVALID_VALUE.at(Place::Nowhere, message).with_hint(hint)
        })
    }

    pub(super) fn address(&self) -> String {
        format!("http://{}:{}{}", Ipv4Addr::LOCALHOST, self.port, self.root)
    }

    /// Answers for ever. Each request that is let in gets a thread, since some wait for a save.
    pub(super) fn serve(&self, api: &Api<'_>) {
        // A reply can only fail because the page has gone or lost interest.
        std::thread::scope(|scope| {
            for mut request in self.http.incoming_requests() {
                match self.admit(&request) {
                    Ok(path) => {
                        _ = scope.spawn(move || answer(&mut request, &path, api).send(request))
                    }
                    Err(refusal) => _ = scope.spawn(|| refusal.send(request)),
                }
            }
        });
    }

    /// The path that the request asks for below the root, if it comes from the user's own page.
    fn admit(&self, request: &Request) -> Result<String, Reply> {
        let header = |name: &'static str| {
            let found = request.headers().iter().find(|header| header.field.equiv(name));
            found.map(|header| header.value.as_str())
        };
        // The port is not compared, since a tunnel may lead here from another.
        let host = header("Host").unwrap_or_default();
        let name = host.rsplit_once(':').map_or(host, |(name, _)| name);
        let own_origin = |origin: &str| origin.strip_prefix("http://") == Some(host);
        if !["127.0.0.1", "localhost"].contains(&name) || !header("Origin").is_none_or(own_origin) {
            return Err(Reply::refusal(
                403,
                "The preview answers only its own page, on this machine.",
            ));
        }
        let path = request.url().split('?').next().and_then(|path| path.strip_prefix(&self.root));
        let refusal = || Reply::refusal(404, "Open the whole address that `kineo view` printed.");
        path.map(str::to_owned).ok_or_else(refusal)
    }
}

fn answer(request: &mut Request, path: &str, api: &Api<'_>) -> Reply {
    let reply = match (request.method(), path.strip_prefix("api/")) {
        (Method::Get | Method::Head, None) => page::file(path),
        (Method::Post, Some(topic)) => {
            let mut question = Vec::new();
            match request.as_reader().take(QUESTION_BYTES + 1).read_to_end(&mut question) {
                Ok(length) if length as u64 <= QUESTION_BYTES => api.answer(topic, &question),
                _ => Some(Reply::refusal(413, "The request is too long, or was cut short.")),
            }
        }
        _ => None,
    };
    reply.unwrap_or_else(|| Reply::refusal(404, "The preview has no such thing."))
}
