//! Serves the browser client, which is the folder `web/client` built into the program.

use std::{
    io::Read,
    sync::{Arc, OnceLock},
};

use axum::{
    Router,
    body::Bytes,
    http::{HeaderMap, HeaderName, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use flate2::{Compression, bufread::GzEncoder};
use include_dir::{Dir, include_dir};

static CLIENT: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/client");

/// Adds a route for each of the client's files.
pub(super) fn add_to<S: Clone + Send + Sync + 'static>(router: Router<S>) -> Router<S> {
    add_folder(router, &CLIENT)
}

fn add_folder<S: Clone + Send + Sync + 'static>(
    mut router: Router<S>,
    folder: &Dir<'static>,
) -> Router<S> {
    for file in folder.files() {
        let name = file.path().to_string_lossy();
        let Some(media_type) = media_type(&name) else { continue };
        let path = if name == "index.html" { "/".to_owned() } else { format!("/{name}") };
        let plain = Content::new(Bytes::from_static(file.contents()));
        let file = Arc::new(ClientFile { media_type, plain, gzipped: OnceLock::new() });
        router = router.route(&path, get(async move |request: HeaderMap| file.respond(&request)));
    }
    folder.dirs().fold(router, add_folder)
}

/// A file of any other type, such as an editor's backup, is not served.
fn media_type(name: &str) -> Option<&'static str> {
    match name.rsplit_once('.')?.1 {
        "html" => Some("text/html; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "js" => Some("text/javascript; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}

struct ClientFile {
    media_type: &'static str,
    plain: Content,
    /// The first request that accepts gzip fills this in.
    gzipped: OnceLock<Content>,
}

impl ClientFile {
    fn respond(&self, request: &HeaderMap) -> Response {
        let use_gzip = accepts_gzip(request);
        let content =
            if use_gzip { self.gzipped.get_or_init(|| self.plain.gzip()) } else { &self.plain };
        let headers = [
            (header::ETAG, content.etag.as_str()),
            // A browser may keep the file, but must ask whether it has changed before each use.
            (header::CACHE_CONTROL, "no-cache"),
            (header::VARY, "Accept-Encoding"),
        ];
        if is_cached(request, &content.etag) {
            // Without this, axum would tell a HEAD request that the file's length is 0.
            let length = [(header::CONTENT_LENGTH, content.bytes.len())];
            return (StatusCode::NOT_MODIFIED, headers, length).into_response();
        }
        let media_type = [(header::CONTENT_TYPE, self.media_type)];
        let encoding = use_gzip.then_some([(header::CONTENT_ENCODING, "gzip")]);
        (headers, media_type, encoding, content.bytes.clone()).into_response()
    }
}

/// A file in one encoding. The ETag is a hash of these bytes, so each encoding has its own.
struct Content {
    bytes: Bytes,
    etag: String,
}

impl Content {
    fn new(bytes: Bytes) -> Self {
        let etag = format!("\"{}\"", &blake3::hash(&bytes).to_hex()[..16]);
        Self { bytes, etag }
    }

    fn gzip(&self) -> Self {
        let mut gzipped = Vec::new();
        GzEncoder::new(&self.bytes[..], Compression::best())
            .read_to_end(&mut gzipped)
            .expect("reading from memory cannot fail");
        Self::new(gzipped.into())
    }
}

/// Whether `Accept-Encoding` allows gzip. An entry that names gzip overrides one for `*`.
fn accepts_gzip(request: &HeaderMap) -> bool {
    let allows = |coding: &str| {
        list_items(request, header::ACCEPT_ENCODING).find_map(|item| {
            let (name, weight) = item.split_once(';').unwrap_or((item, "q=1"));
            let weight = weight.trim().strip_prefix(['q', 'Q']).and_then(|q| q.strip_prefix('='));
            let is_allowed = weight.and_then(|q| q.parse().ok()).is_some_and(|q: f32| q > 0.0);
            name.trim().eq_ignore_ascii_case(coding).then_some(is_allowed)
        })
    };
    allows("gzip").or_else(|| allows("*")).unwrap_or(false)
}

/// Whether `If-None-Match` lists this ETag. A weak tag counts, since a proxy may weaken ours.
fn is_cached(request: &HeaderMap, etag: &str) -> bool {
    list_items(request, header::IF_NONE_MATCH)
        .any(|tag| tag == "*" || tag.strip_prefix("W/").unwrap_or(tag) == etag)
}

/// The items of a comma-separated header, which may be sent as several lines.
fn list_items(request: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let lines = request.get_all(name).into_iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).map(str::trim)
}
