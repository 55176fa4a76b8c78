//! The settings of a deploy, checked together so that one run names all that is missing.

use std::str::FromStr;

use anyhow::{Result, bail, ensure};
use madang_rules::fingerprint::fingerprint;
use serde_json::Value;
use url::Url;

use super::{Args, sign_in::Jwt};
use crate::{database::Database, settings::Settings};

const PRODUCTION: &str = "production";
const MIN_CRON_SECRET_CHARS: usize = 32;
const TRANSACTION_POOLER_PORT: u16 = 6543;
const WORKER_SETTINGS: [&str; 6] = [
    "SUPABASE_URL",
    "SUPABASE_SECRET_KEY",
    "CRON_SECRET",
    "SUPABASE_JWT_SECRET",
    "JWKS_CACHE_SECONDS",
    "SUBREQUEST_BUDGET",
];
/// The rows of `madang.legacy_feature`, which a project does not have before its first deploy.
const FEATURES: [&str; 10] = [
    "battle",
    "broadcast",
    "crystals",
    "injuries",
    "proficiency",
    "spells",
    "stamina",
    "traits",
    "travel",
    "whispers",
];

/// `all`, `none`, or known features with commas between them.
#[derive(Clone)]
pub struct Legacy(pub String);

impl FromStr for Legacy {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let names: Vec<_> = text.split(',').map(str::trim).collect();
        if matches!(names[..], ["all" | "none"]) || names.iter().all(|name| FEATURES.contains(name)) {
            return Ok(Self(names.join(",")));
        }
        Err(format!("give all, none, or some of: {}", FEATURES.join(", ")))
    }
}

/// What sets one deployment's Workers apart from another's.
pub struct Site {
    pub name: String,
    /// The database's AWS region.
    pub region: Option<String>,
}

impl Site {
    pub fn offline(settings: &Settings) -> Result<Self> {
        Self::new(settings.get("MADANG_ENV").unwrap_or(PRODUCTION), settings.get("DATABASE_REGION"))
    }

    fn new(name: &str, region: Option<&str>) -> Result<Self> {
        let is_label = |text: &str| {
            text.split('-').all(|part| {
                !part.is_empty() && part.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9'))
            })
        };
        ensure!(
            is_label(name) && name.len() <= 30,
            "The deployment's name {name:?} must be up to 30 small letters, digits and hyphens"
        );
        let is_region = |text: &str| {
            is_label(text) && text.contains('-') && text.ends_with(|it: char| it.is_ascii_digit())
        };
        ensure!(
            region.is_none_or(is_region),
            "DATABASE_REGION must be an AWS region, such as ap-northeast-2"
        );
        Ok(Self { name: name.to_owned(), region: region.map(str::to_owned) })
    }

    /// From the name in a checked-in wrangler.toml, which is production's.
    pub fn worker(&self, name: &str) -> String {
        match self.name.as_str() {
            PRODUCTION => name.to_owned(),
            other => name.replacen("madang-", &format!("madang-{other}-"), 1),
        }
    }

    /// All of an account's Workers that use one namespace share its counters.
    pub fn rate_limit_namespace(&self, id: &str) -> Result<String> {
        if self.name == PRODUCTION {
            return Ok(id.to_owned());
        }
        let own = u32::from_str_radix(&fingerprint(&[self.name.as_bytes()])[..4], 16)? + 1;
        Ok(format!("{own}{id}"))
    }
}

pub struct Plan<'a> {
    pub settings: &'a Settings,
    pub site: Site,
    pub database: Database,
    /// Set if the gateway is not at its workers.dev address. It ends in `/functions/v1`.
    pub functions_url: Option<String>,
}

