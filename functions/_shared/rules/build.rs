//! Fingerprints the source, so that a replay can tell whether the rules have changed since a match.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use sha2::{Digest, Sha256};

fn sorted_children(dir: &Path) -> io::Result<Vec<PathBuf>> {
    let mut children = fs::read_dir(dir)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    children.sort();
    Ok(children)
}

fn absorb(path: &Path, hash: &mut Sha256) -> io::Result<()> {
    if path.is_dir() {
        return sorted_children(path)?.iter().try_for_each(|child| absorb(child, hash));
    }
    if path.extension().is_some_and(|extension| extension == "rs") {
        // A checkout with CRLF line ends holds the same rules.
        hash.update(fs::read_to_string(path)?.replace('\r', ""));
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let mut hash = Sha256::new();
    // Every crate beside this one holds rules, but for the edge.
    let crates =
        sorted_children(Path::new(".."))?.into_iter().filter(|dir| dir.is_dir() && !dir.ends_with("edge"));
    for source in crates.map(|dir| dir.join("src")) {
        absorb(&source, &mut hash)?;
        println!("cargo::rerun-if-changed={}", source.display());
    }
    println!("cargo::rustc-env=RULES_HASH={}", hex::encode(&hash.finalize()[..8]));
    Ok(())
}
