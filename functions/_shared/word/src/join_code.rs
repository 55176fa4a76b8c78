//! What lets a friend into a private room.

use madang_core::dice::Dice;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Without 0, 1, I, L and O, which are misread.
const ALPHABET: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";
/// At the rate limit, guessing any of 1,000 rooms' codes takes years.
const LENGTH: usize = 8;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct JoinCode(String);

impl JoinCode {
    pub fn draw(dice: &mut dyn Dice) -> Self {
        Self((0..LENGTH).map(|_| char::from(ALPHABET[dice.index(ALPHABET.len())])).collect())
    }

    /// As someone typed or pasted it: in any case, with any spaces and hyphens.
    pub fn typed(text: &str) -> Self {
        Self(
            text.chars()
                .filter(|c| c.is_alphanumeric())
                .take(LENGTH + 1)
                .collect::<String>()
                .to_ascii_uppercase(),
        )
    }
}
