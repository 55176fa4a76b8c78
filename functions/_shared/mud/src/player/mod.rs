//! A player as the client's tables hold them. Each module here owns one part, and the rules that change it.

pub mod account;
pub mod appetite;
pub mod burden;
pub mod character;
pub mod consumable;
pub mod crystal;
pub mod faith;
pub mod injury;
pub mod inventory;
pub mod proficiency;
pub mod profile;
pub mod purse;
pub mod recovery;
pub mod requirements;
pub mod sheet;
pub mod spellbook;
pub mod stamina;
pub mod vitals;

use madang_core::id::PlayerId;
use serde::{Deserialize, Serialize};

use self::{
    account::Account, inventory::Inventory, proficiency::Proficiencies, profile::Profile,
    spellbook::Spellbook,
};
use crate::vocabulary::stats::Stats;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub id: PlayerId,
    pub profile: Profile,
    pub inventory: Inventory,
    pub proficiencies: Proficiencies,
    pub spells: Spellbook,
    /// Left out of a match's record, since no rule reads it.
    #[serde(default, skip_serializing)]
    pub account: Account,
}

impl Player {
    /// Empty until they have a character.
    pub fn name(&self) -> &str {
        self.profile.character.as_ref().map_or("", |character| &character.name)
    }

    /// Without gear. They are average until a character exists.
    pub fn base_stats(&self) -> Stats {
        self.profile.character.as_ref().map_or_else(Stats::default, |character| character.stats)
    }

    /// After settling, which turns a stored "full" into a number.
    pub fn hp(&self) -> i64 {
        self.profile.current_hp.unwrap_or(0)
    }

    /// Likewise.
    pub fn mp(&self) -> i64 {
        self.profile.current_mp.unwrap_or(0)
    }
}
