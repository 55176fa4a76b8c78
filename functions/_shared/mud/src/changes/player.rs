//! The rows of one changed player.

use std::collections::BTreeMap;

use madang_core::id::PlayerId;
use serde::Serialize;

use crate::{
    load::StoredPlayer,
    player::{
        Player, character::CreatedCharacter, inventory::Stack, proficiency::Category, profile::ProfilePatch,
        spellbook::SpellPractice, stamina,
    },
    vocabulary::id::StackId,
};

/// It holds only the columns and rows with new values, so that what was read leniently stays as it was stored.
#[derive(Debug, Serialize)]
pub struct PlayerWrite {
    pub id: PlayerId,
    /// As it was loaded.
    pub version: i64,
    pub profile: ProfileWrite,
    /// New or changed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stacks: Vec<Stack>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub emptied: Vec<StackId>,
    /// By column.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub proficiencies: BTreeMap<&'static str, Category>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub spells: BTreeMap<String, SpellPractice>,
}

#[derive(Debug, Serialize)]
pub struct ProfileWrite {
    #[serde(flatten)]
    pub columns: ProfilePatch,
    #[serde(flatten)]
    pub creation: Option<Creation>,
}

/// The columns that are written once.
#[derive(Debug, Serialize)]
pub struct Creation {
    pub character: CreatedCharacter,
    pub max_stamina: i64,
}

impl PlayerWrite {
    pub(super) fn of(stored: &StoredPlayer, new: &Player, created: Option<&CreatedCharacter>) -> Self {
        let old = &stored.player;
        let creation = created
            .map(|character| Creation { character: character.clone(), max_stamina: stamina::max(new) });
        let (old_stacks, new_stacks) = (old.inventory.stacks(), new.inventory.stacks());
        let mut write = Self {
            id: new.id,
            version: stored.version,
            profile: ProfileWrite { columns: ProfilePatch::between(&old.profile, &new.profile), creation },
            stacks: new_stacks.iter().filter(|stack| !old_stacks.contains(stack)).cloned().collect(),
            emptied: old_stacks
                .iter()
                .map(|stack| stack.id)
                .filter(|&id| new.inventory.stack(id).is_err())
                .collect(),
            proficiencies: BTreeMap::new(),
            spells: BTreeMap::new(),
        };
        for ((column, before), (_, after)) in
            old.proficiencies.trained().into_iter().zip(new.proficiencies.trained())
        {
            if before != after {
                write.proficiencies.insert(column, after.clone());
            }
        }
        for (id, practice) in &new.spells.practice {
            if old.spells.practice.get(id) != Some(practice) {
                write.spells.insert(id.clone(), practice.clone());
            }
        }
        write
    }
}
