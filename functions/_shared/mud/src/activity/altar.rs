//! Joining and leaving a religion, and making offerings to it.

use madang_core::{
    refusal::ensure,
    time::{Iso, Millis},
};

use crate::{
    catalog::{Catalog, Vows},
    player::{
        Player,
        faith::{self, Faith},
        sheet::Sheet,
    },
    refusal::Refusal,
    vocabulary::id::StackId,
};

/// A convert starts again at no piety.
pub fn join_religion(player: &mut Player, id: &str, catalog: &Catalog, now: Millis) -> Result<(), Refusal> {
    let religion = catalog.religion(id).ok_or(Refusal::UnknownReligion)?;
    ensure(player.profile.religion.as_ref().is_none_or(|faith| faith.id != id), Refusal::AlreadyFollower)?;
    ensure(player.profile.current_map_id == religion.altar_map_id, Refusal::NotAtAltar)?;
    ensure(meets_requirements(player, &religion.requirements, catalog), Refusal::RequirementsNotMet)?;
    player.profile.religion = Some(Faith { id: religion.id.clone(), piety: 0, joined_at: Iso(now) });
    Ok(())
}

/// It needs no altar, and all piety is lost.
pub fn leave_religion(player: &mut Player) -> Result<(), Refusal> {
    ensure(player.profile.religion.take().is_some(), Refusal::NoReligion)
}

fn meets_requirements(player: &Player, required: &Vows, catalog: &Catalog) -> bool {
    let is_trained = required.min_proficiency.as_ref().is_none_or(|training| {
        let mut accepted = training.discipline.attack_types().into_iter();
        accepted.any(|attack_type| player.proficiencies.of(attack_type) >= training.level.get())
    });
    is_trained
        && required.min_karma.is_none_or(|karma| faith::karma_suffices(player.profile.karma, karma.get()))
        && required.min_level.is_none_or(|level| player.profile.level >= level.get())
        && Sheet::of(player, catalog).has_stats(&required.min_stats)
}

/// Gives one item of a stack.
pub fn offer(player: &mut Player, stack: StackId, catalog: &Catalog) -> Result<(), Refusal> {
    let faith = player.profile.religion.as_mut().ok_or(Refusal::NoReligion)?;
    let religion = catalog.religion(&faith.id).ok_or(Refusal::NoReligion)?;
    ensure(player.profile.current_map_id == religion.altar_map_id, Refusal::NotAtAltar)?;
    let item_id = &player.inventory.stack(stack)?.item_id;
    let offering = religion.offerings.iter().find(|offering| offering.item_id == *item_id);
    let gained = faith.change_piety(offering.ok_or(Refusal::OfferingRefused)?.piety_gain.get());
    ensure(gained > 0, Refusal::PietyFull)?;
    player.inventory.take(stack, 1)
}
