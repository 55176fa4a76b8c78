//! Where the database is, and how its certificate is checked.

use std::{
    net::{SocketAddr, ToSocketAddrs},
    path::PathBuf,
};

use anyhow::{Result, anyhow, ensure};
use percent_encoding::percent_decode_str;
use url::{Position, Url};

use super::tls;
use crate::settings::Settings;

pub struct Address {
    /// Without its password, since any user of the machine can read a program's arguments, and without its TLS options.
    pub url: Url,
    pub password: Option<String>,
    trust: Trust,
}

#[derive(Debug, PartialEq)]
enum Trust {
    NoTls,
    SupabaseRoots,
    RootsIn(PathBuf),
}

impl Address {
    pub fn of(settings: &Settings) -> Result<Self> {
        let source = &settings.source;
        let url = Url::parse(settings.require("DATABASE_URL")?).ok();
        // An unencoded `#`, `/` or `?` in a password moves the rest of it out of the password's place.
        let is_whole = |url: &Url| !url[Position::BeforePath..].contains(['@', '#']);
        let mut url =
            url.filter(|url| matches!(url.scheme(), "postgres" | "postgresql") && is_whole(url)).ok_or_else(
                || anyhow!("DATABASE_URL in {source} is not a postgres:// URL; percent-encode its password"),
            )?;
        let password = url.password().map(|text| percent_decode_str(text).decode_utf8_lossy().into_owned());
        url.set_password(None).ok();
        ensure!(
            option(&url, "password").is_none(),
            "DATABASE_URL in {source} must give its password as postgres://user:password@host"
        );

        let trust = match Trust::of(&url) {
            Trust::RootsIn(file) => Trust::RootsIn(settings.resolve(&file)?),
            other => other,
        };
        let is_kept = |pair: &&str| !pair.starts_with("sslmode=") && !pair.starts_with("sslrootcert=");
        let kept = url.query().unwrap_or_default().split('&').filter(is_kept).collect::<Vec<_>>().join("&");
        url.set_query(Some(&*kept).filter(|query| !query.is_empty()));
        Ok(Self { url, password, trust })
    }

    /// The file of the authorities that the server's certificate must come from. `None` for no TLS.
    pub fn roots(&self) -> Result<Option<PathBuf>> {
        match &self.trust {
            Trust::NoTls => Ok(None),
            Trust::SupabaseRoots => tls::supabase_roots().map(Some),
            Trust::RootsIn(file) => Ok(Some(file.clone())),
        }
    }

    /// Whether a machine without IPv6 could not reach it.
    pub fn needs_ipv6(&self) -> bool {
        let host = self.url.host_str().unwrap_or_default();
        let found = format!("{host}:{}", self.url.port().unwrap_or(5432)).to_socket_addrs();
        needs_ipv6(host, &found.into_iter().flatten().collect::<Vec<_>>())
    }
}

fn option(url: &Url, name: &str) -> Option<String> {
    url.query_pairs().find(|(found, _)| found == name).map(|(_, value)| value.into_owned())
}

/// Without IPv6, a resolver may not return a direct host's one address at all.
fn needs_ipv6(host: &str, found: &[SocketAddr]) -> bool {
    let is_direct = host.starts_with("db.") && host.ends_with(".supabase.co");
    found.iter().all(SocketAddr::is_ipv6) && (is_direct || !found.is_empty())
}

impl Trust {
    /// Unlike libpq's, none of our modes encrypts without verifying.
    fn of(url: &Url) -> Self {
        let is_this_machine = matches!(url.host_str(), None | Some("localhost" | "127.0.0.1" | "[::1]"));
        match (option(url, "sslmode").as_deref(), option(url, "sslrootcert")) {
            (Some("disable"), _) => Self::NoTls,
            (_, Some(file)) => Self::RootsIn(file.into()),
            (None | Some("allow" | "prefer"), None) if is_this_machine => Self::NoTls,
            _ => Self::SupabaseRoots,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_this_machine_or_a_plain_request_goes_unverified() {
        let trust = |rest: &str| Trust::of(&format!("postgres://postgres@{rest}").parse().unwrap());
        for mode in ["", "?sslmode=prefer", "?sslmode=require", "?sslmode=verify-ca"] {
            assert_eq!(trust(&format!("db.abc.supabase.co/postgres{mode}")), Trust::SupabaseRoots);
        }
        assert_eq!(trust("127.0.0.1:54322/postgres"), Trust::NoTls);
        assert_eq!(trust("example.com/postgres?sslmode=disable"), Trust::NoTls);
        assert_eq!(trust("localhost/postgres?sslrootcert=ca.pem"), Trust::RootsIn("ca.pem".into()));
    }

    #[test]
    fn ipv6_is_blamed_only_where_there_is_no_other_address() {
        let (four, six) = ("192.0.2.1:5432".parse().unwrap(), "[2001:db8::1]:5432".parse().unwrap());
        assert!(needs_ipv6("db.abc.supabase.co", &[]));
        assert!(needs_ipv6("example.com", &[six]));
        assert!(!needs_ipv6("db.abc.supabase.co", &[six, four]));
        assert!(!needs_ipv6("mistyped.example.com", &[]));
    }
}
