//! Chance. A match draws every roll from one ChaCha20 stream and stores its position, so a retry
//! rolls the same and a finished match can be replayed from its seed.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha20Rng;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use uuid::{Builder, Uuid};

pub trait Dice {
    /// A uniform number in [0, 1).
    fn roll(&mut self) -> f64;

    /// A new id. It uses no roll and tells nothing about the rolls.
    fn mint(&mut self) -> Uuid;

    /// A uniform whole number from `low` to `high`, both included.
    fn between(&mut self, low: i64, high: i64) -> i64 {
        low + (self.roll() * (high - low + 1) as f64).floor() as i64
    }

    /// A uniform index into `len` things; `len` is at least 1.
    fn index(&mut self, len: usize) -> usize {
        (self.roll() * len as f64) as usize
    }

    fn percent(&mut self, chance: f64) -> bool {
        self.roll() * 100.0 < chance
    }

    fn chance(&mut self, fraction: f64) -> bool {
        self.roll() < fraction
    }
}

/// Secret until its match ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(#[serde(with = "hex")] pub [u8; 32]);

impl Seed {
    /// The string that players are shown at the end.
    pub fn reveal(&self) -> String {
        hex::encode(self.0)
    }

    /// The SHA-256 of that string, which players are shown at the start.
    pub fn hash(&self) -> String {
        hex::encode(Sha256::digest(self.reveal()))
    }
}

/// Shows that a match's seed never changed. It does not show that the seed was chosen fairly.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SeedProof {
    /// The SHA-256 of `seed`'s text, in hex.
    pub seed_hash: String,
    /// Only once the match is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeededDice {
    pub seed: Seed,
    rolled: u64,
    minted: u64,
}

impl SeededDice {
    pub fn new(seed: Seed) -> Self {
        Self { seed, rolled: 0, minted: 0 }
    }
}

impl Dice for SeededDice {
    fn roll(&mut self) -> f64 {
        let mut stream = ChaCha20Rng::from_seed(self.seed.0);
        stream.set_word_pos(u128::from(self.rolled) * 2);
        self.rolled += 1;
        // Spelled out, because a library's float sampling may change and stored matches may not.
        (stream.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    fn mint(&mut self) -> Uuid {
        let hash = Sha256::new().chain_update(self.seed.0).chain_update(self.minted.to_le_bytes()).finalize();
        self.minted += 1;
        Builder::from_random_bytes(std::array::from_fn(|index| hash[index])).into_uuid()
    }
}
