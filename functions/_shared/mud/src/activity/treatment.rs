//! Treating an injury.

use madang_core::refusal::ensure;

use crate::{
    catalog::Catalog,
    player::{Player, purse, stamina},
    refusal::Refusal,
    vocabulary::{
        id::InjuryId,
        injury::{Method, Severity},
    },
};

pub const SELF_TREATMENT_STAMINA: i64 = 10;

/// Which of a player's injuries is meant.
#[derive(Debug, Clone, Copy)]
pub enum WhichInjury<'a> {
    Id(&'a InjuryId),
    /// Among those that are unhealed now, which may not be those that the player saw.
    Index(usize),
}

/// Cures one injury: by the player's own `method`, or else by the map's healer.
pub fn treat(
    player: &mut Player,
    which: WhichInjury<'_>,
    method: Option<Method>,
    catalog: &Catalog,
) -> Result<(), Refusal> {
    let injuries = &player.profile.injuries;
    let index = match which {
        WhichInjury::Id(id) => injuries.iter().position(|it| it.id() == *id).ok_or(Refusal::UnknownInjury)?,
        WhichInjury::Index(index) => index,
    };
    let severity = injuries.get(index).ok_or(Refusal::UnknownInjury)?.severity;
    if let Some(method) = method {
        ensure(severity.is_treated_by(method), Refusal::MethodTooWeak)?;
        ensure(
            player.proficiencies.in_medicine(method) >= severity.proficiency_to_treat(),
            Refusal::RequirementsNotMet,
        )?;
        stamina::spend(player, SELF_TREATMENT_STAMINA)?;
        player.proficiencies.practise_medicine(method);
    } else {
        purse::spend(player, price(player, severity, catalog).ok_or(Refusal::NoHealer)?)?;
    }
    player.profile.injuries.remove(index);
    Ok(())
}

/// What this map's healer asks, if it has one.
pub fn price(player: &Player, severity: Severity, catalog: &Catalog) -> Option<i64> {
    catalog.healer_on(&player.profile.current_map_id).map(|healer| healer.price(severity))
}
