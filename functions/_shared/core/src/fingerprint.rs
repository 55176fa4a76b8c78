//! Short hashes.

use sha2::{Digest, Sha256};

/// A short SHA-256 in hex: enough to notice a change, small enough to store with every step.
pub fn fingerprint(parts: &[&[u8]]) -> String {
    let hash = parts.iter().fold(Sha256::new(), |hash, part| hash.chain_update(part).chain_update([0]));
    hex::encode(&hash.finalize()[..12])
}