impl<'a> Plan<'a> {
    pub fn of(settings: &'a Settings, args: &Args) -> Result<Self> {
        let database = settings.get("DATABASE_URL").map(|_| Database::of(settings)).transpose();
        let url = database.as_ref().ok().and_then(|database| database.as_ref().map(Database::url));
        let region = settings.get("DATABASE_REGION").or_else(|| pooler_region(url?.host_str()?));
        let file_name =
            settings.file.as_ref().and_then(|file| file.file_name()?.to_str()?.strip_prefix(".env."));
        let name = file_name.or(settings.get("MADANG_ENV"));
        let site = name.map(|name| Site::new(name, region)).transpose();

        let mut problems = missing(settings, args, name.is_some(), region.is_some());
        problems.extend(malformed(settings, url));
        problems.extend(
            [database.as_ref().err(), site.as_ref().err()].into_iter().flatten().map(ToString::to_string),
        );
        let functions_url = settings.functions_url();
        match (site, database) {
            (Ok(Some(site)), Ok(Some(database))) if problems.is_empty() => {
                Ok(Self { settings, site, database, functions_url })
            }
            _ => bail!(
                "Nothing was changed. Mend these in {}; .env.example explains each:\n  {}",
                settings.source,
                problems.join("\n  ")
            ),
        }
    }

    /// A deploy cannot remove a secret, so one that is not set goes up as a space, which Workers read as unset.
    pub fn worker_secrets(&self) -> Value {
        WORKER_SETTINGS.into_iter().map(|name| (name, self.settings.get(name).unwrap_or(" "))).collect()
    }
}

fn missing(settings: &Settings, args: &Args, has_name: bool, has_region: bool) -> Vec<String> {
    let workers = !args.database_only;
    let needed = [
        ("MADANG_ENV", !has_name),
        ("DATABASE_URL", true),
        ("DATABASE_REGION", workers && !has_region),
        ("SUPABASE_URL", workers),
        ("SUPABASE_SECRET_KEY", workers),
        (
            "SUPABASE_PUBLISHABLE_KEY",
            workers && (args.playground || settings.get("PLAYGROUND") == Some("on")),
        ),
        ("CRON_SECRET", true),
        ("CLOUDFLARE_ACCOUNT_ID", workers && !args.dry_run),
        ("CLOUDFLARE_API_TOKEN", workers && !args.dry_run),
        ("FUNCTIONS_URL", !workers),
    ];
    let absent = needed.into_iter().filter(|&(name, is_needed)| is_needed && settings.get(name).is_none());
    absent.map(|(name, _)| format!("{name} is not set")).collect()
}

