//! Identifiers of a player's belongings.

use madang_core::id::Uuid;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A row of a player's inventory.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct StackId(pub Uuid);

/// One of a player's injuries. It stays the same until that injury is gone.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct InjuryId(pub String);
