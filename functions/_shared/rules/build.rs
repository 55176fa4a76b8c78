//! Fingerprints the source, so that a replay can tell whether the rules have changed since a match.

use std::{fs, io, path::Path};

use sha2::{Digest, Sha256};

fn absorb(path: &Path, hash: &mut Sha256) -> io::Result<()> {
    if path.is_dir() {
        let mut children =
            fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        children.sort();
        return children.iter().try_for_each(|child| absorb(child, hash));
    }
    if path.extension().is_some_and(|extension| extension == "rs") {
        // A checkout with CRLF line ends holds the same rules.
        hash.update(fs::read_to_string(path)?.replace('\r', ""));
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let mut hash = Sha256::new();
    absorb(Path::new("src"), &mut hash)?;
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-env=RULES_HASH={}", hex::encode(&hash.finalize()[..8]));
    Ok(())
}