fn malformed(settings: &Settings, database: Option<&Url>) -> Vec<String> {
    let mut problems = Vec::new();
    let mut expect = |name: &str, is_sound: &dyn Fn(&str) -> bool, rule: &str| {
        if settings.get(name).is_some_and(|value| !is_sound(value)) {
            problems.push(format!("{name} {rule}"));
        }
    };
    let is_token = |text: &str| text.bytes().all(|byte| byte.is_ascii_graphic());
    let is_origin = |text: &str| {
        let is_bare =
            |url: Url| url.path() == "/" && url.query().is_none() && url.scheme().starts_with("http");
        is_token(text) && Url::parse(text).is_ok_and(is_bare)
    };
    expect("SUPABASE_URL", &is_origin, "must look like https://PROJECT.supabase.co");
    expect(
        "FUNCTIONS_URL",
        &|text| is_origin(text.trim_end_matches('/').trim_end_matches("/functions/v1")),
        "must look like https://HOST/functions/v1",
    );
    let key = settings.get("SUPABASE_SECRET_KEY").unwrap_or_default();
    // The two legacy keys look alike: both are JWTs.
    let role = Jwt::read(key).map(|key| key.claims["role"].clone()).unwrap_or_default();
    let mistake = match key {
        _ if role == "anon" => ", but it is the public anon key",
        _ if key.starts_with("sb_publishable_") => ", but it is the publishable key",
        _ => "",
    };
    expect(
        "SUPABASE_SECRET_KEY",
        &|key| is_token(key) && (key.starts_with("sb_secret_") || role == "service_role"),
        &format!("must be a secret key (sb_secret_…) or the legacy service_role key{mistake}"),
    );
    expect(
        "CRON_SECRET",
        &|secret| is_token(secret) && secret.len() >= MIN_CRON_SECRET_CHARS,
        "must be 32 or more ASCII characters with no space: openssl rand -hex 32",
    );
    expect("CLOUDFLARE_API_TOKEN", &is_token, "must be ASCII with no space");
    expect("CLOUDFLARE_ACCOUNT_ID", &|id| id.len() == 32 && hex::decode(id).is_ok(), "must be 32 hex digits");
    expect("HYPERDRIVE", &|_| settings.wants_hyperdrive().is_ok(), "must be on or off");
    expect("PLAYGROUND", &|_| settings.is_on("PLAYGROUND").is_ok(), "must be on or off");
    expect("JWKS_CACHE_SECONDS", &|text| text.parse::<u32>().is_ok(), "must be a whole number");
    // `sweep` lists, loads and commits.
    expect(
        "SUBREQUEST_BUDGET",
        &|text| text.parse().is_ok_and(|it: u32| it >= 3),
        "must be a whole number from 3",
    );
    expect(
        "DATABASE_URL",
        &|_| database.and_then(Url::port) != Some(TRANSACTION_POOLER_PORT),
        "is the transaction pooler's: use the session pooler, on port 5432",
    );
    expect(
        "DATABASE_URL",
        &|_| {
            let api = settings.get("SUPABASE_URL").and_then(|url| Url::parse(url).ok());
            api.as_ref().and_then(project_ref).zip(database.and_then(project_ref)).is_none_or(|(a, b)| a == b)
        },
        "and SUPABASE_URL are of different projects",
    );
    problems
}

/// From `aws-0-ap-northeast-2.pooler.supabase.com`.
fn pooler_region(host: &str) -> Option<&str> {
    Some(host.strip_suffix(".pooler.supabase.com")?.strip_prefix("aws-")?.split_once('-')?.1)
}

/// A hosted project's id is in its own host names, and in its user name at the pooler.
pub fn project_ref(url: &Url) -> Option<&str> {
    let host = url.host_str()?;
    match host.strip_suffix(".supabase.co") {
        Some(own) => Some(own.trim_start_matches("db.")),
        None => pooler_region(host).and(url.username().split_once('.')).map(|(_, id)| id),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pooler_names_its_region() {
        assert_eq!(pooler_region("aws-1-ap-northeast-2.pooler.supabase.com"), Some("ap-northeast-2"));
        assert_eq!(pooler_region("db.abc.supabase.co"), None);
    }

    #[test]
    fn a_database_url_of_the_wrong_pooler_or_project_is_refused() {
        let problems = |project: &str, port: u16| {
            let url =
                format!("postgres://postgres.{project}@aws-0-us-east-1.pooler.supabase.com:{port}/postgres");
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, format!("SUPABASE_URL=https://abc.supabase.co\nDATABASE_URL={url}"))
                .unwrap();
            malformed(&Settings::from_file(file.path().into()).unwrap(), Some(&url.parse().unwrap())).concat()
        };
        assert_eq!(problems("abc", 5432), "");
        assert!(problems("abc", 6543).contains("use the session pooler"));
        assert!(problems("xyz", 5432).contains("different projects"));
    }

    #[test]
    fn every_hosted_url_names_its_project() {
        let urls = [
            "https://abc.supabase.co",
            "postgres://postgres@db.abc.supabase.co:5432/postgres",
            "postgres://postgres.abc@aws-0-us-east-1.pooler.supabase.com:5432/postgres",
        ];
        for url in urls {
            assert_eq!(project_ref(&url.parse().unwrap()), Some("abc"));
        }
        assert_eq!(project_ref(&"postgres://postgres.abc@127.0.0.1/postgres".parse().unwrap()), None);
    }
}
