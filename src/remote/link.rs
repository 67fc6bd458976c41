//! The links that people send each other. Browsers open the same ones.

use std::{fmt, str::FromStr};

use hyper::Uri;

use crate::{matches::is_secret, model::words::is_invisible};

/// Where a server's page is. It ends in `/`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ServerUrl(String);

impl ServerUrl {
    pub(super) fn uri(&self) -> Uri {
        self.0.parse().unwrap_or_default()
    }

    pub(super) fn is_https(&self) -> bool {
        self.uri().scheme_str() == Some("https")
    }

    pub fn is_on_this_machine(&self) -> bool {
        let uri = self.uri();
        let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
        host == "localhost"
            || host.parse().is_ok_and(|address: std::net::IpAddr| address.is_loopback())
    }
}

impl From<std::net::SocketAddr> for ServerUrl {
    fn from(address: std::net::SocketAddr) -> Self {
        Self(format!("http://{address}/"))
    }
}

impl FromStr for ServerUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().split(['#', '?']).next().unwrap_or_default().trim_end_matches('/');
        let url = if text.contains("://") { format!("{text}/") } else { format!("http://{text}/") };
        match url.parse::<Uri>() {
            // An address is printed, and `Uri` allows any character outside ASCII in its path.
            _ if url.contains(is_invisible) => {
                Err("the address has an invisible character; copy it again")
            }
            Ok(uri)
                if matches!(uri.scheme_str(), Some("http" | "https"))
                    && uri.host().is_some_and(|host| !host.is_empty()) =>
            {
                Ok(Self(url))
            }
            _ => Err("a server's address is written like https://games.example.org"),
        }
    }
}

impl fmt::Display for ServerUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// What a link lets its holder do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Watch,
    Invite(String),
    Seat(String),
}

/// The secrets come after the `#`, which no browser or link preview sends to a server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub server: ServerUrl,
    pub id: String,
    pub access: Access,
}

impl Link {
    pub fn with(&self, access: Access) -> Self {
        Self { access, ..self.clone() }
    }
}

impl FromStr for Link {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // A terminal or a mail program may have folded it, and a sentence put marks around it.
        let text: String = text.split_whitespace().collect();
        let text = text.trim_matches(['<', '>', '(', ')', '"', '\'', '.', ',', '!', '/']);
        let (server, route) = text.split_once('#').unwrap_or((text, ""));
        let secret = |text: &str| {
            let secret = Some(text.to_ascii_lowercase()).filter(|secret| is_secret(secret));
            secret.ok_or("the link is cut off or damaged; copy all of it")
        };
        let (id, access) = match route.split('/').skip(1).collect::<Vec<_>>()[..] {
            // The second is what a player's browser shows in its address bar.
            ["watch" | "matches", id] => (id, Access::Watch),
            ["join", id, invite] => (id, Access::Invite(secret(invite)?)),
            ["seat", id, key] => (id, Access::Seat(secret(key)?)),
            ["games", ..] => {
                Err("that link is to a game against the computer; open it in a browser")?
            }
            _ => Err(
                "the link is cut off, or is not to a match; an invitation ends in #/join/ and two long codes",
            )?,
        };
        Ok(Self { server: server.parse()?, id: secret(id)?, access })
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { server, id, access } = self;
        match access {
            Access::Watch => write!(f, "{server}#/watch/{id}"),
            Access::Invite(invite) => write!(f, "{server}#/join/{id}/{invite}"),
            Access::Seat(key) => write!(f, "{server}#/seat/{id}/{key}"),
        }
    }
}

#[test]
fn a_link_is_read_however_it_was_pasted_and_never_if_cut_off() {
    let (id, secret) = ("a1".repeat(16), "b2".repeat(16));
    for route in
        [format!("watch/{id}"), format!("join/{id}/{secret}"), format!("seat/{id}/{secret}")]
    {
        let clean = format!("http://example.org:81/play/#/{route}");
        let (start, end) = clean.split_at(50);
        for pasted in [
            &clean,
            &format!(" <{clean}>.\r\n"),
            &format!("{start}\n  {end}"),
            &clean[7..],
            &clean.replace("/#", "?from=chat#"),
        ] {
            assert_eq!(pasted.parse::<Link>().unwrap().to_string(), clean);
        }
        assert!(
            (0..clean.len())
                .all(|end| clean[..end].parse::<Link>().unwrap_err().contains("cut off"))
        );
    }
    assert!(format!("ftp://example.org/#/watch/{id}").parse::<Link>().is_err());
}
