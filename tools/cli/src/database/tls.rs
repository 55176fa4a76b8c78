//! Verifying the database's certificate.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use regex::bytes::Regex;
use rustls::{
    ClientConfig, RootCertStore,
    crypto::aws_lc_rs,
    pki_types::{CertificateDer, pem::PemObject},
};
use sha2::{Digest, Sha256};
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::repo;

/// The SHA-256 of the two certificates named "Supabase Root 2021 CA", which expire in 2031 and 2035.
const SUPABASE_ROOTS: [&str; 2] = [
    "807025ad50d4ed219d2c9c7d299c004f824eb00cf7f65afef607d07b72e6cafa",
    "5f9b77951a7aa1303f9b58eea9bfa89e358cfdc15f9786ff10d4930a722c9ae2",
];

pub fn connector(roots: &Path) -> Result<MakeRustlsConnect> {
    let mut store = RootCertStore::empty();
    let certificates =
        CertificateDer::pem_file_iter(roots).with_context(|| format!("sslrootcert {}", roots.display()))?;
    store.add_parsable_certificates(certificates.flatten());
    ensure!(!store.is_empty(), "sslrootcert {} holds no PEM certificate", roots.display());
    let config = ClientConfig::builder_with_provider(aws_lc_rs::default_provider().into())
        .with_safe_default_protocol_versions()?;
    Ok(MakeRustlsConnect::new(config.with_root_certificates(store).with_no_client_auth()))
}

/// No system trusts Supabase's own authority, and no package offers it but the supabase CLI, which has it compiled in.
/// Taking it from there spares each operator a download and a setting.
pub fn supabase_roots() -> Result<PathBuf> {
    let file = repo::root().join(".local/supabase-roots.pem");
    if !file.exists() {
        repo::write(&file, roots_in_supabase_cli()?)?;
    }
    Ok(file)
}

fn roots_in_supabase_cli() -> Result<Vec<u8>> {
    let packages = fs::read_dir(repo::root().join("node_modules/@supabase")).into_iter().flatten().flatten();
    let program = packages.filter_map(|package| fs::read(package.path().join("bin/supabase")).ok()).next();
    let program = program.context("The supabase CLI is not installed: run npm ci")?;
    let pem = Regex::new(r"(?-u)-----BEGIN CERTIFICATE-----[A-Za-z0-9+/=\r\n]+-----END CERTIFICATE-----")?;
    let blocks: Vec<_> = pem.find_iter(&program).map(|found| found.as_bytes()).collect();
    let block_with = |hash: &str| {
        let has_hash = |der: CertificateDer<'_>| hex::encode(Sha256::digest(der)) == hash;
        blocks.iter().find(|block| CertificateDer::from_pem_slice(block).is_ok_and(has_hash)).copied()
    };
    let roots: Option<Vec<_>> = SUPABASE_ROOTS.into_iter().map(block_with).collect();
    let roots = roots.context(
        "The supabase CLI no longer holds Supabase's certificates. Download one in the dashboard's database settings, \
         and add ?sslrootcert=FILE to DATABASE_URL",
    )?;
    Ok(roots.join(&b'\n'))
}
