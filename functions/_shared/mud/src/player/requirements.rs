//! Which skills and spells a player can use.

use super::{Player, faith, sheet::Sheet};
use crate::catalog::{Skill, Spell};

pub fn has_learned(player: &Player, skill: &Skill, sheet: &Sheet) -> bool {
    let required = &skill.requirements;
    let trained = skill.category.proficiency(sheet.held).map_or(0, |weapon| player.proficiencies.of(weapon));
    trained >= required.proficiency.get()
        && sheet.has_stats(&required.stats)
        && (required.equipment.is_none() || sheet.has_shield)
}

pub fn can_cast(player: &Player, spell: &Spell) -> bool {
    let (required, own) = (&spell.requirements, player.profile.religion.as_ref());
    player.proficiencies.of(spell.school()) >= required.proficiency.get()
        && required.karma.is_none_or(|karma| faith::karma_suffices(player.profile.karma, karma.get()))
        && faith::piety_level(own) >= required.piety.get()
        && required.religion.as_ref().is_none_or(|id| own.is_some_and(|faith| faith.id == *id))
}
