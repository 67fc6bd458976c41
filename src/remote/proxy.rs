//! Choosing a proxy from the environment, as curl does.

use std::fmt;

use hyper_util::client::proxy::matcher::Matcher;
use reqwest::Url;

use super::ServerUrl;

const SCHEMES: [&str; 6] = ["http", "https", "socks4", "socks4a", "socks5", "socks5h"];
/// curl's port for a proxy that names none.
const DEFAULT_PORT: u16 = 1080;

pub(super) struct Proxy {
    pub url: Url,
    /// The environment variable that names it.
    variable: &'static str,
}

impl Proxy {
    /// The proxy for `server`, if it has one. `environment` gives the value of a variable.
    pub fn for_server(
        server: &ServerUrl,
        environment: impl Fn(&str) -> Option<String>,
    ) -> Result<Option<Self>, String> {
        let first_set = |names: &[&'static str]| {
            let value = |name| environment(name).filter(|value| !value.trim().is_empty());
            names.iter().find_map(|&name| Some((name, value(name)?.trim().to_owned())))
        };
        // curl ignores `HTTP_PROXY` in capitals, since a web request can set it for a CGI program.
        let chosen = match server.is_https() {
            true => first_set(&["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"]),
            false => first_set(&["http_proxy", "all_proxy", "ALL_PROXY"]),
        };
        let exceptions = first_set(&["no_proxy", "NO_PROXY"]).unwrap_or_default().1;
        let is_direct = server.is_on_this_machine() || is_listed(server, &exceptions);
        let Some((variable, value)) = chosen.filter(|_| !is_direct) else { return Ok(None) };
        // The value may hold a password, so no error repeats it.
        let url = parse(&value).ok_or_else(|| {
            let schemes = SCHEMES.join(", ");
            format!("cannot use the proxy in {variable}: write it like http://proxy:3128, with one of {schemes}")
        })?;
        Ok(Some(Self { url, variable }))
    }
}

/// It is shown without its user name and password.
impl fmt::Display for Proxy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { url, variable } = self;
        let host = url.host_str().unwrap_or_default();
        let port = url.port_or_known_default().unwrap_or(DEFAULT_PORT);
        write!(f, "the proxy {}://{host}:{port} ({variable})", url.scheme())
    }
}

fn parse(value: &str) -> Option<Url> {
    let text = if value.contains("://") { value.to_owned() } else { format!("http://{value}") };
    let mut url = Url::parse(&text).ok()?;
    let has_port = text.parse::<hyper::Uri>().ok()?.port().is_some();
    if !has_port && url.scheme() != "https" {
        url.set_port(Some(DEFAULT_PORT)).ok()?;
    }
    (url.has_host() && SCHEMES.contains(&url.scheme())).then_some(url)
}

/// Whether the hosts, domains and networks in `no_proxy` include `server`.
fn is_listed(server: &ServerUrl, no_proxy: &str) -> bool {
    let matcher = Matcher::builder().all("http://any").no(no_proxy.to_owned()).build();
    no_proxy == "*" || matcher.intercept(&server.uri()).is_none()
}

#[test]
fn the_proxy_is_the_one_that_curl_would_use() {
    let chosen = |server: &str, variables: &str| {
        let environment = |name: &str| {
            let value = |pair: &str| Some(pair.strip_prefix(name)?.strip_prefix('=')?.to_owned());
            variables.split(' ').find_map(value)
        };
        match Proxy::for_server(&server.parse().unwrap(), environment) {
            Ok(proxy) => proxy.map_or("none".to_owned(), |proxy| proxy.to_string()),
            Err(cause) => cause,
        }
    };
    for (server, variables, words) in [
        ("http://a.org", "HTTPS_PROXY=p:1 https_proxy=p:1 HTTP_PROXY=p:1", "none"),
        ("https://a.org", "http_proxy=p:1", "none"),
        ("http://a.org", "http_proxy=p ALL_PROXY=q:2", "http://p:1080 (http_proxy)"),
        ("http://a.org", "http_proxy=http://ana:secret@p:80/", "proxy http://p:80 (http_proxy)"),
        ("https://a.org", "HTTPS_PROXY=q:2 https_proxy=p:1", "http://p:1 (https_proxy)"),
        ("http://a.org", "http_proxy= ALL_PROXY=socks5://p", "socks5://p:1080 (ALL_PROXY)"),
        ("http://a.org", "all_proxy=ftp://p", "cannot use the proxy in all_proxy"),
        ("http://games.a.org", "http_proxy=p NO_PROXY=b.org,a.org", "none"),
        ("http://aa.org", "http_proxy=p no_proxy=a.org", "http://p:1080"),
        ("http://10.1.2.3", "http_proxy=p no_proxy=10.0.0.0/8", "none"),
        ("http://10.1.2.3", "http_proxy=p no_proxy=*", "none"),
        ("http://127.0.0.1:8080", "http_proxy=p", "none"),
    ] {
        let found = chosen(server, variables);
        assert!(found.contains(words), "{server} with {variables}: {found}");
    }
}
