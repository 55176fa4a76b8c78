//! The columns of `profiles` that the rules use. This is their one list in Rust.

use std::collections::BTreeMap;

use madang_core::time::Iso;
use serde::{Deserialize, Serialize};

use super::{
    faith::Faith,
    injury::{self, Injury},
};
use crate::{
    catalog::CrystalTier,
    vocabulary::{lenient, stats::Stats},
};

/// Makes [`Profile`] and [`ProfilePatch`] from one list, so that no column can be read and not written.
macro_rules! columns {
    ($($(#[$attribute:meta])* $column:ident: $type:ty,)*) => {
        /// Each field has its column's name.
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        pub struct Profile {
            /// A part of its column. The whole is written once, when the character is created.
            pub character: Option<Character>,
            $($(#[$attribute])* pub $column: $type,)*
        }

        /// The columns to write. What was read leniently and not changed stays as it was stored.
        #[derive(Debug, Serialize)]
        pub struct ProfilePatch {
            $(#[serde(skip_serializing_if = "Option::is_none")] pub $column: Option<$type>,)*
        }

        impl ProfilePatch {
            fn of_differing(old: &Profile, new: &Profile) -> Self {
                Self { $($column: (old.$column != new.$column).then(|| new.$column.clone()),)* }
            }
        }
    };
}

columns! {
    level: i64,
    experience: i64,
    gold: i64,
    stamina: i64,
    #[serde(deserialize_with = "lenient::or_default")]
    stamina_updated_at: Iso,
    /// `None` is full. Settling puts a number here.
    current_hp: Option<i64>,
    current_mp: Option<i64>,
    current_map_id: String,
    #[serde(deserialize_with = "injury::read_all")]
    injuries: Vec<Injury>,
    #[serde(deserialize_with = "lenient::or_default")]
    religion: Option<Faith>,
    karma: i64,
    whisper_charges: i64,
    #[serde(deserialize_with = "lenient::or_default")]
    crystal_tier: Option<CrystalTier>,
    /// `None` while a battle or a skirmish stops the rest clock.
    rest_since: Option<Iso>,
    /// Rest earned before a direct change of map. SQL cannot turn it into HP: gear is in the catalog.
    rest_minutes: i64,
    /// By spell id, for spells with a daily limit.
    daily_casts: BTreeMap<String, DailyCasts>,
    /// When the last meal that gave stamina will have been digested.
    #[serde(default)]
    fed_until: Option<Iso>,
}

impl ProfilePatch {
    pub fn between(old: &Profile, new: &Profile) -> Self {
        let mut patch = Self::of_differing(old, new);
        // The scheduler rewrites this pair without raising the version, so half of it must never be written alone.
        if patch.stamina.is_some() || patch.stamina_updated_at.is_some() {
            patch.stamina = Some(new.stamina);
            patch.stamina_updated_at = Some(new.stamina_updated_at);
        }
        patch
    }
}

/// What the rules need of the client's character document.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Character {
    #[serde(deserialize_with = "lenient::or_default")]
    pub name: String,
    pub stats: Stats,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct DailyCasts {
    pub day: i64,
    pub count: i64,
}
